-- Makes a row of each change and restores the declared types. job/main puts the rows in the view
-- incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
WITH changes AS (
SELECT inline(array(IF(op = 'd', before, after))),
       op AS _change_operation_type,
       source.ts_ms AS _event_origin_ts_ms,
       source.lsn AS _event_lsn
FROM incoming
WHERE coalesce(op, raise_error('A message has no op: it is not a Debezium change, or the converter has schemas.enable=true')) IN ('r', 'c', 'u', 'd')
)
SELECT `order_id`,
       `customer_id`,
       `status`,
       `total_cents`,
       date_from_unix_date(`order_date`) AS `order_date`,
       `_change_operation_type`,
       `_event_origin_ts_ms`,
       `_event_lsn`
FROM changes
