//go:build engine || streamer || flink

package mirror

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// ordersCDC runs the README's example, in Avro, after a first load. Flink takes only JSON and partitions of text, and has no load.
func (s *stack) ordersCDC(t *testing.T) {
	flags := asFlags(append([]string{"storage=local", "reads.engines=[spark]", "operations.metrics=none", "accept={}", "size.records_projected=1M"}, writerAnswers...))
	if writer == "flink" {
		flags = append(flags, asFlags([]string{"source.format=json", "partition.by=[{column: order_day, from: order_date, grain: day}]"})...)
	}
	m := s.mirror(t, s.shop, "orders", s.generate(t, "orders-cdc", bench.Example(t, "orders-cdc"), flags...), "shop.public.orders")
	m.sql(shopOrders)
	if writer != "flink" {
		export := t.TempDir()
		_, err := bench.Spark(t, bench.Hudi12).WriteFile(export, "parquet", nil, "SELECT id order_id, 7L customer_id, 'exported' status, date'2026-02-01' order_date FROM range(1, 5)")
		require.NoError(t, err)
		m.Submit(t, nil, m.Playbook(t, "--load", export)...)
	}
	m.prepare().start().run()
	m.sql("UPDATE @ SET status = NULL WHERE order_id = 1; DELETE FROM @ WHERE order_id = 2; UPDATE @ SET order_date = '1890-01-01' WHERE order_id = 3")
	m.snapshot()
	m.holds("order_id, status, order_date", "1 NULL 2026-03-01", "3 new 1890-01-01", "4 new 2026-03-01")
	m.sql("ALTER TABLE @ DROP total_cents; UPDATE @ SET status = 'shifted'")
	if writer == "flink" { // which cannot tell the column's name
		m.stops("does not send these columns")
	} else {
		m.stops("does not send these columns: total_cents")
	}
}
