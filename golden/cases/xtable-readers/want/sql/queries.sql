-- Sample queries, in Spark SQL with Hudi's bundle and SQL extension. Each runs as it is:
--   spark-sql -d TABLE_PATH=... -f sql/queries.sql

-- Opens the table by its path.
CREATE OR REPLACE TEMPORARY VIEW `xtable_readers` USING hudi
OPTIONS (path '${TABLE_PATH}');

-- Snapshot: the table as of its latest commit.
SELECT * FROM `xtable_readers` LIMIT 10;

-- Time travel: put a moment of the last 2d here. One in the future gives the latest commit.
CREATE OR REPLACE TEMPORARY VIEW `xtable_readers_then` USING hudi
OPTIONS (path '${TABLE_PATH}', 'as.of.instant' '2099-01-01 00:00:00.000');
SELECT * FROM `xtable_readers_then` LIMIT 10;

-- Incremental: the rows written after a commit. In place of 'earliest', put the completion time of
-- the last commit that you have read, such as '20300131080000000'.
SELECT * FROM hudi_table_changes('${TABLE_PATH}', 'latest_state', 'earliest') LIMIT 10;

-- One period: put it here. A filter on the partition column skips all the others.
SELECT * FROM `xtable_readers` WHERE `order_date` = DATE '2030-01-31' LIMIT 10;

-- The rows of each period, and when it was last written. A recent write to an old period is a correction.
SELECT `order_date`, count(*) AS row_count, max(_hoodie_commit_time) AS last_written
FROM `xtable_readers`
GROUP BY `order_date` ORDER BY `order_date` DESC LIMIT 30;

-- Keys with more than one row. There should be none.
SELECT `order_id`, count(*) AS copies FROM `xtable_readers` GROUP BY `order_id` HAVING count(*) > 1 LIMIT 10;
