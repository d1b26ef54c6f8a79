# A stream that sets bad messages aside, and alerts on them.
stage: prototype
storage: gcs
source: {kind: kafka, format: avro-registry, name: readings, bad_records: set-aside}
ingest: {mode: continuous, every: 5m}
records: {mutable: false}
operations: {other_writers: [], metrics: prometheus}
