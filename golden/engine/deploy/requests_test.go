//go:build engine

package deploy_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

type request struct {
	Platform string          `json:"platform"`
	Body     json.RawMessage `json:"body"`
	name     string
	// complaint is part of what the model must say of a spoilt request.
	complaint string
}

// spoilers break the writer's request of a scheduled Python job: old text, new text, and the complaint.
var spoilers = map[string][][3]string{
	"emr":            {{`"Jar":`, `"Jars":`, "Jars"}, {`"CONTINUE"`, `"RETRY"`, "RETRY"}},
	"emr-serverless": {{`"entryPoint":`, `"main":`, "entryPoint"}, {`"arn:aws:iam:`, `"iam:`, "executionRoleArn"}},
	"glue":           {{`"NumberOfWorkers":5`, `"NumberOfWorkers":"5"`, "NumberOfWorkers"}, {`"G.1X"`, `"G.3X"`, "G.3X"}},
	"dataproc":       {{`"main_python_file_uri":`, `"main_file":`, "main_file"}, {`"UTC"`, `["UTC"]`, "properties"}},
	"kubernetes":     {{`"mainApplicationFile":`, `"mainFile":`, "mainApplicationFile"}, {`"serviceAccount":`, `"account":`, "account"}},
}

func TestEachRequestSuitsItsMakersModel(t *testing.T) {
	jar := filepath.Join(t.TempDir(), "job.jar")
	require.NoError(t, os.WriteFile(jar, []byte("staged, and never run"), 0o644))
	everything := bench.Env{
		"SOURCE_PATH": "s3://landing/" + awkward, "EXTRA_JARS": "https://jars.example.com/a.jar,https://jars.example.com/b.jar", "EXTRA_PROPERTIES_FILE": "s3://vault/orders.properties",
		"DEPLOY_NAME": "orders-test", "GLUE_CONNECTION": "vpc", "EXECUTORS": "4", "DRIVER_MEMORY": "2g",
	}
	var requests []request
	for platform := range platforms {
		add := func(shape string, count int, dir string) {
			files, err := filepath.Glob(filepath.Join(dir, "deploy", "*.json"))
			require.NoError(t, err)
			require.Len(t, files, count, "%s on %s", shape, platform)
			for _, file := range files {
				body := read(t, file)
				if platform == "emr" { // whose file is in the command's form, not the API's
					body = send(t, `aws emr add-steps --cluster-id j-1 --steps "file://$staged/deploy/`+filepath.Base(file)+`"`, dir)
				}
				assert.NotContains(t, strings.ReplaceAll(body, "${X}", ""), "${", "a blank is left in %s", file)
				requests = append(requests, request{Platform: platform, Body: json.RawMessage(compact(t, body)), name: shape + ": " + filepath.Base(file)})
			}
		}
		add("a Python job", 3, stage(t, generate(t, platform, standalone), everything, "--load", "s3://exports/orders"))
		writer := requests[len(requests)-1] // its name sorts last
		assert.Contains(t, string(writer.Body), encode(t, everything["SOURCE_PATH"]), writer.name)
		for _, part := range []string{"/job/main.py", "https://jars.example.com/b.jar", "s3://vault/orders.properties", "orders-test"} {
			assert.Contains(t, string(writer.Body), part, writer.name)
		}
		assert.Equal(t, platform != "kubernetes", strings.Contains(string(writer.Body), "/job/logic.py"), writer.name)
		sizes := []string{`executor.instances\W+4\b`, `driver.memory\W+2g`, `executor.memory\W+\d+g`, `executor.cores\W+\d`, `shuffle.partitions\W+\d`}
		if platform == "glue" {
			sizes = []string{`"NumberOfWorkers":5,`, sizes[4]}
		}
		for _, size := range sizes {
			assert.Regexp(t, size, string(writer.Body), writer.name)
		}
		for _, s := range spoilers[platform] {
			spoilt := strings.Replace(string(writer.Body), s[0], s[1], 1)
			requests = append(requests, request{platform, json.RawMessage(spoilt), writer.name + " with " + s[1], s[2]})
		}

		add("a stream", 1, stage(t, generate(t, platform, kafka, []string{"ingest.style=stream"}), nil))
		if platform != "glue" {
			add("the streamer", 1, stage(t, generate(t, platform, kafka, []string{"ingest.style=config"}), nil))
			add("a Scala job", 1, stage(t, generate(t, platform, byDay, []string{"ingest.language=scala"}), bench.Env{"JOB_JAR": jar}))
		}
	}

	var complaints []string
	ask(t, "models.py", requests, &complaints)
	require.Len(t, complaints, len(requests))
	for i, r := range requests {
		if r.complaint == "" {
			assert.Empty(t, complaints[i], "%s\n%s", r.name, r.Body)
		} else {
			assert.Contains(t, complaints[i], r.complaint, r.name)
		}
	}
}

// send runs an AWS command against a server of our own, and gives the body that arrives there.
func send(t *testing.T, command, staged string) string {
	t.Helper()
	bodies := make(chan []byte, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.Header.Get("X-Amz-Target"), ".DescribeCluster") { // add-steps asks first
			_, _ = io.WriteString(w, `{"Cluster": {"ReleaseLabel": "emr-7.13.0"}}`)
			return
		}
		body, _ := io.ReadAll(r.Body) // a short one fails the test below
		bodies <- body
		_, _ = io.WriteString(w, "{}")
	}))
	defer server.Close()
	env := bench.Env{
		"staged": staged, "AWS_DEFAULT_REGION": "eu-west-1", "AWS_MAX_ATTEMPTS": "1", "AWS_ENDPOINT_URL": server.URL,
		"AWS_ACCESS_KEY_ID": "made-up", "AWS_SECRET_ACCESS_KEY": "made-up",
	}
	require.NoError(t, bench.Offline(t, t.TempDir(), env, "bash", "-c", command+" --endpoint-url "+server.URL).Wait())
	require.Len(t, bodies, 1)
	return string(<-bodies)
}

func TestTheAWSCommandTakesTheRequestsAsTheReadmeWritesIt(t *testing.T) {
	for _, platform := range []string{"emr", "emr-serverless", "glue"} {
		p := generate(t, platform)
		_, command, found := strings.Cut(read(t, p.Path("README.md")), "aws "+platform+" ")
		require.True(t, found, platform)
		command, _, _ = strings.Cut(command, "\n")
		assert.Contains(t, send(t, "aws "+platform+" "+command, stage(t, p, nil)), "s3://my-bucket/pipelines/orders/job/main.py", platform)
	}
}

func TestStagingRefusesWhatThePlatformWould(t *testing.T) {
	for _, c := range []struct {
		platform string
		env      bench.Env
		want     string
	}{
		{"glue", bench.Env{"GLUE_ROLE_ARN": "", "TABLE_PATH": "", "PIPELINE_URI": ""}, ": TABLE_PATH GLUE_ROLE_ARN PIPELINE_URI\n"},
		{"kubernetes", bench.Env{"SPARK_VERSION": "", "SPARK_HOME": bench.SparkHome(t)}, ": SPARK_VERSION\n"},
		{"kubernetes", bench.Env{"EXTRA_JARS": "local:///opt/a.jar,s3a://jars/b.jar"}, "cannot open s3a://jars/b.jar"},
		{"kubernetes", bench.Env{"HUDI_JARS": "/opt/hudi.jar"}, "cannot open /opt/hudi.jar"},
		{"emr", bench.Env{"SPARK_SUBMIT_ARGS": "--conf a=" + strings.Repeat("x", 10000)}, "EMR takes 10240"},
		{"emr", bench.Env{"SPARK_SUBMIT_ARGS": "--conf spark.hadoop.fs.s3a.secret.key=hunter2"}, "no secret is staged"},
		{"emr-serverless", bench.Env{"EXTRA_JARS": "s3://jars/a b.jar"}, "EXTRA_JARS holds a space"},
		{"dataproc", bench.Env{"EXTRA_JARS": "https://me:hunter2@example.com/a.jar"}, "no secret is staged"},
	} {
		dir, process := startStaging(t, generate(t, c.platform), c.env)
		assert.ErrorContains(t, process.Wait(), "exit status 2", c.want)
		assert.Contains(t, process.Output(), c.want)
		assert.NotContains(t, process.Output(), "hunter2")
		assert.NoDirExists(t, filepath.Join(dir, "deploy"), c.want)
	}
}
