-- Refuses a null ordering value. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT *
FROM incoming
WHERE assert_true(`updated_ts` IS NOT NULL OR spark_partition_id() < 0 /* never; keeps this after any join */, 'The ordering column updated_ts is null') IS NULL
