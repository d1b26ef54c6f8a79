//go:build engine

package erasure

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const download = `import sys
from pyspark.sql import SparkSession
spark = SparkSession.getActiveSession()
Path, (source, target) = spark._jvm.org.apache.hadoop.fs.Path, sys.argv[1:]
files = Path(source).getFileSystem(spark._jsc.hadoopConfiguration())
found = files.listFiles(Path(source), True)
while found.hasNext():
    path = found.next().getPath()
    files.copyToLocalFile(False, path, Path(path.toString().replace(source, target)), True)
`

func TestErasingOnAnObjectStore(t *testing.T) {
	s3 := bench.StartS3(t)
	p := generate(t, "storage=s3", withLogs, noDeletes, override("index", "GLOBAL_RECORD_LEVEL_INDEX"), override("index_file_groups", "1"))
	p.spark, p.table = bench.StartSpark(t, bench.Hudi12, s3.Conf...), s3.URI+"/people"
	p.Env = p.Env.With(s3.ClientEnv()).With(bench.Env{"TABLE_PATH": p.table})
	program := filepath.Join(t.TempDir(), "download.py")
	require.NoError(t, os.WriteFile(program, []byte(download), 0o600))
	holding := func(texts ...string) []string {
		copied := filepath.Join(t.TempDir(), "table")
		_, err := p.spark.Run(bench.Job{File: program, Args: []string{p.table, "file://" + copied}})
		require.NoError(t, err)
		return bench.Holding(t, copied, texts...)
	}

	p.write(people(ann, bob))
	p.write(people("key-ann eu ann@example.com Smith U 2"))
	require.NotEmpty(t, holding("key-ann"))
	require.NotEmpty(t, holding("ann@example"))
	assert.Contains(t, p.plays(p.by("email\nann@example.com\n")...), "Nothing is left")
	p.write(people("key-ann eu ann@example.com Smith U 3", cy))
	p.holds("id", "key-bob", "key-cy")
	assert.Empty(t, holding("key-ann", "ann@example"))
}
