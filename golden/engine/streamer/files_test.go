//go:build streamer

package streamer

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hamba/avro/v2/ocf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestCustomersFromParquetFiles(t *testing.T) {
	p := generate(t, "customers", bench.Example(t, "customers"), local, noCatalog, "ingest.style=config", "reads.patterns=[lookup, changes]")
	const columns = "customer_id, email, country, op, updated_at"
	p.land(values(columns, "'a', 'a5', 'fr', 'I', timestamp_seconds(5)", "'b', 'b5', 'fr', 'I', timestamp_seconds(5)", "'c', 'c5', 'fr', 'I', timestamp_seconds(5)"))
	p.run()
	p.land(values(columns+", tier", "'a', 'a7', 'fr', 'U', timestamp_seconds(7), 'gold'", "'a', 'a6', 'fr', 'U', timestamp_seconds(6), NULL",
		"'b', 'late', 'fr', 'U', timestamp_seconds(4), NULL", "'c', NULL, NULL, 'D', timestamp_seconds(6), NULL"))
	p.run()
	p.holds("customer_id, email, tier", "a a7 gold", "b b5 NULL")
	changes := p.read(bench.Options{
		"hoodie.datasource.query.type": "incremental", "hoodie.datasource.query.incremental.format": "cdc",
		"hoodie.datasource.read.begin.instanttime": "0",
	}, "SELECT op, get_json_object(before, '$.email'), get_json_object(after, '$.email') FROM t WHERE op != 'i'")
	assert.Subset(t, changes, []string{"d c5 NULL", "u a5 a7"})

	p.land(values(columns, "'a', 'a8', 'fr', 'U', timestamp(NULL)"))
	p.refuses(p.Start(t, "bin/submit.sh", nil), "The ordering column updated_at is null")
}

func TestStudentsFromJSONFilesInADirectoryWithASpace(t *testing.T) {
	p := generate(t, "students", bench.Example(t, "students"), "ingest.style=config")
	moved := filepath.Join(t.TempDir(), "our pipelines")
	require.NoError(t, os.Rename(p.Dir, moved))
	p.Dir = moved

	p.landText("1.json", `{"student_id": 1, "name": "Ada", "created": "May", "updated_ts": 5}`, `{"student_id": 2, "created": "May", "updated_ts": 5}`)
	p.run()
	p.landText("2.json", `{"student_id": 1, "name": "late", "created": "May", "updated_ts": 4}`,
		`{"student_id": 2, "name": "Grace", "created": "May", "updated_ts": 6, "added_upstream": true}`)
	p.run()
	p.holds("student_id, name", "1 Ada", "2 Grace")
}

func TestANewStreamerCompactsTheMetadataTableAndGoesOn(t *testing.T) {
	p := generate(t, "accounts", accounts, "properties={hoodie.metadata.compact.max.delta.commits: 1}")
	for _, row := range []string{"1L, 10, 1L", "1L, 11, 2L"} {
		p.land(values("id, amount, version", row))
		p.run()
	}
	assert.Contains(t, bench.CompletedActions(t, filepath.Join(p.table, ".hoodie", "metadata")), "commit")
	p.holds("id, amount", "1 11")
}

func TestDMSLoadAndChangesInOneBatchAsORC(t *testing.T) {
	p := generate(t, "accounts", accounts, "source.envelope=dms", "records.ordering=[]", override("file_format", "orc"))
	const change, second = "Op, dms_commit_time, id, amount, version, dms_change_seq", "'2026-03-01 10:00:00.000000'"
	p.land("SELECT '2026-03-01 10:00:00.500000' dms_commit_time, *, '' dms_change_seq FROM (" + values("id, amount, version", "1L, 10, 5L", "2L, 20, 5L", "3L, 30, 5L") + ")")
	p.land(values(change, "'U', "+second+", 1L, 11, 5L, '06'", "'D', "+second+", 2L, 20, 5L, '07'"))
	p.run()
	p.land(values(change, "'U', "+second+", 1L, 9, 5L, '05'", "'D', '2026-03-01 09:00:00.000000', 3L, 30, 5L, '01'", "'I', "+second+", 4L, 40, 5L, '08'"))
	p.run()

	// As conf/readers says, readers of ORC need this too.
	_, err := p.spark().SQL("SET spark.sql.orc.enableVectorizedReader=false")
	require.NoError(t, err)
	p.holds("id, amount, substring_index(_hoodie_file_name, '.', -1)", "1 11 orc", "3 30 orc", "4 40 orc")
	_, err = p.spark().SQL("RESET spark.sql.orc.enableVectorizedReader")
	require.NoError(t, err)
}

func TestPartialUpdatesFromCSVFilesWithAStandaloneCompactor(t *testing.T) {
	p := generate(t, "accounts", accounts, "source.format=csv", mergeOnRead, override("compaction", "standalone"),
		"properties={hoodie.compact.inline.max.delta.commits: '2'}",
		"records.partial=true", "records.deletes=hard", "records.delete_when={column: op, equals: D}",
		`columns=[{name: id, type: bigint, nullable: false}, {name: price, type: "decimal(10,2)"}, {name: note, type: string},
			{name: owner, type: "struct<name:string,shares:array<decimal(20,4)>>"}, {name: op, type: string}, {name: version, type: bigint, nullable: false}]`)
	const header = "id,price,note,owner,op,version"
	p.landText("1.csv", header, `1,12.34,"a ""b"", c","{""name"": ""Ada"", ""shares"": [0.5]}",I,5`, "2,1,,,I,5")
	p.run()
	p.landText("2.csv", header, "1,-56.78,,,U,6", "2,,,,D,6")
	p.run()
	const columns, want = "id, price, note, owner", `1 -56.78 a "b", c {Ada, [0.5000]}`
	p.holds(columns, want)
	p.RequireHealthy(t, p.table)

	require.Equal(t, []string{"compaction"}, bench.PendingActions(t, p.table))
	require.NoError(t, p.Start(t, "bin/compact.sh", nil).Wait())
	p.holdsCompacted(columns, want)

	p.landText("3.csv", "version,price,note,owner,op,id", "7,1,,,U,1")
	p.refuses(p.Start(t, "bin/submit.sh", nil), "CSV header does not conform to the schema")
}

func TestSnapshotsFromAvroFiles(t *testing.T) {
	p := generate(t, "accounts", accounts, "source.format=avro", "source.delivers=snapshot",
		"columns=[{name: id, type: bigint, nullable: false}, {name: seen_at, type: timestamp}]")
	snapshot := func(unit string, ids ...int64) {
		file, err := os.Create(filepath.Join(p.source, unit+".avro"))
		require.NoError(t, err)
		encoder, err := ocf.NewEncoder(`{"type": "record", "name": "`+unit+`", "fields": [{"name": "id", "type": "long"},
			{"name": "seen_at", "type": {"type": "long", "logicalType": "timestamp-`+unit+`"}}]}`, file)
		require.NoError(t, err)
		for _, id := range ids {
			require.NoError(t, encoder.Encode(map[string]any{"id": id, "seen_at": time.Date(2026, 1, int(id), 0, 0, 0, 0, time.UTC)}))
		}
		require.NoError(t, encoder.Close())
		require.NoError(t, file.Close())
		p.run()
	}
	snapshot("micros", 1, 2)
	p.holds("id, seen_at", "1 2026-01-01 00:00:00", "2 2026-01-02 00:00:00")
	snapshot("millis", 2, 3)
	p.run() // with no new file, which must not empty the table
	p.holds("id, seen_at", "2 2026-01-02 00:00:00", "3 2026-01-03 00:00:00")
}
