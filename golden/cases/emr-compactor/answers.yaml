# The streamer and a standalone compactor as EMR steps, under Airflow.
stage: prototype
runtime: {platform: emr, hudi: 1.0.2, scheduler: airflow}
storage: s3
source: {kind: files, format: parquet}
ingest: {mode: scheduled, style: config, every: 15m}
records: {mutable: true, key: [id], ordering: [updated_at]}
operations: {other_writers: []}
overrides:
  table_type: {value: MERGE_ON_READ, reason: Updates touch every file.}
  compaction: {value: standalone, reason: It gets machines of its own.}
