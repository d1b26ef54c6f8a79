# A table that equals a filtered join of two other Hudi tables.
stage: production
storage: s3
table: {database: silver}
source:
  kind: hudi
  name: bronze.orders
  transform: |
    SELECT o.order_id, o.total, o.updated_at, c.country
    FROM <SRC> o JOIN bronze.customers c ON c.id = o.customer_id
    WHERE o.status = 'open'
columns:
  - {name: order_id, type: bigint, nullable: false}
  - {name: customer_id, type: string, nullable: false}
  - {name: status, type: string}
  - {name: total, type: 'decimal(12,2)'}
  - {name: updated_at, type: timestamp, nullable: false}
ingest: {mode: continuous, every: 15m}
records: {mutable: true, key: [order_id], ordering: [updated_at]}
size: {projected: 20GB}
reads: {engines: [spark], catalogs: [hive]}
operations: {experience: some, other_writers: []}
