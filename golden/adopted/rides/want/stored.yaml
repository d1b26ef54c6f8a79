version: 1
name: rides
decided: 2026-01-15
stage: production
table:
  name: rides
  database: mobility
engine: spark
runtime:
  hudi: 0.15.0
storage: s3
source:
  kind: kafka
  format: avro-registry
  name: rides
  start: earliest
columns:
  - {name: ride_id, type: string, nullable: false}
  - {name: fare, type: double}
  - {name: began_at, type: bigint, nullable: false}
  - {name: changed_at, type: bigint, nullable: false}
ingest:
  mode: continuous
  every: 10m
  style: config
records:
  mutable: true
  key: [ride_id]
  ordering: []
size:
  projected: 400GB
reads:
  lookback: 1d
  engines: [spark, presto]
  oldest_hudi: "0.15"
  catalogs: [hive]
partition:
  by:
    - {column: began_at, grain: day}
  stable: true
operations:
  other_writers: []
accept:
  adoption-unconfirmed: The table has gained no column.
properties:
  hoodie.datasource.hive_sync.partition_extractor_class: org.apache.hudi.hive.SlashEncodedDayPartitionValueExtractor
  hoodie.parquet.max.file.size: "268435456"
