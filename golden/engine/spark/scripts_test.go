//go:build engine

package spark

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestScriptMergesChangesFromFiles(t *testing.T) {
	j := newJob(t, accounts, mergeOnRead, rowsMove, "size.projected=500GB")
	j.script = true
	j.changesMerge(true)

	stored := bench.TableProperties(t, j.table)
	assert.Equal(t, "MERGE_ON_READ", stored["hoodie.table.type"])
	assert.Equal(t, "version", stored["hoodie.table.ordering.fields"])
	assert.Contains(t, stored["hoodie.table.metadata.partitions"], "record_index")
	j.queriesRun()
}

const clicks = `
stage: production
engine: spark
storage: local
source: {kind: kafka, format: json, name: clicks}
columns:
  - {name: n, type: bigint, nullable: false}
  - {name: at, type: timestamp}
ingest: {mode: scheduled, every: 1h, style: code}
records: {mutable: false}
size: {projected: 200GB}
reads: {engines: [spark], filters: [at]}
operations: {other_writers: []}
`

func TestScriptAppendsFromKafka(t *testing.T) {
	kafka := bench.StartKafka(t)
	kafka.CreateTopic(t, "clicks", 2)
	j := newJob(t, clicks)
	j.script, j.Env["KAFKA_BOOTSTRAP_SERVERS"] = true, kafka.Servers

	kafka.ProduceText(t, "clicks", `{"n": 1, "at": "2026-01-31T23:30:00-02:00"}`, `{"n": 2, "at": "2026-01-31T08:00:00Z"}`)
	j.run()
	kafka.ProduceText(t, "clicks", `{"n": 3, "at": "2026-01-31T09:00:00Z", "added_upstream": true}`)
	j.run()
	j.holds("n, at_day", "1 2026-02-01", "2 2026-01-31", "3 2026-01-31")
	j.queriesRun()

	t.Run("a crash after the commit repeats nothing", func(t *testing.T) {
		// Without its last mark, the checkpoint is as a crash between Hudi's commit and Spark's leaves it.
		for _, mark := range []string{"1", ".1.crc"} {
			require.NoError(t, os.Remove(filepath.Join(j.Env["CHECKPOINT_PATH"], "commits", mark)))
		}
		kafka.ProduceText(t, "clicks", `{"n": 4, "at": "2026-01-31T10:00:00Z"}`)
		j.t, j.script = t, false
		j.run()
		j.holds("n", "1", "2", "3", "4")
	})
	t.Run("a number is not taken for a time", func(t *testing.T) {
		kafka.ProduceText(t, "clicks", `{"n": 5, "at": 1769846400000}`)
		j.t, j.script = t, false
		require.ErrorContains(t, j.attempt(), "at is not ISO 8601 text")
		j.holds("n", "1", "2", "3", "4")
	})
}

func TestScriptReplacesOneDayOfDailySales(t *testing.T) {
	metastore := bench.StartMetastore(t)
	j := newJob(t, bench.Example(t, "daily-sales"))
	j.script, j.source = true, bench.NewTablePath(t)
	j.Env = j.Env.With(bench.Env{
		"SOURCE_PATH": j.source, "HIVE_METASTORE_URIS": metastore.URI,
		"SPARK_SUBMIT_ARGS": bench.SparkArgs("spark.sql.catalogImplementation=hive"),
	})
	order := func(id, user, day string, amount, status int) {
		require.NoError(t, j.spark.WriteTable(j.source, bench.Options{
			"hoodie.table.name": "order_detail", "hoodie.datasource.write.recordkey.field": "order_id",
		}, fmt.Sprintf(`SELECT '%s' order_id, '%s' user_id, 'p' product_id, CAST(%d AS decimal(18,2)) amount, %d status,
			current_timestamp() create_time, '%s' dt`, id, user, amount, status, day)))
	}
	run := func(day string) {
		j.Env["RUN_DATE"] = day
		j.run()
	}
	const columns = "dt, user_id, total_amount, order_cnt"

	order("a", "ann", "2026-01-01", 10, 1)
	order("b", "bob", "2026-01-01", 20, 1)
	order("c", "ann", "2026-01-02", 5, 1)
	run("2026-01-01")
	run("2026-01-02")
	j.holds(columns, "2026-01-01 ann 10.00 1", "2026-01-01 bob 20.00 1", "2026-01-02 ann 5.00 1")

	order("b", "ann", "2026-01-01", 21, 1)
	order("c", "ann", "2026-01-02", 6, 1)
	run("2026-01-01")
	want := []string{"2026-01-01 ann 31.00 2", "2026-01-02 ann 5.00 1"}
	j.holds(columns, want...)

	reader := bench.StartSpark(t, bench.Hudi12, metastore.SparkConf()...)
	rows, err := reader.SQL("SELECT " + columns + " FROM dws.daily_sales")
	require.NoError(t, err)
	assert.Equal(t, want, lines(rows))
	bench.RunQueries(t, reader, j.file("sql/queries.sql"), j.table)
}

// A session that has written before hides this fault of Hudi 1.2.0, so the run that compacts gets a JVM of its own.
func TestANewJVMCompactsTheMetadataTableAndGoesOn(t *testing.T) {
	j := newJob(t, accounts, "properties={hoodie.metadata.compact.max.delta.commits: 1}")
	compactions := func() int {
		return strings.Count(" "+strings.Join(bench.CompletedActions(t, filepath.Join(j.table, ".hoodie", "metadata")), " "), " commit")
	}
	j.write(accountRows("1, 'eu', 10, 'I', 1"))
	before := compactions()

	j.script = true
	j.write(accountRows("1, 'eu', 11, 'U', 2"))
	assert.Equal(t, before+1, compactions())
	j.holds("id, amount", "1 11")
}
