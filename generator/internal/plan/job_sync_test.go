package plan_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

func TestADatabaseSyncsTheTablesThatNeedIt(t *testing.T) {
	answers, err := q.Parse("shop", []byte(`
name: shop
decided: 2030-01-01
stage: prototype
table: {database: shop}
storage: s3
runtime: {platform: kubernetes, hudi: 1.2.0, scheduler: airflow}
source: {kind: kafka, format: json, envelope: debezium-postgres, name: shop, tables: [public.*]}
ingest: {mode: scheduled, every: 1h}
reads: {engines: [spark]}
operations: {other_writers: []}
tables:
  carts: {source: {table: public.carts}, columns: id bigint not null, records: {key: [id]}}
  notes: {source: {table: public.notes}, columns: id bigint not null, records: {key: [id]}, ingest: {job: own}, reads: {engines: [delta]}}
  orders:
    source: {table: public.orders}
    columns: id bigint not null, day date not null
    records: {key: [id], keep: {for: 2y, by: day}}
    reads: {engines: [snowflake]}
`))
	require.NoError(t, err)
	result, err := generator.Derive(answers, nil)
	require.NoError(t, err)
	files, err := result.Render()
	require.NoError(t, err)
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Path] = string(file.Data)
	}
	for path, parts := range map[string][]string{
		"conf/xtable.yaml":                   {`${TABLE_PATH}/notes", "targetFormats": ["DELTA"]`, `${TABLE_PATH}/orders", "targetFormats": ["ICEBERG"]`},
		"conf/readers/snowflake.sql":         {"'orders/metadata/vN.metadata.json'"},
		"conf/readers/delta.sql":             {"'${TABLE_PATH}/notes'"},
		"deploy/dag.py":                      {"write.set_downstream(expiry_due)", "expire.set_downstream(sync)"},
		"deploy/spark-application-sync.json": {"bin/lib/sync.py", "${XTABLE_JAR:-"},
		"bin/lib/maintain.py":                {"drop_other_formats(spark, settings)"},
		"env.example":                        {"XTABLE_JAR="},
	} {
		for _, part := range parts {
			assert.True(t, strings.Contains(texts[path], part), "%s lacks %s", path, part)
		}
	}
	assert.NotContains(t, texts["conf/xtable.yaml"], "carts")
	assert.Contains(t, texts["deploy/dag_own.py"], "write = ")
	assert.NotContains(t, texts["deploy/dag_own.py"], "sync", "two syncs would refuse each other")
}
