# The streamer of Hudi 1.0.2, which keeps a MySQL feed as a log of changes.
stage: prototype
runtime: {hudi: 1.0.2}
source: {kind: kafka, name: shop.products, format: avro-registry, envelope: debezium-mysql}
columns:
  - {name: product_id, type: bigint, nullable: false}
  - {name: name, type: string}
  - {name: price, type: "decimal(10,2)"}
ingest: {mode: continuous, every: 5m, style: config}
records: {mutable: false}
operations: {experience: some, other_writers: []}
