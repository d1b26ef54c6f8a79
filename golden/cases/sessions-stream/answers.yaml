# Structured Streaming into Hudi's sink, with partial updates and soft deletes.
stage: production
table: {owner: web-analytics}
storage: azure
source: {kind: kafka, format: json, name: web.sessions}
columns:
  - {name: session_id, type: string, nullable: false}
  - {name: pages, type: array<string>}
  - {name: closed, type: boolean}
  - {name: seen_at, type: timestamp, nullable: false}
ingest: {mode: continuous, every: 5m, style: stream}
records:
  mutable: true
  key: [session_id]
  ordering: [seen_at]
  partial: true
  deletes: soft
  delete_when: {column: closed, equals: "true"}
size: {projected: 80GB}
reads: {engines: [spark], patterns: [lookup, changes]}
operations: {experience: some, other_writers: [], metrics: datadog}
