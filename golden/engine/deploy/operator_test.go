//go:build engine

package deploy_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// operate does with a SparkApplication what the operator does: it runs spark-submit, on a Spark that has no
// connector for an object store. It gives what that created on a stand-in for Kubernetes' API.
func operate(t *testing.T, request string) (string, error) {
	t.Helper()
	var application struct {
		Spec struct {
			Mode, Image, MainClass, MainApplicationFile string
			Arguments                                   []string
			Deps                                        map[string][]string
			SparkConf                                   map[string]string
		}
	}
	require.NoError(t, json.Unmarshal([]byte(request), &application))
	spec := application.Spec

	var created strings.Builder
	var guard sync.Mutex
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			http.NotFound(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body) // a short one fails the caller's test
		guard.Lock()
		defer guard.Unlock()
		created.Write(body)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body)
	}))
	defer api.Close()

	args := []string{
		"--master", "k8s://" + api.URL, "--deploy-mode", spec.Mode,
		"--conf", "spark.kubernetes.container.image=" + spec.Image, "--conf", "spark.kubernetes.submission.waitAppCompletion=false",
	}
	if spec.MainClass != "" {
		args = append(args, "--class", spec.MainClass)
	}
	for kind, list := range spec.Deps {
		if len(list) > 0 {
			args = append(args, "--"+strings.Replace(kind, "pyFiles", "py-files", 1), strings.Join(list, ","))
		}
	}
	for name, value := range spec.SparkConf {
		args = append(args, "--conf", name+"="+value)
	}
	args = append(append(args, spec.MainApplicationFile), spec.Arguments...)
	home := bench.SparkHome(t)
	env := bench.Env{"SPARK_HOME": home, "SPARK_LOCAL_IP": "127.0.0.1", "KUBERNETES_AUTH_TRYKUBECONFIG": "false", "KUBERNETES_AUTH_TRYSERVICEACCOUNT": "false"}
	submit := bench.Offline(t, t.TempDir(), env, filepath.Join(home, "bin", "spark-submit"), args...)
	if err := submit.Wait(); err != nil {
		return "", fmt.Errorf("%w: %s", err, submit.Output())
	}
	guard.Lock()
	defer guard.Unlock()
	return created.String(), nil
}

func TestAStockOperatorStartsTheDriver(t *testing.T) {
	jar := filepath.Join(t.TempDir(), "job.jar")
	require.NoError(t, os.WriteFile(jar, []byte("staged, and never run"), 0o644))
	env := bench.Env{"JOB_JAR": jar, "HUDI_JARS": "local:///opt/hudi.jar", "EXTRA_PROPERTIES_FILE": "s3a://vault/orders.properties"}
	for main, changes := range map[string][]string{
		"s3a://my-bucket/pipelines/orders/job/main.py":         nil,
		"s3a://my-bucket/pipelines/orders/job/job.jar":         {"ingest.language=scala"},
		"s3a://my-bucket/pipelines/orders/bin/lib/streamer.py": {"ingest.style=config"},
	} {
		request := read(t, filepath.Join(stage(t, generate(t, "kubernetes", changes), env), "deploy", "spark-application.json"))
		created, err := operate(t, request)
		require.NoError(t, err, main)
		assert.Contains(t, created, `"kind":"Pod"`, main)
		assert.Contains(t, created, `"`+main+`"`)
		assert.Contains(t, created, "/opt/hudi.jar", main)
		if changes == nil {
			_, err = operate(t, strings.Replace(request, `"deps": {`, `"deps": {"pyFiles": ["s3a://my-bucket/logic.py"],`, 1))
			assert.ErrorContains(t, err, "S3AFileSystem not found", "this Spark must lack the connector, as the operator's does")
		}
	}
}
