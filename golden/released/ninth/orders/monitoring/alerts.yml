# Prometheus rules for the revisit conditions of sales.orders. Add this file to rule_files.
# To make the links whole, set the external label pipelines_url to the address of the directory
# that holds this pipeline, ending in a slash.
# Generated from hudigen.yaml: change the answers, not this file.
groups:
  - name: 'hudi sales.orders'
    rules:
      - alert: HudiSlowCommits
        expr: 'quantile_over_time(0.95, orders_deltacommit_duration{job="sales.orders"}[200m]) > 300000'
        labels:
          severity: warning
          table: 'sales.orders'
          owner: 'data-platform'
        annotations:
          summary: 'sales.orders. Commit time: p95 above 5m.'
          runbook_url: '{{ $externalLabels.pipelines_url }}orders/docs/playbook.md#hudislowcommits'
      - alert: HudiNoCommits
        expr: 'time() - max(max_over_time(orders_deltacommit_commitTime{job="sales.orders"}[15m])) / 1000 > 900 or absent_over_time(orders_deltacommit_commitTime{job="sales.orders"}[15m])'
        labels:
          severity: critical
          table: 'sales.orders'
          owner: 'data-platform'
        annotations:
          summary: 'sales.orders. Time since the last commit: over 15m.'
          runbook_url: '{{ $externalLabels.pipelines_url }}orders/docs/playbook.md#hudinocommits'
      - alert: HudiSlowKeyLookUp
        expr: 'quantile_over_time(0.95, orders_source_read_and_index_duration_duration{job="sales.orders"}[200m]) > 150000'
        labels:
          severity: warning
          table: 'sales.orders'
          owner: 'data-platform'
        annotations:
          summary: 'sales.orders. Time to read the source and look up keys: p95 above 150s.'
          runbook_url: '{{ $externalLabels.pipelines_url }}orders/docs/playbook.md#hudislowkeylookup'
      - alert: HudiCompactionPending
        expr: 'orders_compaction_pendingCompactionInstantCount{job="sales.orders"} > 0'
        for: 30m
        labels:
          severity: warning
          table: 'sales.orders'
          owner: 'data-platform'
        annotations:
          summary: 'sales.orders. Pending compaction: older than 30m.'
          runbook_url: '{{ $externalLabels.pipelines_url }}orders/docs/playbook.md#hudicompactionpending'
