version: 1
name: trips
decided: 2026-01-15
stage: production
table:
  name: trips
  database: rides
  owner: rides-data
engine: spark
runtime:
  platform: glue
  hudi: 1.0.2
  scheduler: airflow
storage: s3
source:
  kind: files
  format: parquet
  envelope: dms
columns:
  - {name: trip_id, type: bigint, nullable: false}
  - {name: city, type: string, nullable: false}
  - {name: status, type: string}
  - {name: fare, type: 'decimal(10,2)'}
  - {name: started_at, type: timestamp, nullable: false}
  - {name: updated_at, type: timestamp, nullable: false}
ingest:
  mode: scheduled
  every: 1h
  style: code
  language: python
records:
  mutable: true
  key: [trip_id]
  updates: recent
size:
  now: 200GB
  projected: 900GB
  records_projected: 4B
reads:
  filters: [trip_date]
  engines: [athena]
partition:
  by:
    - {column: trip_date, grain: day, from: started_at}
  stable: true
operations:
  other_writers: []
accept:
  truncate-unseen: Nobody may truncate the trips table.
