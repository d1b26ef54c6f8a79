//go:build engine

package spark

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// Each step changes the answers, and writes a partition of its own.
func TestAFilterFindsEveryRowAfterTheAnswersChange(t *testing.T) {
	found := func(t *testing.T, steps ...string) (counts []string) {
		j := newJob(t, accounts)
		for i, step := range steps {
			j.Regen(t, "--set", step)
			j.write(accountRows(fmt.Sprintf("%d, 'r%[1]d', 10, 'I', 1", i)))
			counts = append(counts, j.read(nil, "SELECT count(*) FROM t WHERE amount = 10")...)
		}
		return counts
	}
	t.Run("ours", func(t *testing.T) {
		assert.Equal(t, []string{"1", "2", "3", "4", "5"},
			found(t, "reads.filters=[version]", "reads.filters=[region]", "reads.filters=[amount]", "table.personal=[op]", "reads.filters=[version]"))
	})
	t.Run("a list of columns", func(t *testing.T) {
		assert.Equal(t, []string{"1", "1"}, found(t, "reads.filters=[version]", "properties={hoodie.metadata.index.column.stats.column.list: version}"),
			"this is why hudigen writes none")
	})
}

func TestAppendsAreSortedForTheirFilters(t *testing.T) {
	for _, language := range []string{"python", "scala"} {
		t.Run(language, func(t *testing.T) {
			j := newJob(t, accounts, appendOnly, "records.key=[id]", "partition={by: []}", "reads.filters=[amount]", "ingest.language="+language)
			j.write("SELECT /*+ COALESCE(1) */ * FROM (" + accountRows("1, 'eu', 30, 'I', 1", "2, 'eu', 10, 'I', 1", "3, 'eu', 20, 'I', 1") + ")")
			j.holds("collect_list(amount)", "[10, 20, 30]")
			j.write("SELECT 4L id, 'eu' region, 'I' op, 1L version")
			j.holds("count(*), count(amount)", "4 3")
		})
	}
}

func TestABacklogGoesInCappedBatches(t *testing.T) {
	kafka := bench.StartKafka(t)
	for _, language := range []string{"python", "scala"} {
		t.Run(language, func(t *testing.T) {
			p := newTopic(t, kafka, orders, "records.ordering=[]", "ingest.mode=continuous", "ingest.language="+language)
			p.Env["BATCH_CAP"] = "2"
			var values []string
			for id := range 3 {
				values = append(values, fmt.Sprintf(`{"id": %d, "placed_on": "2030-01-01"}`, id))
			}
			p.send(values...)
			p.holds("id", "0", "1", "2")
			require.Len(t, bench.CompletedActions(t, p.table), 2)
		})
	}
}
