# The streamer of Hudi 1.0.2 on a MySQL feed. It takes soft deletes, since it remembers nothing of a row that is gone.
stage: prototype
runtime: {hudi: 1.0.2}
source: {kind: kafka, name: shop.products, format: avro-registry, envelope: debezium-mysql}
columns:
  - {name: product_id, type: bigint, nullable: false}
  - {name: name, type: string}
  - {name: price, type: "decimal(10,2)"}
ingest: {mode: continuous, every: 5m, style: config}
records: {mutable: true, key: [product_id], deletes: soft}
operations: {experience: some, other_writers: []}
