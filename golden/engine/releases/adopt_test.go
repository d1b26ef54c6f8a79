//go:build engine

package releases

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// handMadeJob is a job as a team would have written it, with its options, its first rows and its path to fill in.
const handMadeJob = `from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
options = {
%s}
rows = spark.sql("%s")
rows.write.format("hudi").options(**options).mode("append").save("%s")
`

// adoptedWorkload is what no configuration shows.
const adoptedWorkload = `
stage: prototype
source: {kind: files, format: parquet}
ingest: {mode: scheduled, every: 1h}
partition: {stable: true}
operations: {other_writers: []}
`

// adoption is a table that a hand-made job makes and a generated pipeline then updates.
type adoption struct {
	name    string
	release bench.Release
	// database starts the table's stored name.
	database string
	// flink stands for the job in what hudigen reads.
	flink string
	// options are the job's, without their common start hoodie.datasource.write.
	options bench.Options
	sets    []string
	// jobAlone keeps the table's hoodie.properties from hudigen.
	jobAlone bool
	// key is row 1's stored key, path is every row's directory, and late is what row 2 holds after an older version of it.
	key, path, late string
}

// adoptedRows selects rows, each written as (id, amount, version).
func adoptedRows(rows ...string) string {
	return "SELECT bigint(col1) id, int(col2) amount, bigint(col3) version, '2026-01-31 08:00:00' seen, 'eu' region, 'web' channel FROM VALUES (" +
		strings.Join(rows, "), (") + ")"
}

func (a adoption) makeTable(t *testing.T, table string) (jobs string) {
	t.Helper()
	options := bench.Options{"recordkey.field": "id", "precombine.field": "version"}
	maps.Copy(options, a.options)
	lines := fmt.Sprintf("    %q: %q,\n", "hoodie.table.name", a.database+"adopted_"+a.name)
	for _, key := range slices.Sorted(maps.Keys(options)) {
		prefix := "hoodie.datasource.write."
		if strings.HasPrefix(key, "hoodie.") {
			prefix = ""
		}
		lines += fmt.Sprintf("    %q: %q,\n", prefix+key, options[key])
	}
	jobs = t.TempDir()
	for name, text := range map[string]string{
		"job.py": fmt.Sprintf(handMadeJob, lines, adoptedRows("1, 10, 5", "2, 20, 5"), table),
		"run.sh": fmt.Sprintf("#!/bin/sh\nspark-submit --packages org.apache.hudi:hudi-spark3.5-bundle_2.12:%s job.py\n", a.release),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(jobs, name), []byte(text), 0o644))
	}
	_, err := bench.Spark(t, a.release).Run(bench.Job{File: filepath.Join(jobs, "job.py")})
	require.NoError(t, err)
	return jobs
}

func (a adoption) run(t *testing.T) {
	spark, table, source := bench.Spark(t, a.release), bench.NewTablePath(t), t.TempDir()
	flags := []string{"--from", a.makeTable(t, table)}
	if a.flink != "" {
		flags[1] = filepath.Join(t.TempDir(), "job.sql")
		require.NoError(t, os.WriteFile(flags[1], fmt.Appendf(nil, a.flink, table), 0o644))
		base, err := filepath.Glob(filepath.Join(table, "*.parquet"))
		require.NoError(t, err)
		require.Empty(t, base, "the rows are in log files alone, as Flink leaves them")
	}
	before := bench.TableProperties(t, table)
	if !a.jobAlone {
		flags = append(flags, "--from", table)
	}
	for _, set := range a.sets {
		flags = append(flags, "--set", set)
	}
	p := bench.Generate(t, "adopted", adoptedWorkload, flags...)
	require.Equal(t, a.release, p.Release(t), "the release is from the bundle's name")

	_, err := spark.WriteFile(source, "parquet", nil, adoptedRows("1, 11, 6", "2, 19, 4", "3, 30, 6"))
	require.NoError(t, err)
	p.Ran(t, bench.InSession)
	_, err = spark.Run(bench.Job{File: p.Path("job/main.py"), Args: []string{"--once"}, Env: bench.Env{
		"TABLE_PATH": table, "SOURCE_PATH": source, "CHECKPOINT_PATH": filepath.Join(t.TempDir(), "checkpoint"),
	}})
	require.NoError(t, err)

	rows, err := spark.ReadTable(table, nil, "SELECT _hoodie_record_key, _hoodie_partition_path, amount FROM t ORDER BY id")
	require.NoError(t, err)
	key := func(id string) string { return strings.Replace(a.key, "1", id, 1) }
	assert.Equal(t, bench.Rows{{key("1"), a.path, "11"}, {key("2"), a.path, a.late}, {key("3"), a.path, "30"}}, rows)
	after := bench.TableProperties(t, table)
	for name, value := range before {
		if !strings.HasPrefix(name, "hoodie.table.metadata.") {
			assert.Equal(t, value, after[name], name)
		}
	}
}

func TestAdoptingHandMadeTables(t *testing.T) {
	const (
		byRegion  = "partition.by=[{column: region, values: 5}]"
		byTwo     = "partition.by=[{column: region, values: 5}, {column: channel, values: 3}]"
		generator = "org.apache.hudi.keygen."
		columns   = "columns=id bigint, amount int, version bigint, seen string, region string, channel string"
	)
	timed := func(class, fields, format string) bench.Options {
		return bench.Options{
			"keygenerator.class": generator + class, "partitionpath.field": fields,
			"hoodie.keygen.timebased.timestamp.type":    "DATE_STRING",
			"hoodie.keygen.timebased.input.dateformat":  "yyyy-MM-dd HH:mm:ss",
			"hoodie.keygen.timebased.output.dateformat": format,
		}
	}
	for _, a := range []adoption{
		{
			name: "plain_paths", release: bench.Hudi12, sets: []string{byRegion}, jobAlone: true, key: "1", path: "eu", late: "20",
			options: bench.Options{"partitionpath.field": "region", "table.type": "MERGE_ON_READ", "hoodie.index.type": "BUCKET", "hoodie.bucket.index.num.buckets": "2"},
		},
		{name: "dotted", database: "web-shop.", release: bench.Hudi12, key: "1", late: "20"},
		{name: "dotted_15", database: "shop.", release: bench.Hudi015, key: "1", late: "19"},
		{name: "dotted_by_sql", database: "shop.", release: bench.Hudi12, key: "1", late: "20", sets: []string{"ingest.style=sql", columns}},
		{
			name: "flinks_logs", release: bench.Hudi12, key: "1", late: "20", sets: []string{"engine=spark", "ingest.style=code", "runtime.hudi=1.2.0", "reads.oldest_hudi=1.1"},
			options: bench.Options{
				"table.type": "MERGE_ON_READ", "hoodie.index.type": "INMEMORY", "hoodie.write.table.version": "6",
				"payload.class": "org.apache.hudi.common.model.DefaultHoodieRecordPayload",
			},
			flink: "CREATE TABLE adopted_flinks_logs (id BIGINT, amount INT, version BIGINT, seen STRING, region STRING, channel STRING, PRIMARY KEY (id) NOT ENFORCED)\n" +
				"WITH ('connector' = 'hudi', 'path' = '%s', 'table.type' = 'MERGE_ON_READ', 'ordering.fields' = 'version');\nINSERT INTO adopted_flinks_logs SELECT * FROM feed;\n",
		},
		{name: "timestamp", release: bench.Hudi12, options: timed("TimestampBasedKeyGenerator", "seen", "yyyy/MM/dd"), key: "1", path: "2026/01/31", late: "20"},
		{
			name: "lone_key_15", release: bench.Hudi015, sets: []string{byTwo}, key: "1", path: "eu/web", late: "19", // its default payload lets the last write win
			options: bench.Options{"partitionpath.field": "region,channel"},
		},
		{
			name: "custom_15", release: bench.Hudi015, key: "1", path: "eu/2026-01-31", late: "19",
			options: timed("CustomKeyGenerator", "region:SIMPLE,seen:TIMESTAMP", "yyyy-MM-dd"), sets: []string{"partition.by=[{column: region, values: 5}, {column: seen, grain: day}]"},
		},
		{
			name: "lone_key_10", release: bench.Hudi102, sets: []string{byTwo}, key: "1", path: "region=eu/channel=web", late: "20",
			options: bench.Options{"partitionpath.field": "region,channel", "hive_style_partitioning": "true", "table.type": "MERGE_ON_READ"},
		},
		{
			name: "complex_by_sql", release: bench.Hudi12, key: "id:1", path: "eu", late: "19",
			options: bench.Options{
				"partitionpath.field": "region", "keygenerator.class": generator + "ComplexKeyGenerator",
				"payload.class": "org.apache.hudi.common.model.OverwriteWithLatestAvroPayload",
			},
			sets: []string{byRegion, "ingest.style=sql", columns},
		},
	} {
		t.Run(a.name, a.run)
	}
}
