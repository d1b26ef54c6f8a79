-- Hive's settings for reading logistics.shipments. Add hudi-hadoop-mr-bundle to its auxiliary jars.
-- Query logistics.shipments_rt.
-- The table has version 9, which needs Hudi 1.1 or later.

-- Hive's own combining format would read old versions of a file too.
SET hive.input.format=org.apache.hudi.hadoop.hive.HoodieCombineHiveInputFormat;

-- To try it.
SELECT * FROM `logistics`.`shipments_rt` LIMIT 10;
