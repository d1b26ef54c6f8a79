# A table for Snowflake, Iceberg and Delta readers, whose rows expire.
stage: production
table: {database: shop}
storage: s3
runtime: {platform: glue, hudi: 1.0.2, scheduler: airflow}
source: {kind: files, format: parquet}
columns: order_id bigint not null, total decimal(12,2), order_date date not null, updated_at timestamp not null
ingest: {mode: scheduled, every: 1h}
records: {mutable: true, key: [order_id], ordering: [updated_at], keep: {for: 2y, by: order_date}}
size: {projected: 400GB, records_projected: 500M}
reads: {engines: [snowflake, iceberg, delta], filters: [order_date]}
partition: {stable: true}
operations: {other_writers: []}
