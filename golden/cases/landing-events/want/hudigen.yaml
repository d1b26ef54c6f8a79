version: 1
name: landing-events
decided: 2026-01-15
stage: production
table:
  name: trips
  database: rides
  owner: mobility
storage: s3
source:
  kind: s3-events
  format: parquet
  envelope: dms
ingest:
  mode: scheduled
  every: 1h
records:
  mutable: true
  key: [trip_id]
size:
  projected: 60GB
reads:
  engines: [athena]
operations:
  other_writers: []
  metrics: cloudwatch
accept:
  deletes-forgotten: DMS sends each change once, and we backfill nothing.
  truncate-unseen: Nobody may truncate the trips table.
