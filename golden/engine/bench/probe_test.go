//go:build engine

package bench

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func query(t *testing.T, spark *Probe, statement string) Rows {
	t.Helper()
	rows, err := spark.SQL(statement)
	require.NoError(t, err)
	return rows
}

func TestProbeRunsSQL(t *testing.T) {
	spark := Spark(t, Hudi12)
	_, err := spark.SQL("SELECT raise_error('the root cause')")
	require.ErrorContains(t, err, "the root cause")
	assert.Equal(t, Rows{{"1", "é\n", Null, "2026-01-31 08:00:00"}},
		query(t, spark, `SELECT 1 a, 'é\n' a, null, timestamp'2026-01-31T08:00:00Z'`))
}

func TestProbeWritesInputFiles(t *testing.T) {
	spark := Spark(t, Hudi12)
	for _, format := range []string{"parquet", "json", "csv", "avro", "orc"} {
		dir := filepath.Join(t.TempDir(), "input")
		for _, value := range []string{"a", "b"} {
			file, err := spark.WriteFile(dir, format, nil, "SELECT '"+value+"' v")
			require.NoError(t, err)
			assert.FileExists(t, file)
		}
		assert.Equal(t, Rows{{"a"}, {"b"}}, query(t, spark, fmt.Sprintf("SELECT * FROM %s.`%s` ORDER BY 1", format, dir)))
	}
}

func TestProbeWritesAndReadsTables(t *testing.T) {
	spark, table := Spark(t, Hudi12), t.TempDir()
	options := Options{
		"hoodie.table.name":                       "people",
		"hoodie.datasource.write.recordkey.field": "id",
		"hoodie.write.table.version":              "6",
		"hoodie.datasource.write.operation":       "upsert",
	}
	for _, name := range []string{"Ada", "Grace"} {
		require.NoError(t, spark.WriteTable(table, options, "SELECT 1 id, '"+name+"' name"))
		rows, err := spark.ReadTable(table, nil, "SELECT name FROM t")
		require.NoError(t, err)
		assert.Equal(t, Rows{{name}}, rows)
	}
	assert.Equal(t, []string{"commit", "commit"}, CompletedActions(t, table))
	assert.Equal(t, "6", TableProperties(t, table)["hoodie.table.version"])

	rows, err := Spark(t, Hudi015).ReadTable(table, nil, "SELECT name FROM t")
	require.NoError(t, err)
	assert.Equal(t, Rows{{"Grace"}}, rows)
}

func TestProbeForgetsAJob(t *testing.T) {
	const entry = `import os, sys, logic
from pyspark.sql import SparkSession
spark = SparkSession.builder.appName("job").config("spark.serializer", "other").getOrCreate()
print(logic.NAME, sys.argv[1], os.environ.get("FIRST"), spark.conf.get("given", None), spark.conf.get("spark.sql.shuffle.partitions"))
spark.conf.set("spark.sql.shuffle.partitions", "7")
spark.range(1).createTempView("source")
sys.exit(int(sys.argv[1]))
`
	job := func(name, status string) Job {
		dir := t.TempDir()
		writeFile(t, filepath.Join(dir, "logic.py"), fmt.Sprintf("NAME = %q", name))
		return Job{File: writeFile(t, filepath.Join(dir, "main.py"), entry), Args: []string{status}}
	}
	spark := Spark(t, Hudi12)

	first := job("first", "3")
	first.Env, first.Conf = Env{"FIRST": "set"}, Options{"given": "yes"}
	printed, err := spark.Run(first)
	require.ErrorContains(t, err, "exited with: 3")
	assert.Equal(t, "first 3 set yes 1\n", printed)

	printed, err = spark.Run(job("second", "0"))
	require.NoError(t, err)
	assert.Equal(t, "second 0 None None 1\n", printed)
}
