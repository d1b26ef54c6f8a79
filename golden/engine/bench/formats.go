package bench

import (
	"path/filepath"
	"strings"
	"testing"
)

const otherFormatExport = `
import sys

import pyarrow.parquet
from deltalake import DeltaTable
from pyiceberg.table import StaticTable

kind, table, file = sys.argv[1:]
rows = DeltaTable(table).to_pyarrow_table() if kind == "delta" else StaticTable.from_metadata(table).scan().to_arrow()
pyarrow.parquet.write_table(rows, file)
`

// ReadAs gives columns of a table as deltalake reads it, for "delta", or as pyiceberg does.
func ReadAs(t *testing.T, spark *Probe, format, table, columns string) Rows {
	t.Helper()
	return exported(t, spark, nil, columns, cached(t, "formats/bin/python")[0], "-c", otherFormatExport, format, table)
}

// SQLWithFormats runs spark-sql with Delta, an Iceberg catalog called iceberg and no Hudi, and gives its output.
func SQLWithFormats(t *testing.T, metastore *Metastore, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	conf := SparkArgs(
		"spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions,io.delta.sql.DeltaSparkSessionExtension",
		"spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog", "spark.databricks.delta.snapshotPartitions=1",
		"spark.sql.catalog.iceberg=org.apache.iceberg.spark.SparkCatalog", "spark.sql.catalog.iceberg.type=hive",
		"spark.sql.catalogImplementation=hive", "spark.hadoop.hive.metastore.uris="+metastore.URI,
	)
	options := append(strings.Fields(conf), "--master", "local[1]", "--jars", Jars(cached(t, "spark-formats/*.jar")).String())
	return run(t, command(dir, sparkEnv(t, dir), filepath.Join(SparkHome(t), "bin/spark-sql"), append(options, args...)...))
}
