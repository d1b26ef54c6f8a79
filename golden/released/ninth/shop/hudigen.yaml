version: 1
name: shop
decided: 2026-01-15
stage: production
table:
  database: shop
  description: The shop's database.
  owner: data-platform
  tags:
    cost-centre: data
engine: spark
storage: s3
source:
  kind: kafka
  format: json
  envelope: debezium-postgres
  name: shop
  tables: [public.*]
  skip_tables: ['*_tmp']
ingest:
  mode: continuous
  every: 5m
size:
  projected: 5GB
reads:
  patterns: [scan]
  engines: [spark, trino]
  trino: 483
partition:
  by: []
operations:
  experience: some
  other_writers: []
  metrics: prometheus
accept:
  reads-stale: Dashboards may lag by half an hour.
tables:
  orders:
    source:
      table: public.orders
      replica_identity: full
    columns: |
      order_id bigint not null,
      status string,
      total decimal(12,2),
      ordered_on date not null
    ingest:
      job: heavy
    records:
      key: [order_id]
    measured: {date: 2026-01-14, rows: 900M, size: 310GB, inserts: 2M, updates: 5M, deletes: 900}
    partition:
      by:
        - {column: ordered_on, grain: month}
      stable: true
  order_notes:
    source:
      headers:
        Note_text: Note text
      table: public.Order Notes
      primary_key: []
    columns: |
      order_id bigint not null,
      line_no int not null,
      Note_text string comment 'As the customer typed it'
    records:
      key: [order_id, line_no]
  audit_log:
    source:
      table: public.audit_log
    columns: |
      at timestamp not null,
      actor string
    measured: {date: 2026-01-14, rows: 4M, size: 1GB, inserts: '30,000', updates: 0, deletes: 0}
