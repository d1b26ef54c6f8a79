version: 1
name: scala-kafka
decided: 2026-01-15
stage: production
table:
  name: scala_kafka
engine: spark
storage: hdfs
source:
  kind: kafka
  format: avro-registry
  name: payments
columns:
  - {name: payment_id, type: string, nullable: false}
  - {name: amount, type: 'decimal(12,2)'}
  - {name: paid_at, type: timestamp, nullable: false}
ingest:
  mode: scheduled
  every: 1h
  style: code
  language: scala
records:
  mutable: false
size:
  projected: 2TB
reads:
  filters: [paid_at]
  engines: [spark]
operations:
  other_writers: []
