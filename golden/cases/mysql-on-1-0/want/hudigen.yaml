version: 1
name: mysql-on-1-0
decided: 2026-01-15
stage: prototype
table:
  name: mysql_on_1_0
runtime:
  hudi: 1.0.2
source:
  kind: kafka
  format: avro-registry
  envelope: debezium-mysql
  name: shop.products
columns:
  - {name: product_id, type: bigint, nullable: false}
  - {name: name, type: string}
  - {name: price, type: 'decimal(10,2)'}
ingest:
  mode: continuous
  every: 5m
  style: config
records:
  mutable: false
operations:
  experience: some
  other_writers: []
