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

-- The source.
-- Each change is read whole, as a row. Flink's own Debezium formats would hide its operation, and
-- can drop a delete after a restart.
CREATE TEMPORARY TABLE `incoming` (
  `schema` ROW<`fields` ARRAY<ROW<`fields` ARRAY<STRING>>>>,
  `payload` ROW<`before` ROW<`shipment_id` STRING, `status` STRING, `cost` STRING, `ordered_on` STRING, `updated_at` STRING>, `after` ROW<`shipment_id` STRING, `status` STRING, `cost` STRING, `ordered_on` STRING, `updated_at` STRING>, `source` ROW<`ts_ms` BIGINT, `lsn` BIGINT, `sequence` STRING, `snapshot` STRING>, `op` STRING, `hudigen` STRING, `ts_us` BIGINT>,
  `_partition` INT METADATA FROM 'partition' VIRTUAL,
  `_arrival` AS PROCTIME(),
  `_offset` BIGINT METADATA FROM 'offset' VIRTUAL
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
-- _event_order is NOT NULL because a stored null would break later reads of its row.
CREATE TEMPORARY TABLE `logistics`.`shipments` (
  `shipment_id` BIGINT NOT NULL,
  `status` STRING,
  `cost` DECIMAL(10,2),
  `ordered_on` DATE,
  `updated_at` TIMESTAMP(6),
  `_change_operation_type` STRING NOT NULL,
  `_event_origin_ts_ms` BIGINT,
  `_event_lsn` BIGINT NOT NULL,
  `_event_order` BIGINT NOT NULL,
  `ordered_on_day` STRING,
  PRIMARY KEY (`shipment_id`) NOT ENFORCED
) PARTITIONED BY (`ordered_on_day`) WITH (
  'connector' = 'hudi',
  'path' = '${TABLE_PATH}'
  ${SINK_OPTIONS}
);

INSERT INTO `logistics`.`shipments`
WITH
-- A row for each change. _sent is when Debezium handled it, in microseconds. _place sorts as the
-- database's log does.
`changes` AS (
  SELECT
    CASE WHEN `payload`.`op` = 'd' THEN `payload`.`before`.`shipment_id` ELSE `payload`.`after`.`shipment_id` END AS `shipment_id`,
    CASE WHEN `payload`.`op` = 'd' THEN `payload`.`before`.`status` ELSE `payload`.`after`.`status` END AS `status`,
    CASE WHEN `payload`.`op` = 'd' THEN `payload`.`before`.`cost` ELSE `payload`.`after`.`cost` END AS `cost`,
    CASE WHEN `payload`.`op` = 'd' THEN `payload`.`before`.`ordered_on` ELSE `payload`.`after`.`ordered_on` END AS `ordered_on`,
    CASE WHEN `payload`.`op` = 'd' THEN `payload`.`before`.`updated_at` ELSE `payload`.`after`.`updated_at` END AS `updated_at`,
    `payload`.`op` AS `_change_operation_type`,
    `payload`.`source`.`ts_ms` AS `_event_origin_ts_ms`,
    CASE WHEN `payload`.`op` = 'r' THEN 0 ELSE `payload`.`source`.`lsn` END AS `_event_lsn`,
    `payload`.`op` AS `_op`,
    `payload`.`ts_us` AS `_sent`,
    `payload`.`hudigen` IS NOT NULL AND `payload`.`source`.`snapshot` IS DISTINCT FROM 'false' AS `_marked`,
    ARRAY_JOIN(`schema`.`fields`[1].`fields`, ';') || ';' AS `_fields`,
    CARDINALITY(`schema`.`fields`[1].`fields`) AS `_width`,
    `payload`.`source`.`snapshot` LIKE 'first%' AND `_offset` > 0 AS `_anew`,
    `payload`.`op` = 'u' AND `payload`.`before` IS NOT NULL AND (`payload`.`before`.`shipment_id` IS DISTINCT FROM `payload`.`after`.`shipment_id`) AS `_rekeyed`,
    LPAD(CAST(COALESCE(CAST(REGEXP_EXTRACT(`payload`.`source`.`sequence`, '^."([0-9]+)', 1) AS BIGINT), `payload`.`source`.`lsn`) AS STRING), 20, '0') || LPAD(CAST(`payload`.`source`.`lsn` AS STRING), 20, '0') AS `_place`,
    CASE WHEN `payload`.`op` <> 'r' THEN LPAD(CAST(`payload`.`ts_us` AS STRING), 19, '0') || LPAD(CAST(COALESCE(CAST(REGEXP_EXTRACT(`payload`.`source`.`sequence`, '^."([0-9]+)', 1) AS BIGINT), `payload`.`source`.`lsn`) AS STRING), 20, '0') || LPAD(CAST(`payload`.`source`.`lsn` AS STRING), 20, '0') END AS `_newest`,
    `_partition`,
    `_offset`,
    `_arrival`
  FROM `incoming`
),
-- A change's order is the time at which it was sent, raised where need be above that of the message
-- before it. So it follows Kafka's order, and also holds from one topic or server to the next.
`ordered` AS (
  SELECT
    *,
    `_offset` + MAX(`_sent` - `_offset`) OVER `so_far` AS `_order`,
    MAX(`_newest`) OVER `so_far` AS `_newest_so_far`
  FROM `changes`
  WINDOW `so_far` AS (PARTITION BY `_partition` ORDER BY `_arrival` ROWS UNBOUNDED PRECEDING)
),
-- Restores the declared types, with times in UTC. Flink's SQL cannot raise an error, so a change
-- that would leave the table unlike its source stops the job by a cast that fails on the reason. A
-- message that is older than one before it, both by the clock and in the log, has been sent again
-- and is dropped.
`typed` AS (
  SELECT
    TRY_CAST(`shipment_id` AS BIGINT) AS `shipment_id`,
    `status` AS `status`,
    TRY_CAST(`cost` AS DECIMAL(10,2)) AS `cost`,
    CASE WHEN TRY_CAST(`ordered_on` AS BIGINT) BETWEEN -719162 AND 2932896 THEN TIMESTAMPADD(DAY, TRY_CAST(`ordered_on` AS INT), DATE '1970-01-01') END AS `ordered_on`,
    CASE WHEN TRY_CAST(`updated_at` AS BIGINT) BETWEEN -62135596800000000 AND 253402300799999999 THEN CAST(CAST(TIMESTAMPADD(DAY, CAST((TRY_CAST(`updated_at` AS BIGINT) + 62135596800000000) / 86400000000 AS INT), DATE '0001-01-01') AS STRING)
        || FROM_UNIXTIME(MOD((TRY_CAST(`updated_at` AS BIGINT) + 62135596800000000) / 1000000, 86400), ' HH:mm:ss.') || LPAD(CAST(MOD((TRY_CAST(`updated_at` AS BIGINT) + 62135596800000000), 1000000) AS STRING), 6, '0') AS TIMESTAMP(6))
      WHEN REGEXP(CAST(`updated_at` AS STRING), '^[0-9]{4}-') THEN TIMESTAMPADD(MINUTE,
        -COALESCE(CAST(REGEXP_EXTRACT(CAST(`updated_at` AS STRING), '([+-]\d\d):\d\d$', 1) AS INT) * 60
          + CAST(REGEXP_EXTRACT(CAST(`updated_at` AS STRING), '([+-])\d\d:\d\d$', 1) || REGEXP_EXTRACT(CAST(`updated_at` AS STRING), '[+-]\d\d:(\d\d)$', 1) AS INT), 0),
        CAST(REGEXP_REPLACE(REPLACE(CAST(`updated_at` AS STRING), 'T', ' '), '(Z|[+-]\d\d:\d\d)$', '') AS TIMESTAMP(6))) END AS `updated_at`,
    `_change_operation_type`,
    `_event_origin_ts_ms`,
    `_event_lsn`,
    `_order` AS `_event_order`
  FROM `ordered`
  WHERE CASE
    WHEN `_sent` < CAST(LEFT(`_newest_so_far`, 19) AS BIGINT) AND `_place` < SUBSTRING(`_newest_so_far`, 20) THEN FALSE
    ELSE CAST(COALESCE('Nothing was written: ' || CASE
      WHEN `_op` IS NULL
        THEN 'A message is not a Debezium change with its schema. Give the connector the settings of conf/debezium.properties, value.converter.schemas.enable=true among them, and a new topic.'
      WHEN `_op` = 't'
        THEN 'The source table was truncated. See "Rebuilding the table" in the decision record.'
      WHEN `_anew`
        THEN 'The connector has taken another full snapshot, as it does when it has lost its place, so deletes may be missing. See "Rebuilding the table" in the decision record.'
      WHEN NOT `_marked`
        THEN 'A message comes from a connector that lacks the settings of conf/debezium.properties, and may drop a TRUNCATE or change values. Give it those settings. Then see "The job refuses a message" in the decision record.'
      WHEN `_sent` >= CAST('${COLUMNS_SINCE}' AS BIGINT) AND REGEXP_EXTRACT(`_fields`, '"field":"(?!(?:shipment_id|status|cost|ordered_on|updated_at)")([^"]+)"[}];', 1) IS NOT NULL
        THEN 'The source has columns that hudigen.yaml lacks: ' || REGEXP_EXTRACT(`_fields`, '"field":"(?!(?:shipment_id|status|cost|ordered_on|updated_at)")([^"]+)"[}];', 1) || '. Add them to columns; source.transform can leave one out. If one has a default or replaces another, take an incremental snapshot too. Then set COLUMNS_SINCE to the time that follows.'
      WHEN `_sent` >= CAST('${COLUMNS_SINCE}' AS BIGINT) AND `_width` < 5
        THEN 'The source does not send these columns: one that the message''s schema lacks. Take them out of columns, and run hudigen regen with --allow-rewrite; the table itself can stay. PostgreSQL sends no generated column; compute it in source.transform.'
      WHEN REGEXP_EXTRACT(`_fields`, '(?:time[.](?:Nano|Structured|Iso|MicroDuration|Timestamp"|Time")|Decimal")[^;]*"field":"([^"]+)"[}];', 1) IS NOT NULL
        THEN REGEXP_EXTRACT(`_fields`, '(?:time[.](?:Nano|Structured|Iso|MicroDuration|Timestamp"|Time")|Decimal")[^;]*"field":"([^"]+)"[}];', 1) || ' comes in a form that loses digits or months. Set time.precision.mode, decimal.handling.mode and interval.handling.mode as conf/debezium.properties does. Then see "The job refuses a message" in the decision record. For BIGINT UNSIGNED, declare decimal(20,0).'
      WHEN REGEXP_EXTRACT(`_fields`, '(?:time[.](?:Date|Micro)|"bytes")[^;]*"field":"(status)"[}];', 1) IS NOT NULL
        THEN REGEXP_EXTRACT(`_fields`, '(?:time[.](?:Date|Micro)|"bytes")[^;]*"field":"(status)"[}];', 1) || ' comes in a form that Flink cannot turn into its type. Declare a time of day as bigint, and bytes as binary; or write with Spark.'
      WHEN REGEXP_EXTRACT(`_fields`, 'time[.]Micro[^;]*"field":"(ordered_on)"[}];', 1) IS NOT NULL
        THEN REGEXP_EXTRACT(`_fields`, 'time[.]Micro[^;]*"field":"(ordered_on)"[}];', 1) || ' comes in a form that Flink cannot turn into its type. Declare a time of day as bigint, and bytes as binary; or write with Spark.'
      WHEN REGEXP_EXTRACT(`_fields`, 'time[.](?:Date|MicroTime")[^;]*"field":"(updated_at)"[}];', 1) IS NOT NULL
        THEN REGEXP_EXTRACT(`_fields`, 'time[.](?:Date|MicroTime")[^;]*"field":"(updated_at)"[}];', 1) || ' comes in a form that Flink cannot turn into its type. Declare a time of day as bigint, and bytes as binary; or write with Spark.'
      WHEN REGEXP_EXTRACT(`_fields`, '"type":"double"[^;]*"field":"(cost)"[}];', 1) IS NOT NULL
        THEN REGEXP_EXTRACT(`_fields`, '"type":"double"[^;]*"field":"(cost)"[}];', 1) || ' comes in a form that Flink cannot turn into its type. Declare a time of day as bigint, and bytes as binary; or write with Spark.'
      WHEN `_rekeyed`
        THEN 'An update has changed records.key, and the old row would stay. Set message.key.columns as conf/debezium.properties does. See "Rebuilding the table" in the decision record.'
      WHEN `_op` = 'd'
        THEN CAST(NULL AS STRING)
      WHEN CASE
        WHEN REGEXP(CAST(`status` AS STRING), U&'^(..)?(__debezium_unavailable_value(":"|"]|\0024)|5,95,100,101,98,101,122,105,117,109,95,|b68a35a7-17ad-35b3-af2a-ae46edb4545a"]\0024)') THEN 'status' END IS NOT NULL
        THEN CASE
        WHEN REGEXP(CAST(`status` AS STRING), U&'^(..)?(__debezium_unavailable_value(":"|"]|\0024)|5,95,100,101,98,101,122,105,117,109,95,|b68a35a7-17ad-35b3-af2a-ae46edb4545a"]\0024)') THEN 'status' END || ' holds Debezium''s placeholder for a large value. Set REPLICA IDENTITY FULL, as sql/source.sql does. Then see "The job refuses a message" in the decision record.'
      WHEN CASE
        WHEN `shipment_id` IS NOT NULL AND (TRY_CAST(`shipment_id` AS BIGINT) IS NOT NULL AND NOT REGEXP(CAST(`shipment_id` AS STRING), '[.]')) IS NOT TRUE THEN 'shipment_id'
        WHEN `cost` IS NOT NULL AND (TRY_CAST(`cost` AS DECIMAL(10,2)) IS NOT NULL AND NOT REGEXP(CAST(`cost` AS STRING), '[.][0-9]{2}0*[1-9]|(?<![.0-9])[1-9][0-9]{8}')) IS NOT TRUE THEN 'cost'
        WHEN `ordered_on` IS NOT NULL AND (TRY_CAST(`ordered_on` AS BIGINT) BETWEEN -719162 AND 2932896) IS NOT TRUE THEN 'ordered_on'
        WHEN `updated_at` IS NOT NULL AND (TRY_CAST(`updated_at` AS BIGINT) BETWEEN -62135596800000000 AND 253402300799999999 OR REGEXP(CAST(`updated_at` AS STRING), '^[0-9]{4}-')) IS NOT TRUE THEN 'updated_at' END IS NOT NULL
        THEN CASE
        WHEN `shipment_id` IS NOT NULL AND (TRY_CAST(`shipment_id` AS BIGINT) IS NOT NULL AND NOT REGEXP(CAST(`shipment_id` AS STRING), '[.]')) IS NOT TRUE THEN 'shipment_id'
        WHEN `cost` IS NOT NULL AND (TRY_CAST(`cost` AS DECIMAL(10,2)) IS NOT NULL AND NOT REGEXP(CAST(`cost` AS STRING), '[.][0-9]{2}0*[1-9]|(?<![.0-9])[1-9][0-9]{8}')) IS NOT TRUE THEN 'cost'
        WHEN `ordered_on` IS NOT NULL AND (TRY_CAST(`ordered_on` AS BIGINT) BETWEEN -719162 AND 2932896) IS NOT TRUE THEN 'ordered_on'
        WHEN `updated_at` IS NOT NULL AND (TRY_CAST(`updated_at` AS BIGINT) BETWEEN -62135596800000000 AND 253402300799999999 OR REGEXP(CAST(`updated_at` AS STRING), '^[0-9]{4}-')) IS NOT TRUE THEN 'updated_at' END || ' does not fit its type. Declare a type that holds the database''s values, by hudigen regen, which says whether that takes a new table. Or correct the row in the database. Then see "The job refuses a message" in the decision record.'
      END || ' Sent at ', '')
      || CAST(COALESCE(`_sent`, 0) AS STRING) AS BIGINT) >= 0 END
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
  `_event_order`,
  DATE_FORMAT(CAST(`ordered_on` AS TIMESTAMP(6)), 'yyyy-MM-dd') AS `ordered_on_day`
FROM `typed`;
