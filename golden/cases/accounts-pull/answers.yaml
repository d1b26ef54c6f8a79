# A Python job that pulls changed rows, and looks behind its cursor for late ones.
stage: prototype
source: {kind: jdbc, name: crm.accounts, cursor: updated_at}
ingest: {mode: scheduled, every: 1h}
records: {mutable: true, key: [id], ordering: [updated_at]}
operations: {other_writers: []}
accept:
  cursor-shows-too-little: Its transactions take seconds, and a trigger sets the cursor.
