package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// flinkConfig keeps the cluster on loopback.
const flinkConfig = `jobmanager.rpc.address: localhost
jobmanager.rpc.port: %s
jobmanager.bind-host: localhost
jobmanager.memory.process.size: 1600m
taskmanager.host: localhost
taskmanager.bind-host: localhost
taskmanager.memory.process.size: 3g
taskmanager.numberOfTaskSlots: 4
rest.address: localhost
rest.bind-address: localhost
rest.port: %s
parallelism.default: 1
io.tmp.dirs: %s
env.java.opts.all: %s
`

// javaOptions finds the flags for Java 17 in the distribution's own config.yaml.
var javaOptions = regexp.MustCompile(`--add-exports=.*`)

// Flink is a real session cluster, with an installation of its own.
type Flink struct {
	// Env is what a client needs: FLINK_HOME and HADOOP_CLASSPATH.
	Env Env

	rest    port
	manager *Process
}

// FlinkJob is a job that the cluster knows.
type FlinkJob struct {
	ID    string `json:"jid"`
	Name  string `json:"name"`
	State string `json:"state"`
}

// FlinkKafkaJars is Flink's Kafka connector.
func FlinkKafkaJars(t *testing.T) Jars {
	t.Helper()
	return cached(t, "flink-kafka/*.jar")
}

// StartFlink starts a cluster of four slots that ends with the test, with further jars in its lib.
func StartFlink(t *testing.T, lib ...string) *Flink {
	t.Helper()
	if os.Getenv("HUDI_JARS") != "" {
		requireLoopbackOnly(t)
	}
	home, ports := installFlink(t, lib), freePorts(t, 2)
	config := filepath.Join(home, "conf", "config.yaml")
	defaults, err := os.ReadFile(config)
	require.NoError(t, err)
	writeFile(t, config, fmt.Sprintf(flinkConfig, ports[0], ports[1], t.TempDir(), javaOptions.Find(defaults)))

	hadoop := slices.Concat(
		cached(t, "venv/lib/python3*/site-packages/pyspark/jars/hadoop-client-*.jar"),
		cached(t, "venv/lib/python3*/site-packages/pyspark/jars/commons-logging-*.jar"),
	)
	f := &Flink{rest: ports[1], Env: Env{
		"FLINK_HOME":        home,
		"FLINK_PID_DIR":     home,
		"HADOOP_CLASSPATH":  Jars(hadoop).classPath(),
		"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -Djol.skipHotspotSAAttach=true -Djol.skipDynamicAttach=true -Duser.home=" + home,
	}}
	writeFile(t, filepath.Join(home, "conf", "log4j-console.properties"), warningsOnly)
	env := cleanEnv(home).With(f.Env)
	start(t, command(home, env, filepath.Join(home, "bin", "taskmanager.sh"), "start-foreground"))
	f.manager = serve(t, command(home, env, filepath.Join(home, "bin", "jobmanager.sh"), "start-foreground"), f.rest)
	return f
}

// installFlink copies the scripts, which find their home by their own real path, and links the jars.
func installFlink(t *testing.T, lib []string) string {
	t.Helper()
	home := t.TempDir()
	for _, dir := range []string{"bin", "conf"} {
		require.NoError(t, os.CopyFS(filepath.Join(home, dir), os.DirFS(cached(t, "flink/"+dir)[0])))
	}
	for dir, jars := range map[string][]string{
		"lib": append(cached(t, "flink/lib/*.jar"), lib...), "opt": cached(t, "flink/opt/*.jar"), "log": nil, "plugins": nil,
	} {
		require.NoError(t, os.Mkdir(filepath.Join(home, dir), 0o755))
		for _, jar := range jars {
			require.NoError(t, os.Symlink(jar, filepath.Join(home, dir, filepath.Base(jar))))
		}
	}
	return home
}

// requireLoopbackOnly guards against Hudi's Flink connector, which finds its own address by opening
// a socket toward a public one.
func requireLoopbackOnly(t *testing.T) {
	t.Helper()
	interfaces, err := net.Interfaces()
	require.NoError(t, err)
	for _, i := range interfaces {
		reachesOut := i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0
		require.False(t, reachesOut, "%s is up: run Hudi on Flink through `make test-flink`, which leaves only loopback", i.Name)
	}
}

// SQL runs a script through sql-client.sh and returns its output. The client exits 0 after a
// statement has failed, so the output decides.
func (f *Flink) SQL(t *testing.T, script string) string {
	t.Helper()
	dir := t.TempDir()
	client := filepath.Join(f.Env["FLINK_HOME"], "bin", "sql-client.sh")
	output := run(t, command(dir, cleanEnv(dir).With(f.Env), client, "-f", writeFile(t, filepath.Join(dir, "script.sql"), script)))
	require.False(t, strings.Contains(output, "[ERROR]"), tail(output))
	return output
}

// Jobs lists the cluster's jobs, with states such as RUNNING, FINISHED and FAILED.
func (f *Flink) Jobs(t *testing.T) []FlinkJob {
	t.Helper()
	response, err := http.Get("http://" + f.rest.address() + "/jobs/overview")
	require.NoError(t, err)
	var overview struct{ Jobs []FlinkJob }
	require.NoError(t, errors.Join(json.NewDecoder(response.Body).Decode(&overview), response.Body.Close()))
	require.Equal(t, http.StatusOK, response.StatusCode)
	return overview.Jobs
}

// Until waits for a condition, and fails the test if a job fails or restarts before it holds.
func (f *Flink) Until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	f.manager.Until(t, what, func() bool {
		for _, job := range f.Jobs(t) {
			require.NotContains(t, []string{"FAILED", "RESTARTING"}, job.State, "while waiting for %s", what)
		}
		return holds()
	})
}

// CLI runs bin/flink, to cancel a job or stop it with a savepoint, and returns its output.
func (f *Flink) CLI(t *testing.T, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	return run(t, command(dir, cleanEnv(dir).With(f.Env), filepath.Join(f.Env["FLINK_HOME"], "bin", "flink"), args...))
}
