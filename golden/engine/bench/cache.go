package bench

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Release is a Hudi release whose Spark bundle is in the cache.
type Release string

// The releases that fetch.sh pins.
const (
	Hudi12  Release = "1.2.0"
	Hudi111 Release = "1.1.1"
	Hudi102 Release = "1.0.2"
	Hudi015 Release = "0.15.0"
)

// Jars is a list of jar files.
type Jars []string

// String joins the jars by commas, as HUDI_JARS, EXTRA_JARS and --jars take them.
func (j Jars) String() string { return strings.Join(j, ",") }

func (j Jars) classPath() string { return strings.Join(j, string(os.PathListSeparator)) }

// cached lists the cache's files that match a pattern, and fails if there are none.
func cached(t *testing.T, pattern string) []string {
	t.Helper()
	base := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache"))
	dir := cmp.Or(os.Getenv("HUDIGEN_TEST_CACHE"), filepath.Join(base, "hudigen-test"))
	files, err := filepath.Glob(filepath.Join(dir, pattern))
	require.NoError(t, err)
	require.NotEmpty(t, files, "%s has no %s: run `make engines`", dir, pattern)
	return files
}

// SparkHome is the Spark installation.
func SparkHome(t *testing.T) string {
	t.Helper()
	return cached(t, "venv/lib/python3*/site-packages/pyspark")[0]
}

// Python is an interpreter that can import pyspark.
func Python(t *testing.T) string {
	t.Helper()
	return cached(t, "venv/bin/python")[0]
}

func sparkClassPath(t *testing.T) string {
	t.Helper()
	return filepath.Join(SparkHome(t), "jars", "*")
}

// HudiJars is a release's Spark bundle.
func HudiJars(t *testing.T, release Release) Jars {
	t.Helper()
	return cached(t, "jars/hudi-spark3.5-bundle_2.12-"+string(release)+".jar")
}

// GivenHudiJars is the streamer or the Flink connector that HUDI_JARS names. The cache has neither.
func GivenHudiJars(t *testing.T) Jars {
	t.Helper()
	given := os.Getenv("HUDI_JARS")
	require.NotEmpty(t, given, "set HUDI_JARS to the Hudi bundles that this test runs on, comma-separated")
	return strings.Split(given, ",")
}

// SourceJars are what Spark needs to read Kafka, Avro, Protobuf, PostgreSQL and MySQL.
func SourceJars(t *testing.T) Jars {
	t.Helper()
	var jars Jars
	for _, pattern := range []string{
		"spark-kafka/*.jar", "jars/spark-avro_*.jar", "jars/spark-protobuf_*.jar", "jars/postgresql-*.jar", "mysql-jdbc/*.jar",
	} {
		jars = append(jars, cached(t, pattern)...)
	}
	return jars
}
