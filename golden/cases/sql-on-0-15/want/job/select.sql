-- Refuses a partition value that would not read back and refuses a null ordering value. job/main
-- puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT *
FROM incoming
WHERE assert_true((`branch` IN ('', '__HIVE_DEFAULT_PARTITION__')) IS NOT TRUE OR CAST(`closed` AS STRING) <=> 'true', 'Nothing was written: A value of branch is empty, and as a partition it would read as null. Replace it, as source.transform can, unless the table has such rows already. Or set partition.odd_values to write.') IS NULL
  AND assert_true((`branch` RLIKE '["#%\'*/:=?{^\\\\\\[\\]\\p{Cntrl}]') IS NOT TRUE OR CAST(`closed` AS STRING) <=> 'true', 'Nothing was written: A value of branch has a sign that a path must escape, such as a slash, a colon or a quote, and some readers would see a/b as a%2Fb. Replace it, as source.transform can, unless the table has such rows already. Or set partition.odd_values to write.') IS NULL
  AND assert_true(`changed_at` IS NOT NULL, 'The ordering column changed_at is null') IS NULL
