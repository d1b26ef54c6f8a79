version: 1
name: sessions-stream
decided: 2026-01-15
stage: production
table:
  name: sessions_stream
  owner: web-analytics
storage: azure
source:
  kind: kafka
  format: json
  name: web.sessions
columns:
  - {name: session_id, type: string, nullable: false}
  - {name: pages, type: array<string>}
  - {name: closed, type: boolean}
  - {name: seen_at, type: timestamp, nullable: false}
ingest:
  mode: continuous
  every: 5m
  style: stream
records:
  mutable: true
  key: [session_id]
  ordering: [seen_at]
  deletes: soft
  delete_when: {column: closed, equals: "true"}
  partial: true
size:
  projected: 80GB
reads:
  patterns: [lookup, changes]
  engines: [spark]
operations:
  experience: some
  other_writers: []
  metrics: datadog
