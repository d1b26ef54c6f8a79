-- Runs the team's transform and refuses a partition value that would not read back. job/main puts
-- the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
WITH transformed AS (
SELECT id, dt FROM incoming WHERE dt = '${RUN_DATE}'
)
SELECT *
FROM transformed
WHERE assert_true((CAST(`dt` AS STRING) IN ('', '__HIVE_DEFAULT_PARTITION__')) IS NOT TRUE OR spark_partition_id() < 0 /* never; keeps this after any join */, 'Nothing was written: A value of dt is empty, and as a partition it would read as null. Replace it, as source.transform can, unless the table has such rows already. Or set partition.odd_values to write.') IS NULL
