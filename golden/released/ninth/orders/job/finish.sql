-- Refuses a null ordering value. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT *
FROM incoming
WHERE assert_true(`_event_order` IS NOT NULL OR spark_partition_id() < 0 /* never; keeps this after any join */, 'The ordering column _event_order is null') IS NULL
