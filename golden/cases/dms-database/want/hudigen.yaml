version: 1
name: dms-database
decided: 2026-01-15
stage: prototype
table:
  database: billing
runtime:
  platform: emr-serverless
  hudi: 1.0.2
  scheduler: airflow
storage: s3
source:
  kind: files
  format: parquet
  envelope: dms
ingest:
  mode: scheduled
  every: 1h
reads:
  engines: [athena]
operations:
  other_writers: []
accept:
  truncate-unseen: No table is ever truncated.
tables:
  invoices:
    source:
      table: billing.invoices
    columns: |
      id bigint not null,
      amount decimal(12,2)
    records:
      key: [id]
  payments:
    source:
      table: billing.payments
    columns: |
      id bigint not null,
      invoice_id bigint,
      paid_at timestamp
    records:
      key: [id]
