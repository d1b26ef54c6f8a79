version: 1
name: sifted-readings
decided: 2026-01-15
stage: prototype
table:
  name: sifted_readings
storage: gcs
source:
  kind: kafka
  format: avro-registry
  name: readings
  bad_records: set-aside
ingest:
  mode: continuous
  every: 5m
records:
  mutable: false
operations:
  other_writers: []
  metrics: prometheus
