//go:build engine || streamer || flink

package mirror

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

// shopOrders is the table of the orders-cdc example.
const shopOrders = `DROP TABLE IF EXISTS @;
	CREATE TABLE @ (order_id bigint PRIMARY KEY, customer_id bigint NOT NULL, status text DEFAULT 'new', total_cents bigint, order_date date NOT NULL);
	INSERT INTO @ SELECT g, 7, 'new', 100, '2026-03-01' FROM generate_series(1, 4) g`

// upgrade has a pipeline of the last release write its table, and takes the steps that regen then lists. run
// is a round of the released writer, and resume one of today's that goes on from there.
func (s *stack) upgrade(t *testing.T, released string, env bench.Env, run, resume func(*mirror)) {
	today := bench.CopyPipeline(t, released)
	assert.Contains(t, today.Regen(t), "is deployed, in this order")
	m := s.mirror(t, s.spare, "orders", today, "spare.public.orders")
	m.Env = m.Env.With(env).With(bench.Env{"SOURCE_NAME": m.topic})
	m.connector.Config["topic.prefix"], m.connector.Config["database.port"] = "spare", "${env:SPARE_DB_PORT}"
	old := s.mirror(t, m.db, m.name, bench.CopyPipeline(t, released), m.topic)
	old.Env, old.connector = m.Env, connector{m.connector.Name, maps.Clone(m.connector.Config)}
	maps.Copy(old.onDefaults().connector.Config, bench.ReadProperties(t, old.Path("conf/debezium.properties")))
	old.connector.Config["value.converter.schema.registry.url"] = s.registry.URL

	m.sql(shopOrders)
	m.prepare()
	old.start().sql("UPDATE @ SET status = 'paid' WHERE order_id < 3")
	old.settle()
	s.connect.Remove(t, old.connector.Name)
	run(old)
	require.Equal(t, []string{"1 paid", "2 paid", "3 new", "4 new"}, m.read("order_id, status"))

	m.start().sql("UPDATE @ SET status = NULL WHERE order_id = 1; DELETE FROM @ WHERE order_id = 2; INSERT INTO @ VALUES (5, 7, 'late', 1, '1890-01-01')")
	m.snapshot()
	m.sql("UPDATE @ SET status = 'sent' WHERE order_id = 3")
	m.settle()
	resume(m)
	assert.Equal(t, []string{"1 NULL 2026-03-01", "3 sent 2026-03-01", "4 new 2026-03-01", "5 late 1890-01-01"}, m.read("order_id, status, order_date"))
}
