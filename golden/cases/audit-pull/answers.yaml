# A Python job that appends what a JDBC cursor finds.
stage: prototype
source: {kind: jdbc, name: audit.entries, cursor: entry_id}
ingest: {mode: continuous, every: 10m, style: code}
records: {mutable: false}
operations: {other_writers: []}
accept:
  cursor-shows-too-little: Its transactions take seconds, and a trigger sets the cursor.
