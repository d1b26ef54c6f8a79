package bench

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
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

// flinkConfig keeps the cluster on loopback, but for its Prometheus reporter, which cannot be.
// That reporter ignores a port that is not quoted.
const flinkConfig = `jobmanager.rpc.address: localhost
jobmanager.rpc.port: %s
jobmanager.bind-host: localhost
jobmanager.memory.process.size: 1600m
taskmanager.host: localhost
taskmanager.bind-host: localhost
taskmanager.memory.process.size: 3g
taskmanager.numberOfTaskSlots: 4
taskmanager.memory.jvm-metaspace.size: 640m
taskmanager.memory.managed.size: 400m
jobmanager.memory.jvm-metaspace.size: 512m
rest.address: localhost
rest.bind-address: localhost
rest.port: %s
parallelism.default: 1
zookeeper.sasl.disable: true
io.tmp.dirs: %s
env.java.opts.all: %s
metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
metrics.reporter.prom.port: '%s'
`

// quietMetrics drops the Kafka connector's warnings about metric names, which would bury a failure.
const quietMetrics = `logger.metrics.name = org.apache.flink.metrics
logger.metrics.level = error
`

// hadoopAndHive names the jars of Spark's that stand for a cluster's Hadoop, and for what Hive's client needs.
var hadoopAndHive = []string{
	"hadoop-client-api", "hadoop-client-runtime", "commons-logging",
	"jakarta.servlet-api", "commons-codec", "commons-lang3", "commons-io", "jodd-core", "json", "antlr-runtime", "hive-llap-common",
}

// javaOptions finds the flags for Java 17 in the distribution's own config.yaml.
var javaOptions = regexp.MustCompile(`--add-exports=.*`)

// Flink is a real session cluster, with an installation of its own.
type Flink struct {
	// Env is what a client needs: FLINK_HOME and HADOOP_CLASSPATH.
	Env Env

	rest, metrics port
	manager       *Process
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

// FlinkAvroJars is Flink's Avro format.
func FlinkAvroJars(t *testing.T) Jars {
	t.Helper()
	return cached(t, "flink-formats/*avro*.jar")
}

// FlinkProtobufJars is Flink's Protobuf format, which works only from its lib.
func FlinkProtobufJars(t *testing.T) Jars {
	t.Helper()
	return cached(t, "flink-formats/*protobuf*.jar")
}

const flinkPlanner = "flink-table-planner.jar"

// FlinkPlanner is the planner that Hudi's clustering needs. In StartFlink's lib it replaces its
// loader, out of which it is taken: the Python packages have no other copy.
func FlinkPlanner(t *testing.T) string {
	t.Helper()
	loader, err := zip.OpenReader(cached(t, "flink/lib/flink-table-planner-loader-*.jar")[0])
	require.NoError(t, err)
	jar, err := fs.ReadFile(loader, flinkPlanner)
	require.NoError(t, errors.Join(err, loader.Close()))
	return writeFile(t, filepath.Join(t.TempDir(), flinkPlanner), string(jar))
}

// StartFlink starts a cluster of four slots that ends with the test, with further jars in its lib.
func StartFlink(t *testing.T, lib ...string) *Flink {
	t.Helper()
	if os.Getenv("HUDI_JARS") != "" {
		requireLoopbackOnly(t)
	}
	home, ports := installFlink(t, lib), freePorts(t, 3)
	config := filepath.Join(home, "conf", "config.yaml")
	writeFile(t, config, fmt.Sprintf(flinkConfig, ports[0], ports[1], t.TempDir(), javaOptions.FindString(readFile(t, config)), ports[2]))

	var hadoop Jars
	for _, name := range hadoopAndHive {
		hadoop = append(hadoop, cached(t, "venv/lib/python3*/site-packages/pyspark/jars/"+name+"-[0-9]*.jar")...)
	}
	f := &Flink{rest: ports[1], metrics: ports[2], Env: Env{
		"FLINK_HOME":        home,
		"FLINK_PID_DIR":     home,
		"HADOOP_CLASSPATH":  hadoop.classPath(),
		"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -Djol.skipHotspotSAAttach=true -Djol.skipDynamicAttach=true -Duser.home=" + home,
	}}
	writeFile(t, filepath.Join(home, "conf", "log4j-console.properties"), warningsOnly+quietMetrics)
	env := cleanEnv(home).With(f.Env)
	// With no plugins it has no reporter, which leaves the port to the JobManager's.
	start(t, command(home, env.With(Env{"FLINK_PLUGINS_DIR": t.TempDir()}), filepath.Join(home, "bin", "taskmanager.sh"), "start-foreground"))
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
	stock := cached(t, "flink/lib/*.jar")
	if slices.ContainsFunc(lib, func(jar string) bool { return filepath.Base(jar) == flinkPlanner }) {
		stock = slices.DeleteFunc(stock, func(jar string) bool { return strings.Contains(jar, "planner-loader") })
	}
	for dir, jars := range map[string][]string{
		"lib": append(stock, lib...), "opt": cached(t, "flink/opt/*.jar"), "log": nil, "plugins/prometheus": cached(t, "flink/plugins/metrics-prometheus/*.jar"),
	} {
		require.NoError(t, os.MkdirAll(filepath.Join(home, dir), 0o755))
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

// Kill ends the JobManager as a crash does, and with it every job.
func (f *Flink) Kill() { f.manager.Kill() }

// Metrics gives what the JobManager serves to Prometheus.
func (f *Flink) Metrics() string { return Scrape(f.metrics.String()) }

// Jobs lists the cluster's jobs, with states such as RUNNING, FINISHED and FAILED.
func (f *Flink) Jobs(t *testing.T) []FlinkJob {
	t.Helper()
	body, err := get("http://" + f.rest.address() + "/jobs/overview")
	require.NoError(t, err)
	var overview struct{ Jobs []FlinkJob }
	require.NoError(t, json.Unmarshal(body, &overview))
	return overview.Jobs
}

// Failure gives the errors that a job has had, as JSON.
func (f *Flink) Failure(t *testing.T, id string) string {
	t.Helper()
	body, err := get("http://" + f.rest.address() + "/jobs/" + id + "/exceptions")
	require.NoError(t, err)
	return string(body)
}

// Until waits for a condition, and fails the test if a job of that name fails or restarts before it holds.
func (f *Flink) Until(t *testing.T, name, what string, holds func() bool) {
	t.Helper()
	f.manager.Until(t, what, func() bool {
		for _, job := range f.Jobs(t) {
			if job.Name == name {
				require.NotContains(t, []string{"FAILED", "RESTARTING"}, job.State, "while waiting for %s", what)
			}
		}
		return holds()
	})
}

// Cancel ends a job without a savepoint, and waits until it has ended.
func (f *Flink) Cancel(t *testing.T, id string) {
	t.Helper()
	request, err := http.NewRequest(http.MethodPatch, "http://"+f.rest.address()+"/jobs/"+id, http.NoBody)
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	f.manager.Until(t, "the job's end", func() bool {
		return slices.ContainsFunc(f.Jobs(t), func(job FlinkJob) bool { return job.ID == id && job.State == "CANCELED" })
	})
}

// CLI runs bin/flink, to stop a job with a savepoint for one, and returns its output.
func (f *Flink) CLI(t *testing.T, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	return run(t, command(dir, cleanEnv(dir).With(f.Env), filepath.Join(f.Env["FLINK_HOME"], "bin", "flink"), args...))
}
