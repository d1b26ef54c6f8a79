# A summary of another Hudi table, recomputed in SQL one day at a time.
version: 1
stage: production
table:
  name: daily_sales
  database: dws
  owner: finance-data
engine: spark
storage: hdfs
source:
  kind: hudi
  name: dwd.order_detail
  delivers: partitions
  transform: |
    SELECT o.dt, o.user_id, o.product_id,
           SUM(o.amount) AS total_amount,
           COUNT(DISTINCT o.order_id) AS order_cnt
    FROM <SRC> o
    WHERE o.dt = '${RUN_DATE}' AND o.status = 1
    GROUP BY o.dt, o.user_id, o.product_id
columns:
  - {name: order_id, type: string, nullable: false}
  - {name: user_id, type: string, nullable: false}
  - {name: product_id, type: string, nullable: false}
  - {name: amount, type: 'decimal(18,2)'}
  - {name: status, type: int, comment: '1 paid, 2 shipped, 3 complete'}
  - {name: create_time, type: timestamp, nullable: false}
  - {name: dt, type: string, nullable: false}
ingest:
  mode: scheduled
  every: 1d
  style: sql
size:
  projected: 600GB
reads:
  filters: [dt]
  lookback: 30d
  engines: [spark, hive]
  oldest_hudi: "1.2"
partition:
  by:
    - {column: dt, grain: day}
operations:
  other_writers: []
