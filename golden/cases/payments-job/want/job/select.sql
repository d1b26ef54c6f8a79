-- Makes a row of each change and restores the declared types. job/main puts the rows in the view
-- incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
WITH changes AS (
SELECT inline(array(IF(op = 'd', before, after))),
       op AS _change_operation_type,
       source.ts_ms AS _event_origin_ts_ms,
       source.file AS _event_bin_file,
       source.pos AS _event_pos
FROM incoming
WHERE coalesce(op, raise_error('A message has no op: it is not a Debezium change, or the converter has schemas.enable=true')) IN ('r', 'c', 'u', 'd')
)
SELECT `payment_id`,
       CASE WHEN `amount` IS NOT NULL THEN coalesce(try_cast(`amount` AS decimal(12,2)), raise_error('amount is not a number; set decimal.handling.mode=string in the connector')) END AS `amount`,
       CAST(CASE WHEN abs(try_cast(CAST(`paid_at` AS STRING) AS BIGINT)) < 1e14 THEN timestamp_millis(try_cast(CAST(`paid_at` AS STRING) AS BIGINT)) WHEN try_cast(CAST(`paid_at` AS STRING) AS BIGINT) IS NOT NULL THEN timestamp_micros(try_cast(CAST(`paid_at` AS STRING) AS BIGINT)) ELSE CAST(CAST(`paid_at` AS STRING) AS TIMESTAMP) END AS timestamp) AS `paid_at`,
       `_change_operation_type`,
       `_event_origin_ts_ms`,
       `_event_bin_file`,
       `_event_pos`
FROM changes
