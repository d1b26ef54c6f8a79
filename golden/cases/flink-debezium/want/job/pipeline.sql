-- The Flink job. bin/submit.sh fills in each name in braces, and submits it.
-- Generated from hudigen.yaml: change the answers, not this file.

SET 'pipeline.name' = 'logistics.shipments';
SET 'execution.runtime-mode' = 'streaming';
-- Hudi commits when a checkpoint completes, so this is the cadence. Without it nothing is ever
-- committed.
SET 'execution.checkpointing.interval' = '300 s';
SET 'execution.checkpointing.dir' = '${CHECKPOINT_PATH}';
-- The last checkpoint outlives the job, for bin/submit.sh --restore.
SET 'execution.checkpointing.externalized-checkpoint-retention' = 'RETAIN_ON_CANCELLATION';
-- Times and computed partitions are the same on any cluster.
SET 'table.local-time-zone' = 'UTC';
-- A null in a NOT NULL column stops the job, which names the column.
SET 'table.exec.sink.not-null-enforcer' = 'ERROR';

-- The source. A column added upstream is left out until it is declared in hudigen.yaml.
-- Each change is read whole, as a row. Flink's own Debezium formats would hide its operation, and
-- can drop a delete after a restart.
CREATE TEMPORARY TABLE `incoming` (
  `before` ROW<`shipment_id` BIGINT, `status` STRING, `cost` DECIMAL(10,2), `ordered_on` INT, `updated_at` STRING>,
  `after` ROW<`shipment_id` BIGINT, `status` STRING, `cost` DECIMAL(10,2), `ordered_on` INT, `updated_at` STRING>,
  `op` STRING,
  `source` ROW<`ts_ms` BIGINT, `lsn` BIGINT>
) WITH (
  'connector' = 'kafka',
  'topic' = '${SOURCE_NAME}',
  'properties.bootstrap.servers' = '${KAFKA_BOOTSTRAP_SERVERS}',
  'properties.group.id' = 'logistics.shipments',
  'scan.startup.mode' = 'earliest-offset',
  'format' = 'json'
  ${SOURCE_OPTIONS}
);

-- The Hudi table. Its further options are in conf/hudi.properties.
-- _event_lsn is NOT NULL because a stored null would break later reads of its row.
CREATE TEMPORARY TABLE `logistics`.`shipments` (
  `shipment_id` BIGINT NOT NULL,
  `status` STRING,
  `cost` DECIMAL(10,2),
  `ordered_on` DATE,
  `updated_at` TIMESTAMP(6),
  `_change_operation_type` STRING NOT NULL,
  `_event_origin_ts_ms` BIGINT,
  `_event_lsn` BIGINT NOT NULL,
  `ordered_on_day` STRING,
  PRIMARY KEY (`shipment_id`) NOT ENFORCED
) PARTITIONED BY (`ordered_on_day`) WITH (
  'connector' = 'hudi',
  'path' = '${TABLE_PATH}'
  ${SINK_OPTIONS}
);

INSERT INTO `logistics`.`shipments`
WITH
-- A row for each change. Truncations and logical messages carry none. A message with no op is kept,
-- so that its nulls stop the job: the converter may have schemas.enable=true.
`changes` AS (
  SELECT
    CASE WHEN `op` = 'd' THEN `before`.`shipment_id` ELSE `after`.`shipment_id` END AS `shipment_id`,
    CASE WHEN `op` = 'd' THEN `before`.`status` ELSE `after`.`status` END AS `status`,
    CASE WHEN `op` = 'd' THEN `before`.`cost` ELSE `after`.`cost` END AS `cost`,
    CASE WHEN `op` = 'd' THEN `before`.`ordered_on` ELSE `after`.`ordered_on` END AS `ordered_on`,
    CASE WHEN `op` = 'd' THEN `before`.`updated_at` ELSE `after`.`updated_at` END AS `updated_at`,
    `op` AS `_change_operation_type`,
    `source`.`ts_ms` AS `_event_origin_ts_ms`,
    `source`.`lsn` AS `_event_lsn`
  FROM `incoming`
  WHERE `op` IS NULL OR `op` IN ('r', 'c', 'u', 'd')
),
-- Restores the declared types. Times are in UTC.
`typed` AS (
  SELECT
    `shipment_id`,
    `status`,
    `cost`,
    TIMESTAMPADD(DAY, `ordered_on`, DATE '1970-01-01') AS `ordered_on`,
    CASE WHEN TRY_CAST(`updated_at` AS BIGINT) IS NULL
      THEN TIMESTAMPADD(MINUTE,
        -COALESCE(CAST(REGEXP_EXTRACT(`updated_at`, '([+-]\d\d):\d\d$', 1) AS INT) * 60
          + CAST(REGEXP_EXTRACT(`updated_at`, '([+-])\d\d:\d\d$', 1) || REGEXP_EXTRACT(`updated_at`, '[+-]\d\d:(\d\d)$', 1) AS INT), 0),
        CAST(REGEXP_REPLACE(REPLACE(`updated_at`, 'T', ' '), '(Z|[+-]\d\d:\d\d)$', '') AS TIMESTAMP(6)))
      WHEN ABS(TRY_CAST(`updated_at` AS BIGINT)) < 1e14 THEN CAST(TO_TIMESTAMP_LTZ(TRY_CAST(`updated_at` AS BIGINT), 3) AS TIMESTAMP(6))
      ELSE CAST(FROM_UNIXTIME(CAST(FLOOR(TRY_CAST(`updated_at` AS BIGINT) * 0.000001) AS BIGINT))
        || '.' || RIGHT(CAST(TRY_CAST(`updated_at` AS BIGINT) + 100000000000000000 AS STRING), 6) AS TIMESTAMP(6)) END AS `updated_at`,
    `_change_operation_type`,
    `_event_origin_ts_ms`,
    `_event_lsn`
  FROM `changes`
)
SELECT
  `shipment_id`,
  `status`,
  `cost`,
  `ordered_on`,
  `updated_at`,
  `_change_operation_type`,
  `_event_origin_ts_ms`,
  `_event_lsn`,
  DATE_FORMAT(CAST(`ordered_on` AS TIMESTAMP(6)), 'yyyy-MM-dd') AS `ordered_on_day`
FROM `typed`;
