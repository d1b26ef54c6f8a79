//go:build flink

package flink

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// lake is a rig with Hudi's connector, and a Spark that reads what it wrote.
type lake struct {
	rig
	metastore *bench.Metastore
	spark     *bench.Probe
}

func TestPipelinesOnHudi(t *testing.T) {
	l := lake{rig: rig{
		dir: t.TempDir(),
		// From lib the connector is loaded once, and not for each job.
		flink: bench.StartFlink(t, slices.Concat(bench.GivenHudiJars(t), bench.FlinkKafkaJars(t), bench.Jars{bench.FlinkPlanner(t)})...),
		kafka: bench.StartKafka(t),
		jars:  bench.Jars{"provided"},
	}, metastore: bench.StartMetastore(t)}
	l.spark = bench.StartSpark(t, bench.Hudi12, l.metastore.SparkConf()...)

	inParallel(t, map[string]func(*testing.T){
		"append": l.appends, "restart": l.upsertsAcrossRestart, "partial": l.partialUpdates,
		"old-version": l.softDeletesForOldReaders, "upstream": l.upstreamTable,
		"overlap": l.jobsDoNotOverlap, "latest": l.startsAtTheEnd,
		"odd-partition": l.stopsAtAnOddPartitionValue, "empty-partition": l.stopsAtAnEmptyPartitionValue,
	})
}

// submit starts a stream that ends with the test, and gives its job's id.
func (l lake) submit(t *testing.T, p *bench.Pipeline, args ...string) string {
	t.Helper()
	return l.submitIn(t, p, nil, args...)
}

func (l lake) submitIn(t *testing.T, p *bench.Pipeline, env bench.Env, args ...string) string {
	t.Helper()
	output := p.Submit(t, env, args...)
	match := regexp.MustCompile(`as the job (\w+)`).FindStringSubmatch(output)
	require.NotNil(t, match, output)
	id := match[1]
	t.Cleanup(func() {
		if slices.ContainsFunc(l.flink.Jobs(t), func(j bench.FlinkJob) bool { return j.ID == id && j.State != "FINISHED" }) {
			l.flink.Cancel(t, id)
		}
	})
	return id
}

func (l lake) read(t *testing.T, p *bench.Pipeline, query string) bench.Rows {
	t.Helper()
	rows, err := l.spark.ReadTable(p.Env["TABLE_PATH"], nil, query)
	require.NoError(t, err)
	return rows
}

func jobName(p *bench.Pipeline) string { return "default." + filepath.Base(p.Dir) }

// await waits until the timeline holds a completed action of a kind.
func (l lake) await(t *testing.T, p *bench.Pipeline, action string) {
	t.Helper()
	l.flink.Until(t, jobName(p), action, func() bool { return slices.Contains(bench.CompletedActions(t, p.Env["TABLE_PATH"]), action) })
}

// expect reads the table after each commit, which a stream makes even when it is idle, until it holds the rows.
func (l lake) expect(t *testing.T, p *bench.Pipeline, query string, want bench.Rows) {
	t.Helper()
	actions := func() int { return len(bench.CompletedActions(t, p.Env["TABLE_PATH"])) }
	var got bench.Rows
	for tries := 0; tries < 5 && !assert.ObjectsAreEqual(want, got); tries++ {
		before := actions()
		l.flink.Until(t, jobName(p), "a commit", func() bool { return actions() > before })
		got = l.read(t, p, query)
	}
	require.Equal(t, want, got)
}

func (l lake) appends(t *testing.T) {
	p := l.generate(t, "views", `
source: {kind: kafka, format: json}
columns: [{name: url, type: string}, {name: site, type: string}, {name: seen, type: timestamp}]
records: {mutable: false}
reads: {engines: [spark, hive], oldest_hudi: "1.2", filters: [url]}
partition: {by: [{column: seen, grain: day}, {column: site, values: 2}], odd_values: write}
`, "--set", "operations.small_files=background")
	p.Env = p.Env.With(bench.Env{"HIVE_METASTORE_URIS": l.metastore.URI, "CATALOG_DATABASE": "staging"})
	const view = `{"url": "/a", "site": "x/y", "seen": "2030-01-31T23:30:00.123456-01:00", "added_upstream": 1}`
	l.kafka.ProduceText(t, "views", view)
	l.submit(t, p)
	l.expect(t, p, "SELECT count(*) FROM t", bench.Rows{{"1"}})
	l.kafka.ProduceText(t, "views", view)
	l.await(t, p, "replacecommit")

	row := []string{"/a", "x/y", "2030-02-01 00:30:00.123456", "timestamp", "2030-02-01"}
	const columns = "SELECT url, site, seen, typeof(seen), seen_day FROM "
	l.expect(t, p, columns+"t WHERE seen_day = '2030-02-01'", bench.Rows{row, row})
	p.RequireHealthy(t, p.Env["TABLE_PATH"])
	byName, err := l.spark.SQL(columns + "staging.views")
	require.NoError(t, err)
	assert.Equal(t, bench.Rows{row, row}, byName)
}

func (l lake) upsertsAcrossRestart(t *testing.T) {
	p := l.generate(t, "orders", `
source: {kind: kafka, format: json}
columns: [{name: id, type: bigint, nullable: false}, {name: status, type: string, nullable: false}, {name: due, type: date}, {name: op, type: string}, {name: version, type: bigint, nullable: false}]
records: {mutable: true, key: id, ordering: version, deletes: hard, delete_when: {column: op, equals: d}}
partition: {by: [{column: due, grain: day}], stable: false}
`, "--set", "operations.other_writers=[{name: backfill, does: upsert}]", "--set", "operations.locks=zookeeper")
	p.Env["ZOOKEEPER_URL"] = bench.StartZooKeeper(t).Address
	const query = "SELECT id, status, due_day FROM t ORDER BY id"
	change := func(op string, version int, row string) string {
		return fmt.Sprintf(`{%s, "op": %q, "version": %d}`, row, op, version)
	}

	l.kafka.ProduceText(t, "orders",
		change("r", 10, `"id": 1, "status": "new", "due": "1970-01-02"`), change("r", 11, `"id": 2, "status": "new", "due": "1970-01-02"`),
		change("r", 12, `"id": 3, "status": "new", "due": "1970-01-02"`), change("r", 13, `"id": 4, "status": "new", "due": "1970-01-02"`))
	job := l.submit(t, p)
	l.expect(t, p, "SELECT count(*) FROM t", bench.Rows{{"4"}})
	saved := t.TempDir()
	l.flink.CLI(t, "stop", "--savepointPath", "file://"+saved, job)
	savepoints, err := filepath.Glob(filepath.Join(saved, "*"))
	require.NoError(t, err)
	require.Len(t, savepoints, 1)

	other := bench.ReadProperties(t, p.Path("conf/all-writers.properties"))
	other["hoodie.write.lock.zookeeper.url"] = p.Env["ZOOKEEPER_URL"]
	require.NoError(t, l.spark.WriteTable(p.Env["TABLE_PATH"], other, `SELECT 5L AS id, 'backfilled' AS status, DATE '1970-01-02' AS due,
		'c' AS op, 14L AS version, '1970-01-02' AS due_day`))

	undecided := p.Start(t, "bin/submit.sh", nil)
	require.Error(t, undecided.Wait())
	assert.Contains(t, undecided.Output(), "has commits")

	l.kafka.ProduceText(t, "orders",
		change("u", 20, `"id": 1, "status": "paid", "due": "1970-01-02"`),
		change("d", 21, `"id": 2`),
		change("u", 5, `"id": 3, "status": "late", "due": "1970-01-02"`),
		change("u", 22, `"id": 4, "status": "moved", "due": "1970-01-03"`),
		change("u", 23, `"id": 5, "status": "moved", "due": "1970-01-03"`))
	l.submit(t, p, "--restore", savepoints[0])
	want := bench.Rows{{"1", "paid", "1970-01-02"}, {"3", "new", "1970-01-02"}, {"4", "moved", "1970-01-03"}, {"5", "moved", "1970-01-03"}}
	l.expect(t, p, query, want)
	l.await(t, p, "commit") // a compaction
	assert.Equal(t, want, l.read(t, p, query))
}

func (l lake) partialUpdates(t *testing.T) {
	p := l.generate(t, "people", `
source: {kind: kafka, format: json}
columns:
  - {name: id, type: smallint}
  - {name: at, type: timestamp}
  - {name: name, type: string, nullable: false}
  - {name: wakes, type: timestamp_ntz}
  - {name: gone, type: boolean}
records: {mutable: true, key: id, ordering: at, key_set: bounded, partial: true, deletes: hard, delete_when: {column: gone, equals: "true"}}
`)
	l.kafka.ProduceText(t, "people",
		`{"id": 1, "at": "2030-01-01T00:00:01Z", "name": "Ada"}`, `{"id": 2, "at": "2030-01-01T00:00:01Z", "name": "Bo"}`,
		`{"id": 3, "at": "2030-01-01T00:00:01Z", "name": "Cy"}`)
	l.submit(t, p)
	l.expect(t, p, "SELECT count(*) FROM t", bench.Rows{{"3"}})
	l.kafka.ProduceText(t, "people",
		`{"id": 3, "at": "2030-01-01T00:00:00Z", "gone": true}`,
		`{"id": 2, "at": "2030-01-01T00:00:02Z", "gone": true}`,
		`{"id": 1, "at": "2030-01-01T00:00:02Z", "wakes": "2030-01-01T07:00:00"}`)
	const query = "SELECT id, name, wakes, typeof(wakes) FROM t ORDER BY id"
	want := bench.Rows{{"1", "Ada", "2030-01-01 07:00:00", "timestamp_ntz"}, {"3", "Cy", bench.Null, "timestamp_ntz"}}
	l.expect(t, p, query, want)
	l.await(t, p, "commit") // a compaction
	assert.Equal(t, want, l.read(t, p, query))
	p.RequireHealthy(t, p.Env["TABLE_PATH"])
}

func (l lake) softDeletesForOldReaders(t *testing.T) {
	p := l.generate(t, "accounts", `
source: {kind: kafka, format: json, start: earliest}
columns: [{name: id, type: int}, {name: name, type: string}, {name: gone, type: string}]
records: {mutable: true, key: id, ordering: [], deletes: soft, delete_when: {column: gone, equals: "true"}}
reads: {oldest_hudi: "0.15", patterns: [changes]}
overrides: {index: {value: BUCKET, reason: Flink has no record index at this version}}
`)
	l.kafka.ProduceText(t, "accounts", `{"id": 1, "name": "Ada", "gone": "false"}`)
	p.Submit(t, nil, "--once")
	l.kafka.ProduceText(t, "accounts", `{"id": 1, "name": "Ada", "gone": "true"}`)
	p.Submit(t, nil, "--once", "--fresh")

	assert.Equal(t, bench.Rows{{"1", "true"}}, l.read(t, p, "SELECT id, gone FROM t"))
	assert.Equal(t, "6", bench.TableProperties(t, p.Env["TABLE_PATH"])["hoodie.table.version"])
	changes, err := l.spark.SQL("SELECT op FROM hudi_table_changes('" + p.Env["TABLE_PATH"] + "', 'cdc', 'earliest') ORDER BY ts_ms")
	require.NoError(t, err)
	assert.Equal(t, bench.Rows{{"i"}, {"u"}}, changes)
}

// upstreamTable takes Parquet files into one table, which a second pipeline follows.
func (l lake) upstreamTable(t *testing.T) {
	const shape = `
columns: [{name: id, type: int}, {name: at, type: timestamp}]
records: {mutable: false}
`
	first := l.generate(t, "landed", "source: {kind: files, format: parquet}\npartition: {by: [{column: dt, grain: day, from: arrival}]}"+shape)
	first.Env["SOURCE_PATH"] = t.TempDir()
	land := func(id string) {
		_, err := l.spark.WriteFile(first.Env["SOURCE_PATH"], "parquet", nil, "SELECT "+id+" AS id, TIMESTAMP '2030-01-31 08:00:00.123456' AS at")
		require.NoError(t, err)
	}
	land("1")
	l.submit(t, first)
	l.await(t, first, "commit")

	second := l.generate(t, "copied", "source: {kind: hudi}"+shape)
	second.Env["SOURCE_PATH"] = first.Env["TABLE_PATH"]
	l.submit(t, second)
	l.expect(t, second, "SELECT id FROM t", bench.Rows{{"1"}})
	land("2")
	const at = "2030-01-31 08:00:00.123456"
	l.expect(t, second, "SELECT id, at FROM t ORDER BY id", bench.Rows{{"1", at}, {"2", at}})
}
