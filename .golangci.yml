version: "2"

run:
  build-tags: [engine, streamer, flink, proof, faults, openlineage, bench, xtable]
  allow-parallel-runners: true

linters:
  default: standard
  enable: [errorlint, gocritic, misspell, revive, unconvert, unparam]
  settings:
    misspell:
      locale: UK
      # Hudi's, Spark's, Java's, MySQL's, Maven's and Prometheus's own words.
      ignore-rules: [artifact, artifacts, catalog, catalogs, deserializer, honor, optimize, optimized, recognize, serialization, serializer, synchronized]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
