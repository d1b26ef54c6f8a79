-- The Flink job. bin/submit.sh fills in each name in braces, and submits it.
-- Generated from hudigen.yaml: change the answers, not this file.

SET 'pipeline.name' = 'default.orders';
SET 'execution.runtime-mode' = 'streaming';
-- Hudi commits when a checkpoint completes, so this is the cadence. Without it nothing is ever
-- committed.
SET 'execution.checkpointing.interval' = '3 s';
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
  `before` ROW<`order_id` BIGINT, `customer_id` BIGINT, `status` STRING, `total_cents` BIGINT, `order_date` INT>,
  `after` ROW<`order_id` BIGINT, `customer_id` BIGINT, `status` STRING, `total_cents` BIGINT, `order_date` INT>,
  `op` STRING,
  `source` ROW<`ts_ms` BIGINT, `lsn` BIGINT>
) WITH (
  'connector' = 'kafka',
  'topic' = '${SOURCE_NAME}',
  'properties.bootstrap.servers' = '${KAFKA_BOOTSTRAP_SERVERS}',
  'properties.group.id' = 'default.orders',
  'scan.startup.mode' = 'earliest-offset',
  'format' = 'json'
  ${SOURCE_OPTIONS}
);

-- The Hudi table. Its further options are in conf/hudi.properties.
-- _event_lsn is NOT NULL because a stored null would break later reads of its row.
CREATE TEMPORARY TABLE `default`.`orders` (
  `order_id` BIGINT NOT NULL,
  `customer_id` BIGINT,
  `status` STRING,
  `total_cents` BIGINT,
  `order_date` DATE,
  `_change_operation_type` STRING NOT NULL,
  `_event_origin_ts_ms` BIGINT,
  `_event_lsn` BIGINT NOT NULL,
  `order_date_day` STRING,
  PRIMARY KEY (`order_id`) NOT ENFORCED
) PARTITIONED BY (`order_date_day`) WITH (
  'connector' = 'hudi',
  'path' = '${TABLE_PATH}'
  ${SINK_OPTIONS}
);

INSERT INTO `default`.`orders`
WITH
-- A row for each change. Truncations and logical messages carry none. A message with no op is kept,
-- so that its nulls stop the job: the converter may have schemas.enable=true.
`changes` AS (
  SELECT
    CASE WHEN `op` = 'd' THEN `before`.`order_id` ELSE `after`.`order_id` END AS `order_id`,
    CASE WHEN `op` = 'd' THEN `before`.`customer_id` ELSE `after`.`customer_id` END AS `customer_id`,
    CASE WHEN `op` = 'd' THEN `before`.`status` ELSE `after`.`status` END AS `status`,
    CASE WHEN `op` = 'd' THEN `before`.`total_cents` ELSE `after`.`total_cents` END AS `total_cents`,
    CASE WHEN `op` = 'd' THEN `before`.`order_date` ELSE `after`.`order_date` END AS `order_date`,
    `op` AS `_change_operation_type`,
    `source`.`ts_ms` AS `_event_origin_ts_ms`,
    `source`.`lsn` AS `_event_lsn`
  FROM `incoming`
  WHERE `op` IS NULL OR `op` IN ('r', 'c', 'u', 'd')
),
-- Restores the declared types. Times are in UTC.
`typed` AS (
  SELECT
    `order_id`,
    `customer_id`,
    `status`,
    `total_cents`,
    TIMESTAMPADD(DAY, `order_date`, DATE '1970-01-01') AS `order_date`,
    `_change_operation_type`,
    `_event_origin_ts_ms`,
    `_event_lsn`
  FROM `changes`
)
SELECT
  `order_id`,
  `customer_id`,
  `status`,
  `total_cents`,
  `order_date`,
  `_change_operation_type`,
  `_event_origin_ts_ms`,
  `_event_lsn`,
  DATE_FORMAT(CAST(`order_date` AS TIMESTAMP(6)), 'yyyy-MM-dd') AS `order_date_day`
FROM `typed`;
