# A PostgreSQL database through one connector: a measured table with a job of its own, a small one, one with no key, and odd names.
stage: production
table: {database: shop, owner: data-platform, description: The shop's database.}
engine: spark
storage: s3
source: {kind: kafka, format: json, envelope: debezium-postgres, name: shop, tables: [public.*], skip_tables: ['*_tmp']}
ingest: {mode: continuous, every: 5m}
size: {projected: 5GB}
reads: {patterns: [scan], engines: [spark, trino], trino: 483}
partition: {by: []}
operations: {experience: some, other_writers: [], metrics: prometheus}
accept: {reads-stale: Dashboards may lag by half an hour.}
tables:
  orders:
    source: {table: public.orders, replica_identity: full}
    columns: order_id bigint not null, status string, total decimal(12,2), ordered_on date not null
    records: {key: [order_id]}
    ingest: {job: heavy}
    partition: {by: [{column: ordered_on, grain: month}], stable: true}
    measured: {date: 2026-01-14, rows: 900M, size: 310GB, inserts: 2M, updates: 5M, deletes: 900}
  order_notes:
    source: {table: public.Order Notes, primary_key: []}
    columns: order_id bigint not null, line_no int not null, `Note text` string comment 'As the customer typed it'
    records: {key: [order_id, line_no]}
  audit_log:
    source: {table: public.audit_log}
    columns: at timestamp not null, actor string
    measured: {date: 2026-01-14, rows: 4M, size: 1GB, inserts: 30000, updates: 0, deletes: 0}
