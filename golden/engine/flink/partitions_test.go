//go:build flink

package flink

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// The job starts without the check, so its savepoint must suit the one that has it.
func (l lake) stopsAtAnOddPartitionValue(t *testing.T) {
	p := l.generate(t, "visits", `
source: {kind: kafka, format: json}
columns: [{name: id, type: bigint}, {name: site, type: string}]
records: {mutable: false}
reads: {engines: [spark, hive], oldest_hudi: "1.2"}
partition: {by: [{column: site, values: 2}], odd_values: write}
`)
	p.Env["HIVE_METASTORE_URIS"] = l.metastore.URI
	const query = "SELECT id, site FROM t ORDER BY id"
	l.kafka.ProduceText(t, "visits", `{"id": 1, "site": "a"}`)
	job := l.submit(t, p)
	l.expect(t, p, query, bench.Rows{{"1", "a"}})
	saved := t.TempDir()
	l.flink.CLI(t, "stop", "--savepointPath", "file://"+saved, job)
	savepoints, err := filepath.Glob(filepath.Join(saved, "*"))
	require.NoError(t, err)
	require.Len(t, savepoints, 1)

	p.Regen(t, "--set", "partition.odd_values=stop", "--set", "accept.partitions-unchecked=Its only site is a.")
	l.kafka.ProduceText(t, "visits", `{"id": 2, "site": "b c"}`, `{"id": 3}`)
	job = l.submit(t, p, "--restore", savepoints[0])
	want := bench.Rows{{"1", "a"}, {"2", "b c"}, {"3", "NULL"}}
	l.expect(t, p, query, want)

	l.kafka.ProduceText(t, "visits", `{"id": 4, "site": "x\\y"}`)
	l.flink.Until(t, "", "the job to stop", func() bool {
		return strings.Contains(l.flink.Failure(t, job), "A value of site has a sign that a path must escape")
	})
	require.Equal(t, want, l.read(t, p, query))
}

func (l lake) stopsAtAnEmptyPartitionValue(t *testing.T) {
	p := l.generate(t, "shops", `
source: {kind: kafka, format: json}
columns: [{name: id, type: bigint, nullable: false}, {name: site, type: string}, {name: op, type: string}, {name: version, type: bigint, nullable: false}]
records: {mutable: true, key: id, ordering: version, late_by: 0, deletes: hard, delete_when: {column: op, equals: d}}
partition: {by: [{column: site, values: 2}], stable: false}
`)
	l.kafka.ProduceText(t, "shops", `{"id": 1, "site": "a/b", "version": 1}`, `{"id": 2, "site": "c", "version": 1}`, `{"id": 2, "site": "", "op": "d", "version": 2}`)
	job := l.submit(t, p)
	l.expect(t, p, "SELECT id, site FROM t", bench.Rows{{"1", "a/b"}})

	l.kafka.ProduceText(t, "shops", `{"id": 3, "site": "", "version": 1}`)
	l.flink.Until(t, "", "the job to stop", func() bool { return strings.Contains(l.flink.Failure(t, job), "A value of site is empty") })
}
