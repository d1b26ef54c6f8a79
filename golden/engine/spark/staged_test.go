//go:build engine

package spark

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const doubled = "source.transform=SELECT id, region, amount * 2 AS amount, op, version FROM <SRC>"

// stage stages the pipeline, moves the result to PIPELINE_URI, asks for the command and removes the checkout.
func (j *job) stage() bench.Submission {
	j.t.Helper()
	written, copied := filepath.Join(j.t.TempDir(), "staged"), filepath.Join(j.t.TempDir(), "copied")
	j.Env["PIPELINE_URI"] = "file://" + copied
	j.Submit(j.t, nil, "--stage", written)
	require.NoError(j.t, os.Rename(written, copied))
	described := j.Submission(j.t, nil)
	require.NoError(j.t, os.RemoveAll(j.Dir))
	return described
}

func TestStagedPythonJobRunsWithoutTheCheckout(t *testing.T) {
	j := newJob(t, accounts, doubled)
	save(t, j.Path("job/filters.py"), "def wanted(id):\n    return id != 2\n") // which the executors import
	save(t, j.Path("job/logic.py"), "import filters\nfrom pyspark.sql.functions import udf\n\n\n"+
		"def transform(rows, settings):\n    return rows.where(udf(filters.wanted, 'boolean')('id'))\n")
	j.Env["EXTRA_PROPERTIES_FILE"] = filepath.Join(t.TempDir(), "secrets.properties")
	save(t, j.Env["EXTRA_PROPERTIES_FILE"], "hoodie.database.name=from_the_secrets\n")
	described := j.stage()

	j.land("parquet", accountRows("1, 'eu', 10, 'I', 1", "2, 'eu', 20, 'I', 1"))
	require.NoError(t, described.Start(t).Wait())
	j.holds("id, amount", "1 20")
	assert.Equal(t, "from_the_secrets", bench.TableProperties(t, j.table)["hoodie.database.name"])

	t.Run("with the entry file copied alone", func(t *testing.T) {
		entry, err := os.ReadFile(described.MainFile)
		require.NoError(t, err)
		alone := filepath.Join(t.TempDir(), "script.py")
		save(t, alone, string(entry))
		// The shared session would otherwise keep these modules for the next job.
		save(t, alone+".run", "import runpy, sys\ntry:\n    runpy.run_path(sys.argv[0][:-4], run_name='__main__')\n"+
			"finally:\n    sys.modules.pop('logic', None)\n    sys.modules.pop('filters', None)\n")
		j.t = t
		j.land("parquet", accountRows("2, 'eu', 21, 'U', 2", "3, 'eu', 30, 'I', 1"))
		_, err = j.spark.Run(bench.Job{File: alone + ".run", Args: described.Arguments})
		require.NoError(t, err)
		j.holds("id, amount", "1 20", "3 60")
	})
}

func TestStagedScalaJobRunsInClusterMode(t *testing.T) {
	j := newJob(t, accounts, inScala, doubled)
	logic := scalaSources + "/Logic.scala"
	save(t, j.Path(logic), strings.Replace(j.file(logic), "= rows", `= rows.where("id != 2")`, 1))
	master, work := bench.StartCluster(t)
	j.Env["SPARK_MASTER"], j.Env["EXTRA_JARS"] = master, ""
	j.Env["SPARK_SUBMIT_ARGS"] = "--deploy-mode cluster " + bench.SparkArgs("spark.driver.memory=1g") + bench.QuickCluster()
	described := j.stage()
	assert.False(t, slices.ContainsFunc(described.Command, func(word string) bool { return strings.Contains(word, j.Dir) }))

	j.land("parquet", accountRows("1, 'eu', 10, 'I', 1", "2, 'eu', 20, 'I', 1"))
	require.NoError(t, described.Start(t).Wait())
	jars, err := filepath.Glob(filepath.Join(work, "driver-*", "job.jar"))
	require.NoError(t, err)
	assert.NotEmpty(t, jars, "the worker ran the driver")
	j.holds("id, amount", "1 20")
}
