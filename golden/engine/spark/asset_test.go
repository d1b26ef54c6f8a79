//go:build engine

package spark

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/golden/engine/bench"
)

const odd = `it's "kept"; $(as) ${text} -- /* 客 \n`

// The sink and Spark SQL push by the clock and when the JVM ends, not at each commit.
const pushOften = "properties.hoodie.metrics.pushgateway.report.period.seconds=1"

// described gives accounts all that a catalog can show, with a comment too long for it.
var described = []string{
	"reads.engines=[spark, hive]", "reads.oldest_hudi=1.2", "table.database=crm", "table.description=Accounts: " + odd, "table.owner=Team A",
	"table.tags={tier: gold, rule: a=b}",
	`columns=[{name: id, type: bigint, nullable: false, comment: '` + strings.ReplaceAll(odd, "'", "''") + `'}, {name: region, type: string, comment: Where},
		{name: amount, type: int, comment: ` + strings.Repeat("x", 300) + `}, {name: op, type: string}, {name: version, type: bigint, nullable: false}]`,
}

// Each writer is run once for both, since the same commits bring the comments and the metrics.
func TestTheCatalogAndTheMetrics(t *testing.T) {
	metastore := bench.StartMetastore(t)
	for name, c := range map[string]struct {
		sets, tables []string
		// stated means that the test runs sql/describe.sql too.
		stated bool
	}{
		"datasource": {[]string{mergeOnRead}, []string{"", "_ro", "_rt"}, false},
		"scala":      {[]string{inScala}, []string{""}, false},
		"sink":       {append([]string{mergeOnRead, pushOften}, writers["structured-streaming"]...), []string{"_rt"}, false},
		"sql":        {[]string{mergeOnRead, "ingest.style=sql", pushOften}, []string{"", "_ro", "_rt"}, true},
	} {
		t.Run(name, func(t *testing.T) {
			gateway, table := bench.StartGateway(t), "described_"+name
			j := newJob(t, accounts, slices.Concat(described, c.sets, []string{"operations.metrics=prometheus", "table.name=" + table})...)
			j.Env = j.Env.With(gateway.Env).With(bench.Env{"HIVE_METASTORE_URIS": metastore.URI})
			j.write(accountRows("1, 'eu', 10, 'I', 1"))
			j.write(accountRows("1, 'eu', 11, 'U', 2"))

			properties := map[string]string{"comment": "Accounts: " + odd, "table.owner": "Team A", "table.tag.tier": "gold"}
			if c.stated {
				j.Describe(t, metastore)
				properties["table.tag.rule"] = "a=b"
				j.write(accountRows("2, 'eu', 20, 'I', 1")) // a later sync keeps them
			}
			for _, suffix := range c.tables {
				shown := metastore.Describe(t, j.spark, "crm", table+suffix)
				assert.Subset(t, shown.Properties, properties, suffix)
				assert.Equal(t, map[string]string{"id": odd, "amount": strings.Repeat("x", 252) + "..."}, shown.Comments, suffix)
			}
			assert.EventuallyWithT(t, func(c *assert.CollectT) { assert.Empty(c, j.Unexported(t, gateway.Pushed())) }, time.Minute, time.Second/10)
		})
	}
}

func TestTheMetricsOfAppendsAndOverwrites(t *testing.T) {
	for name, sets := range map[string][]string{
		"bulk":     {appendOnly, "operations.small_files=ignore"},
		"snapshot": {"source.delivers=snapshot", "ingest.style=sql"},
	} {
		t.Run(name, func(t *testing.T) {
			gateway := bench.StartGateway(t)
			j := newJob(t, accounts, append(sets, "operations.metrics=prometheus")...)
			j.Env, j.script = j.Env.With(gateway.Env), slices.Contains(sets, "ingest.style=sql")
			j.write(accountRows("1, 'eu', 10, 'I', 1"))
			assert.Empty(t, j.Unexported(t, gateway.Pushed()))
		})
	}
}

func TestTheChecklistsQueriesRun(t *testing.T) {
	j := newJob(t, accounts, mergeOnRead, anotherWriter)
	j.write(accountRows("1, 'eu', 10, 'I', 1"))
	j.RequireHealthy(t, j.table)
	bench.RunChecklist(t, j.spark, j.file("docs/monitoring.md"), j.table)
}
