version: 1
name: audit-pull
decided: 2026-01-15
stage: prototype
table:
  name: audit_pull
source:
  kind: jdbc
  name: audit.entries
  cursor: entry_id
ingest:
  mode: continuous
  every: 10m
  style: code
records:
  mutable: false
operations:
  other_writers: []
accept:
  cursor-shows-too-little: Its transactions take seconds, and a trigger sets the cursor.
