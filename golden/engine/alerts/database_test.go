//go:build engine

package alerts

import (
	"testing"

	"example.com/hudigen/golden/engine/bench"
)

const database = `
stage: prototype
table: {database: shop, owner: "it's {{ \"ours\" }}"}
source: {kind: kafka, format: json, envelope: debezium-postgres, name: shop}
ingest: {mode: continuous, every: 5m}
operations: {other_writers: [], metrics: prometheus}
tables:
  orders: {source: {table: public.orders}, columns: [{name: id, type: bigint, nullable: false}], records: {key: [id]}}
  audit: {source: {table: public.audit}, columns: [{name: actor, type: string}]}
`

func TestADatabasesAlertsFireAndStayQuiet(t *testing.T) {
	const (
		failed, checked = `orders_hudigen_failed{job="shop.orders"}`, `orders_hudigen_checkedTime{job="shop.orders"}`
		idle, pending   = `audit_hudigen_checkedTime{job="shop.audit"}`, `orders_compaction_pendingCompactionInstantCount{job="shop.orders"}`
		undeclared      = `orders_hudigen_undeclaredColumns{job="shop.orders"}`
		onTime          = "0+60000x240"
	)
	healthy := map[string]string{
		failed: "0x100 1x5 0x135", checked: onTime, idle: onTime, undeclared: "0x240", pending: "0x235 1x5", `audit_hudigen_failed{job="shop.audit"}`: "0x240",
		`orders_hudigen_failed{job="shop_orders"}`: "1x240", // another pipeline's
	}
	testRules(t, bench.Generate(t, "shop", database),
		fires("", healthy),
		fires("HudiTableFails", healthy, failed, "0x235 1x5"),
		fires("HudiTableUnchecked", healthy, checked, "0+60000x200 12000000x40"),
		fires("HudiNoMetrics", healthy, checked, "_x240", idle, "_x240"),
		fires("HudiUndeclaredColumns", healthy, undeclared, "0x235 1x5"),
		fires("HudiCompactionPending", healthy, pending, "0x200 1x40"))
}
