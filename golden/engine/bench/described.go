package bench

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// showTable asks the metastore itself, since Spark answers from its own copy of the schema.
const showTable = `import json
import sys

from pyspark.sql import SparkSession

hive = SparkSession.getActiveSession()._jvm.org.apache.hadoop.hive
conf = hive.conf.HiveConf()
conf.set("hive.metastore.uris", sys.argv[1])
client = hive.metastore.HiveMetaStoreClient(conf)
table = client.getTable(sys.argv[2], sys.argv[3])
comments = {column.getName(): column.getComment() for column in table.getSd().getCols() if column.getComment()}
print(json.dumps({"Properties": dict(table.getParameters()), "Comments": comments}))
client.close()
`

// Described is what a metastore holds about a table.
type Described struct{ Properties, Comments map[string]string }

// Describe reads a table's entry.
func (m *Metastore) Describe(t *testing.T, spark *Probe, database, table string) Described {
	t.Helper()
	output, err := spark.Run(Job{File: writeFile(t, filepath.Join(t.TempDir(), "show.py"), showTable), Args: []string{m.URI, database, table}})
	require.NoError(t, err)
	var described Described
	require.NoError(t, json.Unmarshal([]byte(output), &described), output)
	return described
}

var describeCommand = regexp.MustCompile(`(?m)^-- +spark-sql (.*)`)

// Describe runs sql/describe.sql by the command that heads it.
func (p *Pipeline) Describe(t *testing.T, m *Metastore) {
	t.Helper()
	found := describeCommand.FindStringSubmatch(readFile(t, p.Path("sql/describe.sql")))
	require.NotNil(t, found, "the file does not say how to run it")
	args := strings.Fields(strings.Replace(found[1], "HUDI_SPARK_BUNDLE", HudiJars(t, Hudi12).String(), 1))
	args = slices.Concat([]string{"--master", "local[1]"}, strings.Fields(SparkArgs(m.SparkConf()...)), args)
	run(t, command(p.Dir, sparkEnv(t, t.TempDir()), filepath.Join(SparkHome(t), "bin", "spark-sql"), args...))
}
