//go:build engine

package trial_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestTheExamplesPass(t *testing.T) {
	const (
		merging = "one-row-a-key newest-wins late-row-loses "
		history = " time-travel incremental-read table-properties"
	)
	for _, example := range []struct{ name, level, passed, unchecked string }{
		{"orders-cdc", "reading-replaced", merging + "hard-delete repeated-run partitions compaction" + history, ""},
		{"customers", "run", merging + "hard-delete repeated-run compaction" + history, ""},
		{"clickstream", "table-run", "appends partitions clustering" + history, "repeated-run"},
		{"students", "run", merging + "repeated-run" + history, ""},
		{"daily-sales", "run", "replaces-partition repeated-run partitions" + history, ""},
		{"trips", "run", merging + "hard-delete repeated-run partitions" + history, ""},
	} {
		t.Run(example.name, func(t *testing.T) {
			r := try(t, bench.Generate(t, example.name, bench.Example(t, example.name)), nil)
			assert.Zero(t, r.exit, r.stderr)
			assert.Equal(t, example.level, r.Level)
			assert.Equal(t, example.passed, strings.Join(r.with("passed"), " "), "%+v", r.Claims)
			assert.Equal(t, example.unchecked, strings.Join(r.with("unchecked"), " "))
		})
	}
}

func TestAnOldReleaseReadsTheTableThatAthenaNeeds(t *testing.T) {
	p := bench.Generate(t, "customers", bench.Example(t, "customers"), "--set", "reads.engines=[spark, athena]", "--set", "ingest.style=config")
	options, table := p.TableRun(t), bench.NewTablePath(t)
	for _, rows := range []string{
		`('a', 'a@old', 'U', 2), ('b', 'b@new', 'U', 2), ('c', 'c@old', 'U', 2)`,
		`('a', 'a@new', 'U', 3), ('b', 'b@late', 'U', 1), ('c', 'c@old', 'D', 3)`,
	} {
		require.NoError(t, bench.Spark(t, bench.Hudi12).WriteTable(table, options,
			`SELECT customer_id, email, 'SE' AS country, op, timestamp_seconds(second) AS updated_at
			 FROM VALUES `+rows+` AS v(customer_id, email, op, second)`))
	}

	stored := bench.TableProperties(t, table)
	assert.Equal(t, "COPY_ON_WRITE", stored["hoodie.table.type"])
	assert.Equal(t, "6", stored["hoodie.table.version"])
	rows, err := bench.Spark(t, bench.Hudi015).ReadTable(table, nil, "SELECT customer_id, email, updated_at FROM t ORDER BY 1")
	require.NoError(t, err)
	assert.Equal(t, bench.Rows{{"a", "a@new", "1970-01-01 00:00:03"}, {"b", "b@new", "1970-01-01 00:00:02"}}, rows)
}
