version: 1
name: flink-debezium
decided: 2026-01-15
stage: production
table:
  name: shipments
  database: logistics
  owner: fulfilment
engine: flink
storage: hdfs
source:
  kind: kafka
  format: json
  envelope: debezium-postgres
  name: shop.public.shipments
columns:
  - {name: shipment_id, type: bigint, nullable: false}
  - {name: status, type: string}
  - {name: cost, type: 'decimal(10,2)'}
  - {name: ordered_on, type: date, nullable: false}
  - {name: updated_at, type: timestamp}
ingest:
  mode: continuous
  every: 5m
records:
  mutable: true
  key: [shipment_id]
  updates: recent
size:
  projected: 600GB
  records_projected: 2B
reads:
  filters: [ordered_on]
  engines: [spark, hive]
  oldest_hudi: "1.2"
partition:
  stable: true
operations:
  experience: some
  other_writers:
    - {name: privacy-deletes, does: delete}
accept:
  deleted-rows-can-return: An erased row is deleted in the database too.
  small-snapshot-unseen: The table always has thousands of rows.
