-- Hive's settings for reading dws.daily_sales. Add hudi-hadoop-mr-bundle to its auxiliary jars.
-- Query dws.daily_sales.
-- The table has version 9, which needs Hudi 1.1 or later.

-- Hive's own combining format would read old versions of a file too.
SET hive.input.format=org.apache.hudi.hadoop.hive.HoodieCombineHiveInputFormat;

-- To try it.
SELECT * FROM `dws`.`daily_sales` LIMIT 10;
