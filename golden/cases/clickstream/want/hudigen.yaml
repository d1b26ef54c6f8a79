version: 1
name: clickstream
decided: 2026-01-15
stage: production
table:
  name: clicks
  database: raw
  owner: web-analytics
engine: spark
storage: gcs
source:
  kind: kafka
  format: json
  name: web.clicks
columns:
  - {name: visit_id, type: string, nullable: false}
  - {name: url, type: string}
  - {name: clicked_at, type: timestamp, nullable: false}
ingest:
  mode: continuous
  every: 15m
records:
  mutable: false
  bytes: 400
size:
  projected: 20TB
reads:
  patterns: [scan, incremental]
  engines: [spark, bigquery]
partition:
  by:
    - {column: arrived_on, grain: day, from: arrival}
operations:
  other_writers: []
