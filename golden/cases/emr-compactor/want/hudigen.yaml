version: 1
name: emr-compactor
decided: 2026-01-15
stage: prototype
table:
  name: emr_compactor
runtime:
  platform: emr
  hudi: 1.0.2
  scheduler: airflow
storage: s3
source:
  kind: files
  format: parquet
ingest:
  mode: scheduled
  every: 15m
  style: config
records:
  mutable: true
  key: [id]
  ordering: [updated_at]
operations:
  other_writers: []
overrides:
  compaction:
    value: standalone
    reason: It gets machines of its own.
  table_type:
    value: MERGE_ON_READ
    reason: Updates touch every file.
