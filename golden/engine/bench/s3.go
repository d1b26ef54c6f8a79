package bench

import (
	"encoding/json"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const s3Identities = `{"identities": [{"name": "test", "credentials": [{"accessKey": "made-up", "secretKey": "made-up"}], "actions": ["Admin", "Read", "Write", "List"]}]}`

// S3 is SeaweedFS's S3 server, with one bucket.
type S3 struct {
	// URI is the bucket's, for Hadoop.
	URI string
	// Conf is what a Spark needs to reach this server, and no other.
	Conf []string
	// Endpoint is the server's URL.
	Endpoint string
	files    string
}

// StartS3 starts a server that ends with the test.
func StartS3(t *testing.T) *S3 {
	t.Helper()
	dir, ports := t.TempDir(), freePorts(t, 8)
	args := []string{
		"server", "-dir=" + dir, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-volume.max=40",
		"-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock",
		"-s3", "-s3.port.iceberg=0", "-s3.config=" + writeFile(t, filepath.Join(dir, "identities.json"), s3Identities),
	}
	for i, part := range []string{"s3", "filer", "master", "volume"} {
		args = append(args, "-"+part+".port="+ports[i].String(), "-"+part+".port.grpc="+ports[4+i].String())
		t.Cleanup(func() { _ = os.Remove("/tmp/seaweedfs-" + part + "-grpc-" + ports[4+i].String() + ".sock") }) // no flag moves it
	}
	serve(t, command(dir, cleanEnv(dir), cached(t, "s3/bin/weed")[0], args...), ports[0])

	s := &S3{URI: "s3a://lake", Endpoint: "http://" + ports[0].address(), files: "http://" + ports[1].address() + "/buckets/lake/"}
	for _, setting := range []string{
		"endpoint=http://" + ports[0].address(), "endpoint.region=us-east-1", "path.style.access=true", "connection.ssl.enabled=false",
		"aws.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider", "access.key=made-up", "secret.key=made-up",
	} {
		s.Conf = append(s.Conf, "spark.hadoop.fs.s3a."+setting)
	}
	s.Conf = append(s.Conf, "spark.driver.extraClassPath="+Jars(cached(t, "s3a/*.jar")).classPath())
	response := s.ask(t, http.MethodPost, "")
	require.NoError(t, response.Body.Close())
	require.Equal(t, http.StatusCreated, response.StatusCode)
	return s
}

// Env gives a pipeline's scripts that configuration in Spark's own file, as they take no key on a command line.
func (s *S3) Env(t *testing.T) Env {
	t.Helper()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "log4j2.properties"), warningsOnly)
	writeFile(t, filepath.Join(dir, "spark-defaults.conf"), strings.Join(s.Conf, "\n"))
	return Env{"SPARK_CONF_DIR": dir}
}

// ClientEnv is what AWS's own clients need to reach this server, and no other.
func (s *S3) ClientEnv() Env {
	return Env{
		"AWS_ENDPOINT_URL": s.Endpoint, "AWS_ENDPOINT_URL_S3": s.Endpoint, "AWS_ACCESS_KEY_ID": "made-up", "AWS_SECRET_ACCESS_KEY": "made-up",
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull, "AWS_PROFILE": "",
	}
}

// Glob gives the names in one of the bucket's folders that match the pattern's last part.
func (s *S3) Glob(t *testing.T, pattern string) (names []string) {
	t.Helper()
	folder, name := path.Split(pattern)
	response := s.ask(t, http.MethodGet, folder+"?limit=10000")
	defer func() { require.NoError(t, response.Body.Close()) }()
	if response.StatusCode == http.StatusNotFound {
		return nil
	}
	var listing struct{ Entries []struct{ FullPath string } }
	require.NoError(t, json.NewDecoder(response.Body).Decode(&listing))
	for _, entry := range listing.Entries {
		if matches, _ := path.Match(name, path.Base(entry.FullPath)); matches {
			names = append(names, path.Base(entry.FullPath))
		}
	}
	return names
}

// ask goes to the file server behind the bucket, which wants no signature.
func (s *S3) ask(t *testing.T, method, file string) *http.Response {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, s.files+file, http.NoBody)
	require.NoError(t, err)
	request.Header.Set("Accept", "application/json")
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	return response
}
