version: 1
name: flink-append
decided: 2026-01-15
stage: production
table:
  name: page_views
  database: raw
  owner: web-analytics
engine: flink
storage: s3
source:
  kind: kafka
  format: json
  name: web.page_views
columns:
  - {name: visit_id, type: string, nullable: false}
  - {name: url, type: string}
  - {name: viewed_at, type: timestamp, nullable: false}
ingest:
  mode: continuous
  every: 3m
records:
  mutable: false
  bytes: 400
size:
  projected: 4TB
reads:
  filters: [viewed_at, url]
  engines: [spark, trino]
  trino: 483
operations:
  other_writers: []
  metrics: prometheus
