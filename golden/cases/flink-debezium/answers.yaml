# Debezium's changes to a Postgres table, upserted by Flink beside a Spark job that deletes.
stage: production
table: {name: shipments, database: logistics, owner: fulfilment}
engine: flink
storage: hdfs
source: {kind: kafka, format: json, envelope: debezium-postgres, name: shop.public.shipments}
columns:
  - {name: shipment_id, type: bigint, nullable: false}
  - {name: status, type: string}
  - {name: cost, type: "decimal(10,2)"}
  - {name: ordered_on, type: date, nullable: false}
  - {name: updated_at, type: timestamp}
ingest: {mode: continuous, every: 5m}
records: {mutable: true, key: [shipment_id], updates: recent}
size: {projected: 600GB, records_projected: 2B}
reads:
  engines: [spark, hive]
  oldest_hudi: "1.2"
  filters: [ordered_on]
partition: {stable: true}
operations:
  experience: some
  other_writers:
    - {name: privacy-deletes, does: delete}
accept:
  small-snapshot-unseen: The table always has thousands of rows.
  deleted-rows-can-return: An erased row is deleted in the database too.
