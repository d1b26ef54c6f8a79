# The smallest start: a daily drop of JSON files, on defaults.
version: 1
stage: prototype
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
records:
  mutable: true
  key: [student_id]
  ordering: [updated_ts]
operations:
  other_writers: []
