//go:build streamer

package streamer

import (
	"fmt"
	"net"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func TestAContinuousStreamerCompactsSyncsAndExportsMetrics(t *testing.T) {
	metastore := bench.StartMetastore(t)
	p := generate(t, "orders", accounts, "source={kind: kafka, format: json}", "ingest.mode=continuous", quickRounds, mergeOnRead,
		"table={database: sales, owner: data-platform, description: One row for each order.}", "reads.engines=[spark, trino]", "reads.trino=483", "operations.metrics=prometheus",
		override("index", "GLOBAL_RECORD_LEVEL_INDEX"), "properties={hoodie.compact.inline.max.delta.commits: '3'}").reading(bench.StartKafka(t), "orders")
	p.Env["HIVE_METASTORE_URIS"], p.Env["PROMETHEUS_PORT"] = metastore.URI, freePort(t)

	job := p.Start(t, "bin/submit.sh", nil)
	round := func(id, amount, version int) {
		before := p.completed("deltacommit")
		p.send(fmt.Appendf(nil, `{"id": %d, "amount": %d, "version": %d}`, id, amount, version))
		job.Until(t, "a commit", func() bool { return p.completed("deltacommit") > before })
	}
	job.Until(t, "the empty first commit", func() bool { return p.completed("deltacommit") == 1 })
	round(1, 10, 2)
	round(1, 11, 3)
	round(1, 9, 1)
	job.Until(t, "a compaction", func() bool { return p.completed("commit") > 0 })
	job.Until(t, "the alerts' metrics are exported", func() bool { return len(p.Unexported(t, bench.Scrape(p.Env["PROMETHEUS_PORT"]))) == 0 })
	job.Terminate()
	require.ErrorContains(t, job.Wait(), "exit status")

	p.Describe(t, metastore)
	shown := metastore.Describe(t, p.spark(), "sales", "orders_ro")
	assert.Equal(t, "data-platform", shown.Properties["table.owner"])
	assert.Contains(t, shown.Properties["comment"], "One row for each order")

	rows, err := bench.StartSpark(t, bench.Hudi12, metastore.SparkConf()...).SQL("SELECT id, amount FROM sales.orders")
	require.NoError(t, err)
	assert.Equal(t, bench.Rows{{"1", "11"}}, rows)
	assert.Contains(t, bench.TableProperties(t, p.table)["hoodie.table.metadata.partitions"], "record_index")
}
