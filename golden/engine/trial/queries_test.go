//go:build engine

package trial_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestTheStreamerExamplesQueriesRun(t *testing.T) {
	for name, row := range map[string]string{
		"customers":   "'a' customer_id, 'a@example.com' email, 'SE' country, 'I' op, current_timestamp() updated_at",
		"clickstream": "'v' visit_id, '/' url, current_timestamp() clicked_at, '2026-01-31' arrived_on",
		"students":    "1L student_id, 'Ada' name, 'today' created, 1L updated_ts",
	} {
		t.Run(name, func(t *testing.T) {
			p, spark, table := bench.Generate(t, name, bench.Example(t, name), "--set", "ingest.style=config"), bench.Spark(t, bench.Hudi12), bench.NewTablePath(t)
			require.NoError(t, spark.WriteTable(table, p.TableRun(t), "SELECT "+row))
			queries, err := os.ReadFile(p.Path("sql/queries.sql"))
			require.NoError(t, err)
			bench.RunQueries(t, spark, string(queries), table)
		})
	}
}
