version: 1
name: accounts-pull
decided: 2026-01-15
stage: prototype
table:
  name: accounts_pull
source:
  kind: jdbc
  name: crm.accounts
  cursor: updated_at
ingest:
  mode: scheduled
  every: 1h
records:
  mutable: true
  key: [id]
  ordering: [updated_at]
operations:
  other_writers: []
accept:
  cursor-shows-too-little: Its transactions take seconds, and a trigger sets the cursor.
