version: 1
name: xtable-readers
decided: 2026-01-15
stage: production
table:
  name: xtable_readers
  database: shop
runtime:
  platform: glue
  hudi: 1.0.2
  scheduler: airflow
storage: s3
source:
  kind: files
  format: parquet
columns:
  - {name: order_id, type: bigint, nullable: false}
  - {name: total, type: 'decimal(12,2)'}
  - {name: order_date, type: date, nullable: false}
  - {name: updated_at, type: timestamp, nullable: false}
ingest:
  mode: scheduled
  every: 1h
records:
  mutable: true
  key: [order_id]
  ordering: [updated_at]
  keep: {for: 2y, by: order_date}
size:
  projected: 400GB
  records_projected: 500M
reads:
  filters: [order_date]
  engines: [snowflake, iceberg, delta]
partition:
  stable: true
operations:
  other_writers: []
