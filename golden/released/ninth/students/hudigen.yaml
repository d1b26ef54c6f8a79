version: 1
name: students
decided: 2026-01-15
stage: prototype
table:
  name: students
  tags:
    cost-centre: data
source:
  kind: files
  format: json
columns:
  - {name: student_id, type: bigint, nullable: false}
  - {name: name, type: string}
  - {name: created, type: string, nullable: false}
  - {name: updated_ts, type: bigint, nullable: false}
ingest:
  mode: scheduled
  every: 1d
  style: code
records:
  mutable: true
  key: [student_id]
  ordering: [updated_ts]
operations:
  other_writers: []
overrides:
  lookback:
    value: 30d
    reason: Audits
properties:
  hoodie.parquet.max.file.size: "268435456"
