version: 1
name: orders
decided: 2026-12-31
stage: prototype
table:
  name: orders
engine: flink
source:
  kind: kafka
  format: json
  envelope: debezium-postgres
  name: shop.public.orders
columns:
  - {name: order_id, type: bigint, nullable: false}
  - {name: customer_id, type: bigint, nullable: false}
  - {name: status, type: string}
  - {name: total_cents, type: bigint}
  - {name: order_date, type: date, nullable: false}
ingest:
  mode: continuous
  every: 3s
records:
  mutable: true
  key: [order_id]
  ordering: [_event_lsn]
reads:
  engines: [spark]
partition:
  by:
    - {column: order_date, grain: day}
  stable: true
operations:
  experience: some
  other_writers: []
