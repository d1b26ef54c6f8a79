version: 1
name: customers
decided: 2026-01-15
stage: scale
table:
  name: customers
  database: crm
  owner: crm-data
  tags:
    classification: personal
engine: spark
storage: s3
source:
  kind: files
  format: parquet
columns:
  - {name: customer_id, type: string, nullable: false, comment: A UUID}
  - {name: email, type: string}
  - {name: country, type: string}
  - {name: op, type: string}
  - {name: updated_at, type: timestamp, nullable: false}
ingest:
  mode: scheduled
  every: 1h
records:
  mutable: true
  key: [customer_id]
  ordering: [updated_at]
  updates: uniform
  deletes: hard
  delete_when: {column: op, equals: D}
size:
  now: 150GB
  projected: 400GB
  records_now: 300M
  records_projected: 900M
reads:
  patterns: [lookup]
  lookback: 7d
  engines: [spark]
  catalogs: [glue]
partition:
  by: []
operations:
  experience: some
  other_writers:
    - {name: privacy-erasure, does: delete}
