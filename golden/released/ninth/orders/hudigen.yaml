version: 1
name: orders
decided: 2026-01-15
stage: production
table:
  name: orders
  database: sales
  description: One row for each order, kept current from the shop's database.
  owner: data-platform
  tags:
    cost-centre: data
engine: spark
storage: s3
source:
  kind: kafka
  format: avro-registry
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
  every: 5m
records:
  mutable: true
  key: [order_id, customer_id]
  updates: recent
  late_by: 1d
size:
  now: 300GB
  projected: 2TB
  records_projected: 400B
reads:
  patterns: [scan, incremental]
  filters: [order_date]
  engines: [spark, trino]
  trino: 483
partition:
  by:
    - {column: order_date, grain: day}
  stable: true
operations:
  experience: some
  other_writers: []
  metrics: prometheus
accept:
  reads-stale: Trino serves dashboards, which may lag by half an hour.
agreed:
  reads:
    lookback: 1d
# Finance checks the estimates each spring.
