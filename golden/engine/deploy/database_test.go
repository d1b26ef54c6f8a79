//go:build engine

package deploy_test

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

const database = `
stage: prototype
table: {database: shop}
source: {kind: kafka, format: json, envelope: debezium-postgres, name: shop}
ingest: {mode: scheduled, every: 90m}
runtime: {scheduler: airflow}
operations: {other_writers: []}
tables:
  orders: {source: {table: public.orders}, columns: [{name: id, type: bigint, nullable: false}], records: {key: [id]}}
  audit: {source: {table: public.audit}, columns: [{name: actor, type: string}], ingest: {job: heavy}}
`

func TestADatabaseHasARequestAndADAGForEachJob(t *testing.T) {
	var requests []request
	var files []string
	for platform, sets := range platforms {
		p := bench.Generate(t, "shop", database, "--set", "runtime.platform="+platform, "--set", sets[0], "--set", sets[1])
		dir := stage(t, p, bench.Env{"HUDI_JARS": "https://jars.example.com/kafka.jar", "GLUE_CONNECTION": "vpc"}, "--table", "orders", "--load", "s3://exports/orders")
		assert.FileExists(t, filepath.Join(dir, "conf/tables/audit.properties"))
		assert.FileExists(t, filepath.Join(dir, "job/tables/audit.py"))
		staged, err := filepath.Glob(filepath.Join(dir, "deploy", "*.json"))
		require.NoError(t, err)
		require.Len(t, staged, 3, platform)
		load, heavy, main := compact(t, read(t, staged[0])), compact(t, read(t, staged[1])), compact(t, read(t, staged[2]))
		assert.Regexp(t, `"--PIPELINE_TABLE".?"orders"`, load)
		assert.Regexp(t, `"--PIPELINE_JOB".?"heavy"`, heavy)
		assert.NotRegexp(t, `PIPELINE_(JOB|TABLE)`, main)
		for _, file := range staged {
			body := read(t, file)
			if platform == "emr" {
				body = send(t, `aws emr add-steps --cluster-id j-1 --steps "file://$staged/deploy/`+filepath.Base(file)+`"`, dir)
			}
			requests = append(requests, request{Platform: platform, Body: json.RawMessage(compact(t, body)), name: filepath.Base(file)})
		}
		files = append(files, filepath.Join(dir, "deploy/dag.py"), filepath.Join(dir, "deploy/dag_heavy.py"))
	}
	p := bench.Generate(t, "shop", database)
	files = append(files, p.Path("deploy/dag.py"), p.Path("deploy/dag_heavy.py"))

	var complaints []string
	ask(t, "models.py", requests, &complaints)
	require.Len(t, complaints, len(requests))
	for i, r := range requests {
		assert.Empty(t, complaints[i], "%s: %s", r.Platform, r.name)
	}
	var dags []loadedDAG
	ask(t, "dags.py", files, &dags)
	require.Len(t, dags, len(files))
	for i, dag := range dags {
		require.Empty(t, dag.Error, files[i])
		require.Len(t, dag.Tasks, 1)
		if fields := string(dag.Tasks[0].Fields); i%2 == 0 {
			assert.Equal(t, "shop.shop", dag.ID)
			assert.NotContains(t, fields, "heavy")
		} else {
			assert.Equal(t, "shop.shop.heavy", dag.ID)
			assert.Contains(t, fields, "heavy")
		}
	}
}
