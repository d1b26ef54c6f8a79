//go:build engine

package spark

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const (
	inScala      = "ingest.language=scala"
	scalaSources = "job/src/main/scala"
	compiling    = "Compiling " + scalaSources
)

// save writes a file that may also be run.
func save(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o700))
}

func TestScalaScriptMergesChangesFromFiles(t *testing.T) {
	j := newJob(t, accounts, inScala, mergeOnRead, rowsMove)
	j.script = true
	j.changesMerge(true)
}

func TestScalaScriptStreamsFromKafka(t *testing.T) {
	p := newTopic(t, bench.StartKafka(t), clicks, append([]string{inScala}, writers["structured-streaming"]...)...)
	p.script = true
	logic := scalaSources + "/Logic.scala"
	save(t, p.Path(logic), strings.Replace(p.file(logic), "= rows", `= rows.where("n != 2")`, 1))

	p.send(`{"n": 1, "at": "2026-01-31T23:30:00-02:00"}`, `{"n": 2, "at": "2026-01-31T08:00:00Z"}`, "")
	p.send(`{"n": 3, "at": "2026-01-31T09:00:00Z", "added_upstream": true}`)
	p.holds("n, at_day", "1 2026-02-01", "3 2026-01-31")
}

func TestScalaRepeatsNothingAfterACrash(t *testing.T) {
	j := newJob(t, accounts, inScala, appendOnly)
	j.write(accountRows("1, 'eu', 10, 'I', 1"))
	// Without its last mark, the checkpoint is as a crash between Hudi's commit and Spark's leaves it.
	for _, mark := range []string{"0", ".0.crc"} {
		require.NoError(t, os.Remove(filepath.Join(j.Env["CHECKPOINT_PATH"], "commits", mark)))
	}
	j.write(accountRows("2, 'eu', 20, 'I', 1"))
	j.holds("id", "1", "2")

	j.Env = bench.Env{}
	require.ErrorContains(t, j.attempt(), "as --NAME value: TABLE_PATH SOURCE_PATH CHECKPOINT_PATH")
}

// Spark's two programs are stand-ins here: one copies the last source to the jar, the other shows its arguments.
func TestScalaScriptCompilesOnlyWhatChanged(t *testing.T) {
	p, home := bench.Generate(t, "accounts", accounts, "--set", inScala), t.TempDir()
	save(t, filepath.Join(home, "jars/scala-compiler-2.12.18.jar"), "")
	save(t, filepath.Join(home, "bin/spark-submit"), "#!/bin/sh\necho \"$@\"\n")
	save(t, filepath.Join(home, "bin/spark-class"), "#!/bin/bash\nuntil [ $1 = -d ]; do shift; done\ncp \"${!#}\" \"$2\"\n! grep -q broken \"$2\"\n")
	p.Env = bench.Env{"SPARK_HOME": home, "TABLE_PATH": "/table", "SOURCE_PATH": "/source", "CHECKPOINT_PATH": "/checkpoint"}
	compiled := func() []string {
		files, err := filepath.Glob(p.Path("job/.compiled/*"))
		require.NoError(t, err)
		return files
	}

	printed := p.Submit(t, nil, "--print")
	assert.Contains(t, p.Submit(t, bench.Env{"JOB_JAR": "hdfs:///job.jar"}), "--class job.Main hdfs:///job.jar --")
	require.Empty(t, compiled())

	assert.Contains(t, p.Submit(t, nil), compiling)
	require.Len(t, compiled(), 1)
	assert.Contains(t, printed, compiled()[0])
	assert.NotContains(t, p.Submit(t, nil), compiling)

	added := p.Path(scalaSources + "/more/Added.scala")
	save(t, added, "broken")
	failed := p.Start(t, "bin/submit.sh", nil)
	require.Error(t, failed.Wait())
	assert.Contains(t, failed.Output(), "the job does not compile")
	assert.Len(t, compiled(), 1, "half a jar is not kept")

	save(t, added, "mended")
	assert.Contains(t, p.Submit(t, nil), compiling)
	assert.Len(t, compiled(), 2)
}

// awkward would end a literal or a comment, or stop the compiler, if it were not escaped.
const awkward = `a"b\u0022\\u000a\user*/$xé` + "\u202ez"

// scalaVariants gives the answers for each reader under each flow that can have it.
func scalaVariants() map[string][]string {
	const continuous, dms = "ingest.mode=continuous", "source.envelope=dms"
	stream, snapshot := writers["structured-streaming"], "source.delivers=snapshot"
	jdbc := []string{"source.kind=jdbc", "source.cursor=version", fmt.Sprintf("source.name=%q", awkward)}
	variants := map[string][]string{
		"jdbc_cursor": jdbc, "jdbc_appends": append([]string{continuous, appendOnly}, jdbc...), "jdbc_loop": append([]string{continuous}, jdbc...), "jdbc_batch": {"source.kind=jdbc", snapshot},
		"dataframe_batch": {"source.kind=dataframe"}, "dataframe_stream": {"source.kind=dataframe", continuous},
		"hudi_batch": {"source.kind=hudi", snapshot}, "parquet_batch": {snapshot}, "csv_batch": {"source.format=csv", snapshot},
		"erased":         {"operations.other_writers=[{name: erasure, does: delete}]"},
		"jdbc_bare":      append([]string{appendOnly, "operations.other_writers=[{name: more, does: insert}]"}, jdbc...),
		"hudi_recompute": {"source.kind=hudi"}, "hudi_loop": {"source.kind=hudi", continuous, mergeOnRead},
		"hudi_day": {"source.kind=hudi", "source.delivers=partitions", "source.transform=SELECT * FROM <SRC> WHERE region = '${RUN_DATE}'"},
		"in_order": {"records.late_by=0"},
		"run_date": {
			"source.delivers=partitions", "source.transform=SELECT * FROM <SRC> WHERE region = '${RUN_DATE}'", "reads.catalogs=hive",
		},
	}
	for name, source := range map[string][]string{
		"parquet": nil, "dms": {dms, feedsOrder, withoutOp}, "csv": {"source.format=csv"}, "avro": {"source.format=avro"}, "hudi": {"source.kind=hudi", "source.missing_rows=keep"},
		"kafka_json": {"source.kind=kafka", "source.format=json"}, "kafka_avro": {"source.kind=kafka", "source.format=avro"},
		"kafka_registry": {"source.kind=kafka", "source.format=avro-registry"},
		"debezium_json":  {"source={kind: kafka, format: json, envelope: debezium-postgres}", feedsOrder},
		"debezium_avro":  {"source={kind: kafka, format: avro-registry, envelope: debezium-flat}", feedsOrder},
		"kafka_protobuf": {"source.kind=kafka", "source.format=protobuf", "source.class=shop.Account"},
	} {
		variants[name+"_batches"] = source
		variants[name+"_appends"] = slices.Concat(source, []string{appendOnly})
		variants[name+"_stream"] = slices.Concat(source, stream, []string{"records.deletes=soft"})
		if strings.HasPrefix(name, "kafka") {
			variants[name+"_aside"] = slices.Concat(source, []string{"source.bad_records=set-aside", "operations.metrics=prometheus"})
			variants[name+"_aside_appends"] = slices.Concat(source, []string{"source.bad_records=set-aside", appendOnly})
		}
	}
	return variants
}

func TestScalaVariantsCompileWithoutWarnings(t *testing.T) {
	dir := t.TempDir()
	args := []string{"-XX:TieredStopAtLevel=1", "-cp", filepath.Join(bench.SparkHome(t), "jars", "*"), "scala.tools.nsc.Main",
		"-usejavacp", "-encoding", "UTF-8", "-deprecation", "-feature", "-unchecked", "-Xlint", "-Xfatal-warnings", "-d", dir}
	for name, sets := range scalaVariants() {
		flags := []string{"--set", inScala}
		for _, set := range sets {
			flags = append(flags, "--set", set)
		}
		sources, err := filepath.Glob(bench.Generate(t, name, accounts, flags...).Path(scalaSources + "/*.scala"))
		require.NoError(t, err)
		require.Len(t, sources, 2, name)
		for _, source := range sources {
			text, err := os.ReadFile(source)
			require.NoError(t, err)
			// An outer package keeps the variants apart, and leaves the lines their numbers.
			copied := filepath.Join(dir, name+"-"+filepath.Base(source))
			save(t, copied, "package "+name+"; "+string(text))
			args = append(args, copied)
		}
	}
	output, err := exec.CommandContext(t.Context(), "java", args...).CombinedOutput()
	require.NoError(t, err, string(output))

	class, err := os.ReadFile(filepath.Join(dir, "jdbc_cursor", "job", "Main$.class"))
	require.NoError(t, err)
	assert.True(t, strings.Contains(string(class), awkward), "the source's name is compiled as it was written")
}
