# Prometheus rules for the tables of shop. Add this file to rule_files.
# An idle table gets no commit, so these go by what the job reports after each table's turn.
# Generated from hudigen.yaml: change the answers, not this file.
groups:
  - name: 'hudi shop'
    rules:
      - alert: HudiTableFails
        expr: '{__name__=~".+_hudigen_failed", job=~"shop[.]orders|shop[.]order_notes|shop[.]audit_log"} > 0'
        labels:
          severity: critical
          pipeline: 'shop'
          owner: 'data-platform'
        annotations:
          summary: '{{ $labels.job }} fails, and keeps its place in the source. The job''s log has the cause, after "Table NAME failed".'
      - alert: HudiTableUnchecked
        expr: '{__name__=~".+_hudigen_checkedTime", job=~"shop[.]orders|shop[.]order_notes|shop[.]audit_log"} / 1000 < time() - 900'
        labels:
          severity: critical
          pipeline: 'shop'
          owner: 'data-platform'
        annotations:
          summary: '{{ $labels.job }} has had no turn for 15m. See whether its job runs; if rounds take too long, give a heavy table an ingest.job.'
      - alert: HudiNoMetrics
        expr: 'absent({__name__=~".+_hudigen_checkedTime", job=~"shop[.]orders|shop[.]order_notes|shop[.]audit_log"})'
        for: 15m
        labels:
          severity: critical
          pipeline: 'shop'
          owner: 'data-platform'
        annotations:
          summary: 'No table of shop reports. See whether the job runs, and reaches the push gateway.'
      - alert: HudiUndeclaredColumns
        expr: '{__name__=~".+_hudigen_undeclaredColumns", job=~"shop[.]orders|shop[.]order_notes|shop[.]audit_log"} > 0'
        labels:
          severity: warning
          pipeline: 'shop'
          owner: 'data-platform'
        annotations:
          summary: '{{ $labels.job }} has columns that hudigen.yaml lacks. Run hudigen regen --schema, which says how to fill them in the older rows.'
      - alert: HudiCompactionPending
        expr: '{__name__=~".+_compaction_pendingCompactionInstantCount", job=~"shop[.]orders|shop[.]order_notes|shop[.]audit_log"} > 0'
        for: 15m
        labels:
          severity: warning
          pipeline: 'shop'
          owner: 'data-platform'
        annotations:
          summary: '{{ $labels.job }} has had a compaction pending for 15m. Its next write runs it.'
