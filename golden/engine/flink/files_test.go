//go:build engine

package flink

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// writeToFiles puts JSON files in the place of the pipeline's Hudi table, with its partition columns among the rest.
func writeToFiles(t *testing.T, p *bench.Pipeline) {
	t.Helper()
	sql, err := os.ReadFile(p.Path("job/pipeline.sql"))
	require.NoError(t, err)
	sink := regexp.MustCompile(`(PARTITIONED BY \(.*\) )?WITH \(\s+'connector' = 'hudi'`)
	require.Regexp(t, sink, string(sql))
	require.NoError(t, os.WriteFile(p.Path("job/pipeline.sql"), sink.ReplaceAll(sql, []byte("WITH ('connector' = 'filesystem'")), 0o644))
	require.NoError(t, os.WriteFile(p.Path("conf/hudi.properties"), []byte("format=json\njson.encode.ignore-null-fields=true\n"), 0o644))
}

// runToFiles runs the pipeline over what its source holds, and gives the rows.
func runToFiles(t *testing.T, p *bench.Pipeline, env bench.Env) []string {
	t.Helper()
	writeToFiles(t, p)
	p.Submit(t, env, "--once")
	files, err := filepath.Glob(filepath.Join(p.Env["TABLE_PATH"], "part-*"))
	require.NoError(t, err)
	var rows []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		rows = append(rows, strings.Split(strings.TrimSpace(string(text)), "\n")...)
	}
	return rows
}

func TestJobsWithAnotherSink(t *testing.T) {
	r := rig{dir: t.TempDir(), flink: bench.StartFlink(t, bench.FlinkProtobufJars(t)...), kafka: bench.StartKafka(t)}
	r.jars = slices.Concat(bench.FlinkKafkaJars(t), bench.FlinkAvroJars(t))
	inParallel(t, map[string]func(*testing.T){
		"json": r.json, "debezium": r.debezium, "avro": r.avro, "protobuf": r.protobuf, "null-ordering": r.nullOrdering, "metrics": r.metrics,
		"expired": r.expired, "idle": r.idle,
	})
}

func (r rig) json(t *testing.T) {
	p := r.generate(t, "views", `
source:
  kind: kafka
  format: json
  transform: "WITH kept AS (SELECT * FROM <SRC> WHERE id > 0) -- it's not 0;\nSELECT\tseen, id, 'é;\t''\\' AS note, gone FROM kept"
columns: [{name: id, type: int}, {name: seen, type: timestamp}, {name: gone, type: string}]
table:
  columns: [{name: id, type: bigint}, {name: note, type: string}, {name: seen, type: timestamp}, {name: gone, type: string}]
records: {mutable: true, key: id, ordering: [], partial: true, deletes: hard, delete_when: {column: gone, equals: "it's ${HOME}\\"}}
partition: {by: [{column: hour, grain: hour, from: seen}], stable: true}
`)
	r.kafka.ProduceText(t, "views",
		`{"id": 0}`,
		`{"id": 1, "seen": "2030-01-31T23:30:00.123456Z", "added_upstream": 1}`,
		`{"id": 2, "seen": "2030-01-31T23:30:00-00:45"}`,
		`{"id": 3, "seen": "2030-02-01 05:00:00+05:30"}`,
		`{"id": 4, "gone": "it's ${HOME}\\"}`)
	const note = `"note":"é;\t'\\"`
	assert.Equal(t, []string{
		`{"id":1,` + note + `,"seen":"2030-01-31 23:30:00.123456","hour":"2030-01-31-23","_hoodie_is_deleted":false}`,
		`{"id":2,` + note + `,"seen":"2030-02-01 00:15:00","hour":"2030-02-01-00","_hoodie_is_deleted":false}`,
		`{"id":3,` + note + `,"seen":"2030-01-31 23:30:00","hour":"2030-01-31-23","_hoodie_is_deleted":false}`,
		`{"id":4,` + note + `,"gone":"it's ${HOME}\\","_hoodie_is_deleted":true}`,
	}, runToFiles(t, p, bench.Env{"TZ": "Asia/Tokyo", "LANG": "C"}))
}

// debezium keeps the SQL for a mirror running in CI. golden/engine/mirror feeds it from real databases.
func (r rig) debezium(t *testing.T) {
	p := r.generate(t, "orders", `
source: {kind: kafka, format: json, envelope: debezium-postgres}
columns: [{name: id, type: bigint}, {name: cost, type: "decimal(10,2)"}, {name: due, type: date, nullable: false}, {name: at, type: timestamp}]
records: {mutable: true, key: id}
partition: {by: [{column: due, grain: day}], stable: true}
`)
	change := func(op string, lsn int, image, row string) string {
		return fmt.Sprintf(`{"schema": {"fields": [{"fields": [{"field": "id"}, {"field": "cost"}, {"field": "due"}, {"field": "at"}]}]},
			"payload": {%q: {%s}, "op": %q, "ts_us": %[4]d00, "source": {"ts_ms": 1000, "lsn": %[4]d}, "hudigen": "1"}}`, image, row, op, lsn)
	}
	inserted := change("c", 2, "after", `"id": 2, "due": -1, "at": "2024-01-01T00:00:00.000456Z"`)
	r.kafka.ProduceText(t, "orders", change("r", 1, "after", `"id": 1, "cost": "12.50", "due": 19723, "at": 45820800000001`),
		inserted, change("d", 3, "before", `"id": 2`), inserted)
	r.kafka.Produce(t, "orders", bench.Message{Key: []byte("tombstone")})
	feed := func(op, lsn, order string) string {
		return `"_change_operation_type":"` + op + `","_event_origin_ts_ms":1000,"_event_lsn":` + lsn + `,"_event_order":` + order
	}
	assert.Equal(t, []string{
		`{"id":1,"cost":12.5,"due":"2024-01-01","at":"1971-06-15 08:00:00.000001",` + feed("r", "0", "100") + `,"due_day":"2024-01-01"}`,
		`{"id":2,"due":"1969-12-31","at":"2024-01-01 00:00:00.000456",` + feed("c", "2", "200") + `,"due_day":"1969-12-31"}`,
		`{"id":2,` + feed("d", "3", "300") + `}`,
	}, runToFiles(t, p, nil))
}

func (r rig) avro(t *testing.T) {
	p := r.generate(t, "births", `
source: {kind: kafka, format: avro}
columns: [{name: id, type: bigint, nullable: false}, {name: born, type: timestamp}]
records: {mutable: false}
`)
	// Avro writes a long, and a union's branch, as Go's varints.
	encode := func(longs ...int64) (m bench.Message) {
		for _, n := range longs {
			m.Value = binary.AppendVarint(m.Value, n)
		}
		return m
	}
	const absent, present = 0, 1
	r.kafka.Produce(t, "births", encode(1, present, -1_000_001), encode(2, absent))
	assert.Equal(t, []string{`{"id":1,"born":"1969-12-31 23:59:58.999999"}`, `{"id":2}`}, runToFiles(t, p, nil))
}

func (r rig) protobuf(t *testing.T) {
	// The message class is one of those in Protobuf's own jar.
	p := r.generate(t, "values", `
source: {kind: kafka, format: protobuf, class: com.google.protobuf.EnumValue}
columns: [{name: name, type: string}, {name: number, type: int}]
records: {mutable: false}
`)
	r.kafka.Produce(t, "values", bench.Message{Value: []byte("\x0a\x03Ada\x10\x07")})
	assert.Equal(t, []string{`{"name":"Ada","number":7}`}, runToFiles(t, p, nil))
}

// expired has a first job's messages expire while the broker holds its fetch back.
func (r rig) expired(t *testing.T) {
	p := r.generate(t, "slow", "source: {kind: kafka, format: json}\ncolumns: [{name: id, type: int}]\nrecords: {mutable: false}")
	writeToFiles(t, p)
	r.kafka.ProduceText(t, "slow", `{"id": 1}`, `{"id": 2}`)
	extra := filepath.Join(t.TempDir(), "extra.properties")
	require.NoError(t, os.WriteFile(extra, []byte("fetch.min.bytes=1000000\nfetch.max.wait.ms=5000\n"), 0o600))

	job := p.Start(t, "bin/submit.sh", bench.Env{"EXTRA_PROPERTIES_FILE": extra}, "--once")
	job.Until(t, "the cluster has the job", func() bool {
		return slices.ContainsFunc(r.flink.Jobs(t), func(j bench.FlinkJob) bool { return j.Name == "default.slow" })
	})
	r.kafka.Expire(t, "slow", bench.Message{})
	require.Error(t, job.Wait())
	assert.Contains(t, job.Output(), "OffsetOutOfRangeException")
}

// idle restores a job that has read nothing, in a group without offsets, as Kafka leaves one after a week.
func (r rig) idle(t *testing.T) {
	p := r.generate(t, "idle", "source: {kind: kafka, format: json}\ncolumns: [{name: id, type: int}]\nrecords: {mutable: false}")
	writeToFiles(t, p)
	saved, submitted := t.TempDir(), regexp.MustCompile(`the job (\w{32})`)
	stop := func(job string) {
		require.Eventually(t, func() bool {
			return slices.ContainsFunc(r.flink.Jobs(t), func(j bench.FlinkJob) bool { return j.ID == job && j.State == "RUNNING" })
		}, time.Minute, time.Second)
		time.Sleep(5 * time.Second) // for the source to take its partition
		r.flink.CLI(t, "stop", "--savepointPath", "file://"+saved, job)
	}
	stop(submitted.FindStringSubmatch(p.Submit(t, nil))[1])
	savepoints, err := filepath.Glob(filepath.Join(saved, "*"))
	require.NoError(t, err)
	require.Len(t, savepoints, 1)

	extra := filepath.Join(t.TempDir(), "extra.properties")
	require.NoError(t, os.WriteFile(extra, []byte("group.id=forgotten\n"), 0o600))
	stop(submitted.FindStringSubmatch(p.Submit(t, bench.Env{"EXTRA_PROPERTIES_FILE": extra}, "--restore", savepoints[0]))[1])
}

func (r rig) nullOrdering(t *testing.T) {
	p := r.generate(t, "people", `
source: {kind: kafka, format: json}
columns: [{name: id, type: int}, {name: version, type: int, nullable: false}]
records: {mutable: true, key: id, ordering: version}
`)
	writeToFiles(t, p)
	r.kafka.ProduceText(t, "people", `{"id": 1}`)
	const secret = "open-sesame"
	extra := filepath.Join(t.TempDir(), "extra.properties")
	require.NoError(t, os.WriteFile(extra, []byte(`ssl.key.password=it's; "`+secret+`";`+"\n"), 0o600))

	job := p.Start(t, "bin/submit.sh", bench.Env{"EXTRA_PROPERTIES_FILE": extra}, "--once")
	require.Error(t, job.Wait())
	assert.Contains(t, job.Output(), "Column 'version' is NOT NULL")
	assert.NotContains(t, job.Output(), secret)

	// The client's history would go to its user's home, which is FLINK_HOME here.
	for _, pattern := range []string{".*history*", "log/*"} {
		files, err := filepath.Glob(filepath.Join(p.Env["FLINK_HOME"], pattern))
		require.NoError(t, err)
		for _, file := range files {
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			assert.False(t, strings.Contains(string(text), secret), "%s holds the secret", file)
		}
	}
}

func (r rig) metrics(t *testing.T) {
	p := r.generate(t, "watched", `
source: {kind: kafka, format: json}
columns: [{name: id, type: int}]
records: {mutable: false}
`, "--set", "operations.metrics=prometheus")
	writeToFiles(t, p)
	p.Submit(t, nil)
	r.flink.Until(t, "default.watched", "the alerts' metrics are exported", func() bool { return len(p.Unexported(t, r.flink.Metrics())) == 0 })
}
