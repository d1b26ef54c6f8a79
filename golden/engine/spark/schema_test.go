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

const invoicesSchema = `{"type": "record", "name": "Invoice", "fields": [
  {"name": "id", "type": "long"},
  {"name": "version", "type": "long"},
  {"name": "total", "type": {"type": "bytes", "logicalType": "decimal", "precision": 30, "scale": 6}},
  {"name": "issued", "type": {"type": "long", "logicalType": "timestamp-micros"}},
  {"name": "printed", "type": ["null", {"type": "long", "logicalType": "local-timestamp-micros"}]},
  {"name": "due", "type": [{"type": "int", "logicalType": "date"}, "null"]},
  {"name": "tags", "type": {"type": "array", "items": ["null", "string"]}},
  {"name": "taxes", "type": {"type": "map", "values": {"type": "bytes", "logicalType": "decimal", "precision": 5, "scale": 2}}},
  {"name": "payer", "type": ["null", {"type": "record", "name": "Party", "fields": [
    {"name": "name", "type": "string", "doc": "As on the card's face"}, {"name": "since", "type": {"type": "long", "logicalType": "timestamp-millis"}}]}]},
  {"name": "others", "type": {"type": "array", "items": "Party"}},
  {"name": "marks", "type": {"type": "array", "items": {"type": "record", "name": "Mark", "fields": [{"name": "n", "type": "int"}]}}}]}`

const invoices = `
stage: prototype
engine: spark
source: {kind: files, format: json}
ingest: {mode: scheduled, every: 1h, style: code}
records: {mutable: true, key: [id], ordering: [version]}
operations: {other_writers: []}
`

// invoiceRows are values that a wrong type would round, shift or lose.
const invoiceRows = `SELECT id, 1L version, 123456789012345678901234.123456BD total, timestamp '2026-03-01 23:59:59.123456+05:30' issued,
  timestamp_ntz '2026-03-01 00:00:00.000001' printed, date '1969-12-31' due, array('a', NULL, 'ü') tags, map('vat', 119.25BD) taxes,
  IF(id = 2, NULL, party) payer, array(party, party) others, array(named_struct('n', 1)) marks
  FROM (SELECT id, named_struct('name', 'Zoë', 'since', timestamp '2001-02-03 04:05:06.789Z') party FROM range(1, 3))`

// TestRowsOfASchemaComeBackEqual reads JSON, so that the table's types can only come from the schema.
func TestRowsOfASchemaComeBackEqual(t *testing.T) {
	spark, dir := bench.Spark(t, bench.Hudi12), t.TempDir()
	avsc := filepath.Join(dir, "invoice.avsc")
	require.NoError(t, os.WriteFile(avsc, []byte(invoicesSchema), 0o644))
	parquet, err := spark.WriteFile(dir, "parquet", nil, invoiceRows)
	require.NoError(t, err)
	want, err := spark.SQL(invoiceRows)
	require.NoError(t, err)

	const columns = "id, version, total, issued, printed, due, tags, taxes, payer, others, marks"
	types := "SELECT DISTINCT typeof(struct(" + columns + ")) FROM "
	wantTypes, err := spark.SQL(types + "(" + invoiceRows + ")")
	require.NoError(t, err)
	for name, flags := range map[string][]string{"avro": {"--schema", avsc}, "parquet": {"--schema", parquet, "--set", override("table_type", "MERGE_ON_READ")}} {
		t.Run(name, func(t *testing.T) {
			j := &job{Pipeline: bench.Generate(t, "invoices_"+name, invoices, flags...), t: t, spark: spark, table: bench.NewTablePath(t), source: t.TempDir()}
			j.Env = bench.Env{"TABLE_PATH": j.table, "SOURCE_PATH": j.source, "CHECKPOINT_PATH": filepath.Join(t.TempDir(), "checkpoint")}
			j.takeListLayout()
			micros := bench.Options{"timestampFormat": "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX", "timestampNTZFormat": "yyyy-MM-dd'T'HH:mm:ss.SSSSSS"}
			// The second write updates one row, so that Hudi also reads and merges what it stored.
			for _, rows := range []string{invoiceRows, strings.Replace(invoiceRows, "range(1, 3)", "range(2, 3)", 1)} {
				_, err := spark.WriteFile(j.source, "json", micros, rows)
				require.NoError(t, err)
				j.run()
			}
			j.holds(columns, lines(want)...)
			assert.Equal(t, lines(wantTypes), j.read(nil, types+"t"))
		})
	}
}

// takeListLayout gives the shared session, until the test ends, the setting that bin/submit.sh starts a session with.
func (j *job) takeListLayout() {
	const key = "parquet.avro.write-old-list-structure"
	require.Contains(j.t, j.file("bin/submit.sh"), "spark.hadoop."+key+"=false")
	file := filepath.Join(j.t.TempDir(), "layout.py")
	call := func(method string) {
		code := "from pyspark.sql import SparkSession\nSparkSession.builder.getOrCreate()._jsc.hadoopConfiguration()." + method
		require.NoError(j.t, os.WriteFile(file, []byte(code), 0o644))
		_, err := j.spark.Run(bench.Job{File: file})
		require.NoError(j.t, err)
	}
	call("set('" + key + "', 'false')")
	j.t.Cleanup(func() { call("unset('" + key + "')") })
}

func TestArraysInTheOldLayoutAreUpdated(t *testing.T) {
	row := func(id, version int, element string) string {
		return fmt.Sprintf("SELECT %dL id, 'eu' region, 'I' op, %dL version, array(%s) tags, array(named_struct('a', 1, 'b', 2)) pairs, map('k', array(1)) lists", id, version, element)
	}
	for name, sets := range map[string][]string{"copy-on-write": nil, "merge-on-read": {mergeOnRead}} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t, accounts, append(sets, `columns="id bigint not null, region string, op string, version bigint not null, `+
				`tags array<string>, pairs array<struct<a:int,b:int>>, lists map<string,array<int>>"`)...)
			j.write(row(1, 1, "'old'") + " UNION ALL " + row(2, 1, "'old'"))
			j.takeListLayout()
			j.write(row(1, 2, "'new', NULL"))
			j.holds("id, tags, pairs, lists", "1 [new, null] [{1, 2}] {k -> [1]}", "2 [old] [{1, 2}] {k -> [1]}")
		})
	}
}

func TestSQLPartitionsInAnotherOrderThanTheColumns(t *testing.T) {
	j := newJob(t, accounts, "ingest.style=sql", "partition.by=[{column: amount, values: 5}, {column: region, values: 5}]")
	j.write(accountRows("1, 'eu', 10, 'I', 1"))
	j.holds("id, region, amount, _hoodie_partition_path", "1 eu 10 amount=10/region=eu")
}
