package flinkplan_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// client stands in for sql-client.sh: it keeps its arguments and SQL, repeats the SQL, says $SAYS and exits 0.
// Asked for its jobs, it says $JOBS.
const client = `#!/bin/sh
all=$*
while [ "$1" != --file ]; do shift; done
! grep -q 'SHOW JOBS' "$2" || exec echo "${JOBS-Empty set}"
echo "$all" >"$HOME/arguments"
tee "$HOME/submitted" <"$2" | sed 's/^/> /'
echo "$SAYS"
`

const submitted = "SAYS=Job ID: 0123456789abcdef0123456789abcdef"

// home holds a pipeline, a stand-in for Flink, and the table.
type home string

func install(t *testing.T, answers ...string) home {
	t.Helper()
	h := home(t.TempDir())
	for path, text := range files(t, answers...) {
		h.write(t, "pipeline/"+path, text)
	}
	h.write(t, "flink/bin/sql-client.sh", client)
	h.write(t, "bin/java", "#!/bin/sh\necho \"$@\" >\"$HOME/java\"\ncat >\"$HOME/kafka\"")
	return h
}

func (h home) path(name string) string { return filepath.Join(string(h), name) }

func (h home) write(t *testing.T, name, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(h.path(name)), 0o755))
	require.NoError(t, os.WriteFile(h.path(name), []byte(text), 0o755))
}

func (h home) read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(h.path(name))
	require.NoError(t, err)
	return string(text)
}

func (h home) submit(env []string, args ...string) (string, error) {
	cmd := exec.Command(h.path("pipeline/bin/submit.sh"), args...)
	cmd.Env = append([]string{
		"PATH=" + h.path("bin") + ":" + os.Getenv("PATH"), "HOME=" + string(h), "FLINK_HOME=" + h.path("flink"), "HUDI_JARS=provided", submitted,
		"TABLE_PATH=file://" + h.path("table"), "CHECKPOINT_PATH=/checkpoints", "KAFKA_BOOTSTRAP_SERVERS=broker:9092",
	}, env...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestValuesReachTheSQLAsTextAndSecretsNothingElse(t *testing.T) {
	h := install(t)
	h.write(t, "extra", "sasl.jaas.config = M required password='sesame';\r\nhoodie.metrics.datadog.api.key=sesame2\n")
	env := []string{`SOURCE_NAME=a'; & \1 ${HOME} $(id)`, "EXTRA_PROPERTIES_FILE=" + h.path("extra")}

	output, err := h.submit(env)
	require.NoError(t, err, output)
	sql := h.read(t, "submitted")
	assert.Contains(t, sql, `'topic' = 'a''; & \1 ${HOME} $(id)',`)
	assert.Regexp(t, `(?s)'properties.sasl.jaas.config' = 'M required password=''sesame'';'.*'connector' = 'hudi'.*'ordering.fields' = 'version'.*api.key' = 'sesame2'`, sql)
	assert.Contains(t, h.read(t, "kafka"), "sasl.jaas.config=M required password='sesame';\n")
	assert.NotContains(t, output+h.read(t, "arguments")+h.read(t, "java"), "sesame")

	output, err = h.submit(env, "--print")
	require.NoError(t, err)
	assert.Contains(t, output, "'properties.sasl.jaas.config' = '***'")
	assert.NotContains(t, output, "sesame")

	h.forget(t)
	output, err = h.submit(append(env, "SAYS=[ERROR] No such option as sesame2"))
	require.Error(t, err)
	assert.Contains(t, output, "No such option as ***")
	assert.NotContains(t, output, "sesame")
}

func TestATableWithCommitsNeedsAChoice(t *testing.T) {
	for _, commit := range []string{".hoodie/timeline/1_2.deltacommit", ".hoodie/1.commit"} {
		h := install(t)
		h.write(t, "table/.hoodie/timeline/1.commit.requested", "")
		_, err := h.submit(nil)
		require.NoError(t, err)

		h.forget(t)
		h.write(t, "table/"+commit, "")
		output, err := h.submit(nil)
		require.Error(t, err)
		assert.Contains(t, output, "has commits")

		_, err = h.submit(nil, "--fresh")
		require.NoError(t, err)
		assert.NotContains(t, h.read(t, "submitted"), "state-recovery")
		h.forget(t)
		_, err = h.submit(nil, "--restore", "file:///saved")
		require.NoError(t, err)
		assert.Contains(t, h.read(t, "submitted"), "SET 'execution.state-recovery.path' = 'file:///saved';")
	}
}

func TestARemoteTableIsAskedThroughHadoop(t *testing.T) {
	h := install(t)
	for hadoop, refusal := range map[string]string{
		`echo "ls: $4': No such file or directory" >&2; exit 1`: "",
		`echo "-rw-r--r-- 1 $4/1_2.commit"`:                     "has commits",
		`echo "ls: access denied" >&2; exit 1`:                  "cannot tell",
	} {
		h.write(t, "bin/hadoop", `#!/bin/sh
case $2 in -touchz) exec basename "$3" >"$HOME/claim" ;; -stat) exec echo "1000 $(cat "$HOME/claim")" ;; -mkdir | -rm) exit ;; esac
`+hadoop)
		output, err := h.submit([]string{"TABLE_PATH=s3a://lake/orders"})
		assert.Equal(t, refusal == "", err == nil, output)
		assert.Contains(t, output, refusal)
	}
}

func TestJarsAreDownloadedOnce(t *testing.T) {
	h := install(t)
	h.write(t, "bin/mvn", `#!/bin/sh`+"\n"+`touch "$(echo "${4#*:}" | tr : -).jar"`)
	for _, downloads := range []bool{true, false} {
		h.forget(t)
		output, err := h.submit([]string{"HUDI_JARS="})
		require.NoError(t, err, output)
		assert.Equal(t, downloads, strings.Contains(output, "Downloading"), output)
		assert.Contains(t, h.read(t, "arguments"), "--jar "+h.path(".cache/hudigen/flink-jars/hudi-flink1.20-bundle-1.2.0.jar"))
	}
}

func TestAnUnfitInstallationIsRefused(t *testing.T) {
	for jar, refusal := range map[string]string{
		"flink-table-planner-loader-1.20.5.jar": "clustering needs Flink's planner",
		"flink-dist-1.19.1.jar":                 "written for Flink 1.20",
	} {
		h := install(t, appendOnly)
		h.write(t, "flink/lib/"+jar, "")
		output, err := h.submit(nil)
		require.Error(t, err)
		assert.Contains(t, output, refusal)
	}
}
