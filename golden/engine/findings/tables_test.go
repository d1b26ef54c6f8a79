//go:build engine

package findings

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// yard holds the tables, each under the name of its state.
type yard struct {
	*testing.T
	dir                string
	spark              *bench.Probe
	pipeline, appender *bench.Pipeline
	// own are the pipeline's settings.
	own     bench.Options
	version int
}

// newYard has a daily merge-on-read pipeline, since that keeps Hudi's own short history. Its record index is full at 300KB.
func newYard(t *testing.T) *yard {
	y := &yard{T: t, dir: t.TempDir(), own: bench.Options{}}
	y.pipeline = bench.Generate(t, "accounts", bench.Accounts+`
overrides:
  table_type: {value: MERGE_ON_READ, reason: under test}
  index: {value: GLOBAL_RECORD_LEVEL_INDEX, reason: under test}
properties: {hoodie.metadata.record.index.max.filegroup.size: 300000}
`, "--set", "ingest.every=1d")
	y.appender = bench.Generate(t, "events", bench.Accounts, "--set", "records.mutable=false", "--set", "operations.small_files=background",
		"--set", "ingest={mode: continuous, every: 10m, style: stream}")
	y.pipeline.Env = bench.Env{"TABLE_PATH": y.path("live"), "SOURCE_PATH": t.TempDir(), "CHECKPOINT_PATH": filepath.Join(t.TempDir(), "checkpoint")}
	settings, err := os.ReadFile(y.pipeline.Path("conf/hudi.properties"))
	require.NoError(t, err)
	for line := range strings.Lines(string(settings)) {
		if key, value, _ := strings.Cut(strings.TrimSpace(line), "="); strings.HasPrefix(key, "hoodie.") {
			y.own[key] = value
		}
	}
	return y
}

func (y *yard) path(table string, within ...string) string {
	return filepath.Join(y.dir, table, filepath.Join(within...))
}

// copy keeps the files' times.
func (y *yard) copy(from, to string) {
	output, err := exec.CommandContext(y.Context(), "cp", "-Rp", y.path(from), y.path(to)).CombinedOutput()
	require.NoError(y, err, "%s", output)
}

// update gives a newer version of the row with the id 1.
func (y *yard) update() string {
	y.version++
	return bench.AccountRows(fmt.Sprintf("1, 'eu', 10, 'U', %d", y.version))
}

// run has the generated job write the rows to the table "live".
func (y *yard) run(rows string) {
	_, err := y.spark.WriteFile(y.pipeline.Env["SOURCE_PATH"], "parquet", nil, rows)
	require.NoError(y, err)
	_, err = y.pipeline.RunJob(y.T, y.spark)
	require.NoError(y, err)
}

// with gives the options with further keys and values.
func with(options bench.Options, pairs ...string) bench.Options {
	options = maps.Clone(options)
	for i := 0; i < len(pairs); i += 2 {
		options[pairs[i]] = pairs[i+1]
	}
	return options
}

func (y *yard) write(table string, options bench.Options, rows string) {
	require.NoError(y, y.spark.WriteTable(y.path(table), options, rows), table)
}

// fail leaves a write pending, as a crash does.
func (y *yard) fail(table string) {
	require.ErrorContains(y, y.spark.WriteTable(y.path(table), with(y.own,
		"hoodie.precommit.validators", "org.apache.hudi.client.validator.SqlQuerySingleResultPreCommitValidator",
		"hoodie.precommit.validators.single.value.sql.queries", "select count(*) from <TABLE_NAME>#-1",
	), y.update()), "alidation")
}

// sql runs a statement with the pipeline's record index, which a procedure would otherwise drop.
func (y *yard) sql(statement string) {
	const key = "hoodie.metadata.global.record.level.index.enable"
	for _, s := range []string{"SET " + key + "=true", statement, "RESET " + key} {
		_, err := y.spark.SQL(s)
		require.NoError(y, err, s)
	}
}

// save makes a savepoint of the latest commit, and gives its instant.
func (y *yard) save(table string) string {
	instant, _, _ := strings.Cut(filepath.Base(y.last(table, ".hoodie/timeline/*commit")), "_")
	y.sql(fmt.Sprintf("CALL create_savepoint(path => '%s', commit_time => '%s')", y.path(table), instant))
	return instant
}

// last gives the last file that matches.
func (y *yard) last(table, pattern string) string {
	files, err := filepath.Glob(y.path(table, pattern))
	require.NoError(y, err)
	require.NotEmpty(y, files, pattern)
	return files[len(files)-1]
}

// manyRows selects rows of accounts whose region and op are these expressions of the id.
func manyRows(count, tasks int, region, op string) string {
	return fmt.Sprintf("SELECT id, string(%s) region, 1 amount, %s op, 1L version FROM range(100, %d, 1, %d)", region, op, 100+count, tasks)
}

func (y *yard) drive() {
	y.spark = bench.Spark(y.T, bench.Hudi12)
	y.run(bench.AccountRows("1, 'eu', 10, 'I', 0", "2, 'eu', 20, 'I', 0", "3, 'us', 30, 'I', 0"))
	y.copy("live", "young")
	for range 5 {
		y.run(y.update())
	}
	y.copy("live", "earlier")
	y.run(y.update())
	y.copy("live", "healthy")

	y.damage()
	y.mishandle()
	y.misshape()
	y.archivePastSavepoint()
	y.append()

	// Another team's settings switch every service off. The pipeline's next runs catch up.
	unkept := with(y.own, "hoodie.compact.inline", "false", "hoodie.clean.automatic", "false", "hoodie.archive.automatic", "false",
		"hoodie.metadata.compact.max.delta.commits", "1000")
	for range 30 {
		y.write("live", unkept, y.update())
	}
	y.copy("live", "unkept")
	y.run(y.update())
	y.run(y.update())
	y.copy("live", "caught-up")
}

// damage does to Hudi's files what a full disk, a lifecycle rule or half a restore does.
func (y *yard) damage() {
	for _, table := range []string{"torn-commit", "lost-file", "empty-file", "old-metadata", "torn-properties", "lost-index", "no-timeline"} {
		y.copy("healthy", table)
	}
	require.NoError(y, os.Truncate(y.last("torn-commit", ".hoodie/timeline/*.deltacommit"), 100))
	require.NoError(y, os.Truncate(y.path("torn-properties", ".hoodie/hoodie.properties"), 40))
	require.NoError(y, os.Remove(y.last("lost-file", "region=us/*.parquet")))
	require.NoError(y, os.Truncate(y.last("empty-file", "region=us/*.parquet"), 0))
	require.NoError(y, os.Remove(y.last("lost-index", ".hoodie/metadata/record_index/*.hfile")))
	require.NoError(y, os.RemoveAll(y.path("no-timeline", ".hoodie/timeline")))
	require.NoError(y, os.RemoveAll(y.path("old-metadata", ".hoodie/metadata")))
	y.copy("earlier/.hoodie/metadata", "old-metadata/.hoodie/metadata")
}

const twoWriters = `
import json
import sys
from concurrent.futures import ThreadPoolExecutor

from pyspark.sql import SparkSession

spark = SparkSession.getActiveSession()
table, options = sys.argv[1], json.loads(sys.argv[2])
with ThreadPoolExecutor() as pool:
    list(pool.map(lambda rows: spark.sql(rows).write.format("hudi").options(**options).mode("append").save(table), sys.argv[3:]))
`

// mishandle writes to copies of the pipeline's table as it should not be written to.
func (y *yard) mishandle() {
	for _, table := range []string{"failed", "planned", "savepoint", "no-metadata", "big-index", "two-writers", "escaped"} {
		y.copy("healthy", table)
	}
	y.fail("failed")
	y.copy("failed", "failed-once")
	y.write("failed-once", y.own, y.update())
	y.copy("failed", "failing")
	for range 3 {
		y.fail("failing")
	}

	y.write("planned", with(y.own, "hoodie.compact.inline", "false", "hoodie.compact.schedule.inline", "true", "hoodie.compact.inline.max.delta.commits", "1"), y.update())
	saved := y.save("savepoint")
	y.copy("savepoint", "restored")
	for range 3 {
		y.write("restored", y.own, y.update())
	}
	y.sql(fmt.Sprintf("CALL rollback_to_savepoint(path => '%s', instant_time => '%s')", y.path("restored"), saved))
	y.write("no-metadata", with(y.own, "hoodie.metadata.enable", "false", "hoodie.index.type", "SIMPLE", "hoodie.metadata.global.record.level.index.enable", "false"), y.update())
	y.write("escaped", y.own, bench.AccountRows("4, 'a/b', 40, 'I', 0"))
	y.write("big-index", y.own, manyRows(100_000, 1, "'af'", "'I'"))

	locked, err := json.Marshal(with(y.own, "hoodie.write.concurrency.mode", "OPTIMISTIC_CONCURRENCY_CONTROL", "hoodie.clean.failed.writes.policy", "LAZY",
		"hoodie.write.lock.provider", "org.apache.hudi.client.transaction.lock.InProcessLockProvider"))
	require.NoError(y, err)
	script := filepath.Join(y.TempDir(), "two.py")
	require.NoError(y, os.WriteFile(script, []byte(twoWriters), 0o600))
	_, err = y.spark.Run(bench.Job{File: script, Args: []string{y.path("two-writers"), string(locked), y.update(), bench.AccountRows("3, 'us', 31, 'U', 1")}})
	require.NoError(y, err)
}

// plain are the settings of a job that is no pipeline's.
var plain = bench.Options{
	"hoodie.table.name": "accounts", "hoodie.datasource.write.recordkey.field": "id", "hoodie.datasource.write.partitionpath.field": "region",
	"hoodie.table.ordering.fields": "version", "hoodie.metadata.enable": "false",
}

var forgetful = with(plain, "hoodie.clean.commits.retained", "1", "hoodie.keep.min.commits", "2", "hoodie.keep.max.commits", "3")

// archivePastSavepoint writes two tables alike, but for the setting that lets archival pass their savepoints.
func (y *yard) archivePastSavepoint() {
	y.write("held", plain, y.update())
	y.save("held")
	y.write("held", plain, bench.AccountRows("2, 'us', 20, 'I', 0"))
	y.copy("held", "passed")
	for range 4 {
		y.write("held", forgetful, y.update())
		y.write("passed", with(forgetful, "hoodie.archive.beyond.savepoint", "true"), y.update())
	}
}

// append has a second pipeline stream rows into "appended", in small files that it clusters.
func (y *yard) append() {
	source := y.TempDir()
	y.appender.Env = bench.Env{"TABLE_PATH": y.path("appended"), "SOURCE_PATH": source, "CHECKPOINT_PATH": filepath.Join(y.TempDir(), "checkpoint")}
	for range 6 {
		_, err := y.spark.WriteFile(source, "parquet", nil, manyRows(100, 1, "id % 20", "'I'"))
		require.NoError(y, err)
		_, err = y.appender.RunJob(y.T, y.spark)
		require.NoError(y, err)
	}
}

// misshape makes tables with no pipeline, each of the same rows as its twin.
func (y *yard) misshape() {
	bulk := with(plain, "hoodie.datasource.write.operation", "bulk_insert")
	y.write("crumbs", bulk, manyRows(1200, 120, "'eu'", "'I'"))
	y.write("one-file", bulk, manyRows(1200, 1, "'eu'", "'I'"))

	const wide = "repeat(uuid(), 300)"
	raw := with(bulk, "hoodie.parquet.compression.codec", "uncompressed")
	y.write("skewed", raw, manyRows(11_000, 1, "if(id < 112, id, 0)", wide))
	y.write("even", raw, manyRows(11_000, 1, "id % 13", wide))

	for table, kind := range map[string]string{"rewritten": "COPY_ON_WRITE", "logged": "MERGE_ON_READ"} {
		typed := with(plain, "hoodie.datasource.write.table.type", kind)
		y.write(table, with(typed, "hoodie.datasource.write.operation", "bulk_insert"), manyRows(120_000, 1, "'eu'", "'I'"))
		for version := range 3 {
			y.write(table, typed, bench.AccountRows(fmt.Sprintf("100, 'eu', 2, 'U', %d", 2+version)))
		}
	}
}
