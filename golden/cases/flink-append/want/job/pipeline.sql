-- The Flink job. bin/submit.sh fills in each name in braces, and submits it.
-- Generated from hudigen.yaml: change the answers, not this file.

SET 'pipeline.name' = 'raw.page_views';
SET 'execution.runtime-mode' = 'streaming';
-- Hudi commits when a checkpoint completes, so this is the cadence. Without it nothing is ever
-- committed.
SET 'execution.checkpointing.interval' = '180 s';
SET 'execution.checkpointing.dir' = '${CHECKPOINT_PATH}';
-- The last checkpoint outlives the job, for bin/submit.sh --restore.
SET 'execution.checkpointing.externalized-checkpoint-retention' = 'RETAIN_ON_CANCELLATION';
-- Times and computed partitions are the same on any cluster.
SET 'table.local-time-zone' = 'UTC';
-- A null in a NOT NULL column stops the job, which names the column.
SET 'table.exec.sink.not-null-enforcer' = 'ERROR';

-- The source. A column added upstream is left out until it is declared in hudigen.yaml.
CREATE TEMPORARY TABLE `incoming` (
  `visit_id` STRING,
  `url` STRING,
  `viewed_at` STRING
) WITH (
  'connector' = 'kafka',
  'topic' = '${SOURCE_NAME}',
  'properties.bootstrap.servers' = '${KAFKA_BOOTSTRAP_SERVERS}',
  -- By default the messages of an aborted transaction are read too.
  'properties.isolation.level' = 'read_committed',
  'scan.startup.mode' = 'earliest-offset',
  'format' = 'json'
  ${SOURCE_OPTIONS}
);

-- The Hudi table. Its further options are in conf/hudi.properties.
CREATE TEMPORARY TABLE `raw`.`page_views` (
  `visit_id` STRING NOT NULL,
  `url` STRING,
  `viewed_at` TIMESTAMP(6) NOT NULL,
  `viewed_at_day` STRING
) PARTITIONED BY (`viewed_at_day`) WITH (
  'connector' = 'hudi',
  'path' = '${TABLE_PATH}'
  ${SINK_OPTIONS}
);

INSERT INTO `raw`.`page_views`
WITH
-- Restores the declared types. Times are in UTC.
`typed` AS (
  SELECT
    `visit_id`,
    `url`,
    TIMESTAMPADD(MINUTE,
      -COALESCE(CAST(REGEXP_EXTRACT(`viewed_at`, '([+-]\d\d):\d\d$', 1) AS INT) * 60
        + CAST(REGEXP_EXTRACT(`viewed_at`, '([+-])\d\d:\d\d$', 1) || REGEXP_EXTRACT(`viewed_at`, '[+-]\d\d:(\d\d)$', 1) AS INT), 0),
      CAST(REGEXP_REPLACE(REPLACE(`viewed_at`, 'T', ' '), '(Z|[+-]\d\d:\d\d)$', '') AS TIMESTAMP(6))) AS `viewed_at`
  FROM `incoming`
)
SELECT
  `visit_id`,
  `url`,
  `viewed_at`,
  DATE_FORMAT(`viewed_at`, 'yyyy-MM-dd') AS `viewed_at_day`
FROM `typed`;
