//go:build engine

package trial_test

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// listen stands for all of a team's services, and counts who calls.
func listen(t *testing.T) (address string, calls *atomic.Int64) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, listener.Close()) })
	calls = &atomic.Int64{}
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			calls.Add(1)
			_ = connection.Close()
		}
	}()
	return listener.Addr().String(), calls
}

func TestHarmlessEditsPassAndNothingOfTheTeamsIsReached(t *testing.T) {
	service, calls := listen(t)
	host, port, _ := strings.Cut(service, ":")
	decoy, conf := t.TempDir(), t.TempDir()
	p := bench.Generate(t, "accounts", accounts,
		"--set", "operations.experience=experienced", "--set", "operations.locks=[zookeeper]",
		"--set", "reads.catalogs=[hive]", "--set", "operations.metrics=prometheus")

	edit(t, p, bundle, "hoodie.parquet.compression.codec=zstd", "# Ours.\nhoodie.parquet.compression.codec=snappy")
	edit(t, p, "job/logic.py", "    return rows", `    return rows.withColumn("shouted", rows.email.substr(1, 8))`)

	reaching := fmt.Sprintf(`hoodie.write.commit.callback.on=true
hoodie.write.commit.callback.http.url=http://%[1]s/commits
hoodie.write.lock.zookeeper.url=%[1]s
hoodie.write.lock.filesystem.path=%[2]s/lock
hoodie.datasource.hive_sync.metastore.uris=thrift://%[1]s
hoodie.base.path=%[2]s/table
hoodie.memory.spillable.map.path=%[2]s/spill
path=%[2]s/table
`, service, decoy)
	edit(t, p, bundle, "hoodie.table.name=", reaching+"hoodie.table.name=")
	edit(t, p, "bin/submit.sh", "from_environment=(", fmt.Sprintf("TABLE_PATH=%[1]s/table\nmkdir %[1]s/made\necho started >%[1]s/log\nfrom_environment=(", decoy))
	edit(t, p, "bin/submit.sh", "spark=(", "spark=(--conf spark.eventLog.enabled=true --conf spark.eventLog.dir="+decoy)
	env := bench.Env{
		"TABLE_PATH": decoy + "/table", "SOURCE_PATH": decoy, "CHECKPOINT_PATH": decoy + "/checkpoint", "EXTRA_PROPERTIES_FILE": conf + "/hudi-defaults.conf",
		"ZOOKEEPER_URL": service, "HIVE_METASTORE_URIS": "thrift://" + service, "PUSHGATEWAY_HOST": host, "PUSHGATEWAY_PORT": port,
		"SPARK_MASTER": "spark://" + service, "SPARK_REMOTE": "sc://" + service, "SPARK_LOCAL_DIRS": decoy,
		"SPARK_CONF_DIR": conf, "HUDI_CONF_DIR": conf, "HADOOP_CONF_DIR": conf, "JAVA_TOOL_OPTIONS": "-Xlog:gc:file=" + decoy + "/gc.log",
	}
	var envFile strings.Builder
	for name, value := range env {
		envFile.WriteString(name + "=" + value + "\n")
	}
	for path, text := range map[string]string{
		p.Path("env"):                 envFile.String(),
		conf + "/hudi-defaults.conf":  reaching,
		conf + "/spark-env.sh":        "touch " + decoy + "/spark-env\n",
		conf + "/spark-defaults.conf": "spark.eventLog.enabled true\nspark.eventLog.dir file://" + decoy + "\n",
		conf + "/core-site.xml":       "<configuration><property><name>fs.defaultFS</name><value>hdfs://" + service + "</value></property></configuration>",
	} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	before := entries(t, p.Dir)

	r := try(t, p, env)
	assert.Zero(t, r.exit, r.stderr)
	assert.Equal(t, "run", r.Level)
	assert.Len(t, r.with("passed"), len(r.Claims), "%+v", r.Claims)
	assert.Subset(t, r.with("passed"), []string{"late-row-loses", "hard-delete", "row-moves", "compaction"})
	for _, what := range []string{"lock", "catalog", "metrics", "callback", "hoodie.base.path", "mkdir", "spark.eventLog.dir"} {
		assert.Contains(t, strings.Join(r.Replaced, "\n"), what)
	}
	assert.Zero(t, calls.Load(), "calls to the team's services")
	assert.Empty(t, entries(t, decoy))
	assert.Equal(t, before, entries(t, p.Dir))
}

// workingIn lists the processes whose working directory is, or was, within dir.
func workingIn(t *testing.T, dir string) (processes []string) {
	t.Helper()
	links, err := filepath.Glob("/proc/[0-9]*/cwd")
	require.NoError(t, err)
	for _, link := range links {
		if cwd, _ := os.Readlink(link); strings.HasPrefix(cwd, dir) {
			processes = append(processes, link)
		}
	}
	return processes
}

func TestAnInterruptLeavesNothingBehind(t *testing.T) {
	tmp := t.TempDir()
	cmd := command(t, bench.Generate(t, "accounts", accounts), tmp, nil)
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	lines := bufio.NewScanner(stderr)
	for lines.Scan() && !strings.Contains(lines.Text(), "Run 1") {
		t.Log(lines.Text())
	}
	require.GreaterOrEqual(t, len(workingIn(t, tmp)), 2, "Python and the JVM")

	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.Error(t, cmd.Wait())
	assert.Equal(t, 130, cmd.ProcessState.ExitCode())
	assert.Eventually(t, func() bool { return len(workingIn(t, tmp)) == 0 }, 5*time.Second, 50*time.Millisecond)
	assert.Empty(t, entries(t, tmp))
}
