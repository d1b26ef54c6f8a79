package trial

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func withScript(t *testing.T, text string) *pipeline {
	t.Helper()
	p := &pipeline{dir: t.TempDir()}
	require.NoError(t, writeFile(p.path("bin/submit.sh"), []byte(text)))
	return p
}

func TestAScriptIsReadWithoutTouchingAnything(t *testing.T) {
	decoy := filepath.ToSlash(t.TempDir())
	require.NoError(t, writeFile(decoy+"/theirs.sh", []byte("TABLE_PATH=real")))
	p := withScript(t, `set -eu
. "$DECOY/theirs.sh"
touch "$DECOY/touched"
echo gone >"$DECOY/theirs.sh"
exec "$SPARK_HOME/bin/spark-submit" --verbose --conf a=b=c --class=Main main.jar "$1" "$TABLE_PATH"`)

	got, err := p.submission(t.Context(), "bin/submit.sh", map[string]string{"DECOY": decoy, "TABLE_PATH": "ours"}, "--once")
	require.NoError(t, err)
	assert.Equal(t, submission{conf: map[string]string{"a": "b=c"}, class: "Main", main: "main.jar", args: []string{"--once", "ours"}}, got)
	assert.Equal(t, []string{"the start script's call of touch, not made"}, p.replaced)
	assert.NoFileExists(t, decoy+"/touched")
	text, err := os.ReadFile(decoy + "/theirs.sh")
	require.NoError(t, err)
	assert.Equal(t, "TABLE_PATH=real", string(text))
}

func TestABrokenScriptIsThePipelinesFault(t *testing.T) {
	for text, want := range map[string]string{"echo why >&2; exit 2": "why", "true": "never starts spark-submit", "if": "bin/submit.sh:1"} {
		_, err := withScript(t, text).submission(t.Context(), "bin/submit.sh", nil)
		var stop *stopError
		require.ErrorAs(t, err, &stop)
		assert.Contains(t, stop.Cause, want)
	}
}

func TestAJobGetsTheTrialsPathsWhateverItsScriptSays(t *testing.T) {
	tr := &trial{bench: &bench{copy: &pipeline{dir: t.TempDir()}}}
	args := []string{"--TABLE_PATH", "/real", "--once", "--SOURCE_PATH=/real", "--EXTRA_PROPERTIES_FILE", "/secrets"}
	got, err := tr.job(submission{main: tr.copy.path("job/main.py"), args: args}, map[string]string{"TABLE_PATH": "/ours"})
	require.NoError(t, err)
	assert.Equal(t, []string{"--once", "--TABLE_PATH", "/ours"}, got.Args)

	_, err = tr.job(submission{main: tr.copy.path("../other.py")}, nil)
	assert.ErrorContains(t, err, "not a file of the pipeline")
}

func TestOnlySparkSettingsThatNameNoPlaceAreKept(t *testing.T) {
	conf := (&pipeline{}).sessionConf(map[string]string{"spark.serializer": "Kryo"}, map[string]string{
		"spark.sql.ansi.enabled": "true", "spark.sql.session.timeZone": "Europe/Oslo", "spark.serializer": "Other", "spark.eventLog.enabled": "true",
		"spark.sql.catalogImplementation": "hive", "spark.sql.streaming.checkpointLocation": "/real", "spark.sql.queryExecutionListeners": "com.example.Listener",
	})
	assert.Equal(t, map[string]string{"spark.serializer": "Kryo", "spark.sql.ansi.enabled": "true", "spark.sql.session.timeZone": "Europe/Oslo"}, conf)
}

func TestSchemaFilesGiveSparksTypes(t *testing.T) {
	fields, err := fieldsOf(`{"type": "record", "name": "r", "fields": [
		{"name": "at", "type": {"type": "long", "logicalType": "timestamp-micros"}},
		{"name": "price", "type": ["null", {"type": "fixed", "name": "f", "size": 8, "logicalType": "decimal", "precision": 18, "scale": 2}], "default": null},
		{"name": "items", "type": {"type": "array", "items": {"type": "record", "name": "i", "fields": [{"name": "tags", "type": {"type": "map", "values": "long"}}]}}}]}`)
	require.NoError(t, err)
	assert.Equal(t, []field{{"at", "timestamp", true}, {"price", "decimal(18,2)", false}, {"items", "array<struct<`tags`:map<string,bigint>>>", true}}, fields)
}
