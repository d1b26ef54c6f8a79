# A Python job on Avro with a registry, beside another writer, with a standalone compactor.
stage: scale
table: {database: finance, owner: payments}
engine: spark
storage: hdfs
source: {kind: kafka, format: avro-registry, envelope: debezium-mysql, name: shop.payments}
columns:
  - {name: payment_id, type: string, nullable: false}
  - {name: amount, type: "decimal(12,2)"}
  - {name: paid_at, type: timestamp, nullable: false}
ingest: {mode: scheduled, every: 30m, style: code}
records: {mutable: true, key: [payment_id]}
size: {projected: 900GB, records_projected: 3B}
reads: {engines: [spark, presto], filters: [paid_at], catalogs: [hive, datahub]}
partition: {stable: false}
operations:
  experience: experienced
  other_writers: [{name: chargeback-backfill, does: upsert}]
  metrics: prometheus
accept:
  deletes-beside-the-job: The chargebacks are written with --backfill.
  small-snapshot-unseen: The table always has millions of rows.
  concurrent-insert-duplicates: The backfill runs only while the job is stopped.
