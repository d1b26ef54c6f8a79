# A spreadsheet that is saved once a month.
stage: prototype
runtime: {scheduler: airflow}
source:
  kind: files
  format: csv
  separator: semicolon
  headers: {price: Preis in EUR}
columns:
  - {name: article, type: string, nullable: false}
  - {name: price, type: 'decimal(10,2)'}
  - {name: valid_from, type: date, nullable: false}
ingest: {mode: scheduled, every: monthly, at: "06:30"}
records: {mutable: true, key: [article], ordering: [valid_from]}
operations: {other_writers: []}
accept:
  ordering-type: A price changes at most once a day.
