# The streamer's two jobs for DMS files that S3 announces, read by Athena.
stage: production
table: {name: trips, database: rides, owner: mobility}
storage: s3
source: {kind: s3-events, format: parquet, envelope: dms}
ingest: {mode: scheduled, every: 1h}
records: {mutable: true, key: [trip_id]}
size: {projected: 60GB}
reads: {engines: [athena]}
operations: {other_writers: [], metrics: cloudwatch}
accept:
  truncate-unseen: Nobody may truncate the trips table.
  deletes-forgotten: DMS sends each change once, and we backfill nothing.
