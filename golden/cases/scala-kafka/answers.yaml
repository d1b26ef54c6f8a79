# A Scala job that appends a topic's Avro messages every hour, and writes no batch twice.
version: 1
stage: production
engine: spark
storage: hdfs
source:
  kind: kafka
  format: avro-registry
  name: payments
columns:
  - {name: payment_id, type: string, nullable: false}
  - {name: amount, type: "decimal(12,2)"}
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
  engines: [spark]
  filters: [paid_at]
operations:
  other_writers: []
