-- Sample queries, in Spark SQL with Hudi's bundle and SQL extension. Each runs as it is:
--   spark-sql -d TABLE_PATH=... -f sql/queries.sql

-- Opens the table by its path.
CREATE OR REPLACE TEMPORARY VIEW `mysql_on_1_0` USING hudi
OPTIONS (path '${TABLE_PATH}');

-- Snapshot: the table as of its latest commit, without the rows marked as deleted.
SELECT * FROM `mysql_on_1_0` WHERE NOT (CAST(`_change_operation_type` AS STRING) <=> 'd') LIMIT 10;

-- Time travel: put a moment of the last 41h here. One in the future gives the latest commit.
CREATE OR REPLACE TEMPORARY VIEW `mysql_on_1_0_then` USING hudi
OPTIONS (path '${TABLE_PATH}', 'as.of.instant' '2099-01-01 00:00:00.000');
SELECT * FROM `mysql_on_1_0_then` WHERE NOT (CAST(`_change_operation_type` AS STRING) <=> 'd') LIMIT 10;

-- Read-optimized: skips the logs, so it is quicker, and as old as the last compaction.
CREATE OR REPLACE TEMPORARY VIEW `mysql_on_1_0_ro` USING hudi
OPTIONS (path '${TABLE_PATH}', 'hoodie.datasource.query.type' 'read_optimized');
SELECT * FROM `mysql_on_1_0_ro` WHERE NOT (CAST(`_change_operation_type` AS STRING) <=> 'd') LIMIT 10;

-- Incremental: the rows written after a commit. In place of 'earliest', put the completion time of
-- the last commit that you have read, such as '20300131080000000'.
-- Rows marked as deleted are kept here, so that you can pass the delete on.
SELECT * FROM hudi_table_changes('${TABLE_PATH}', 'latest_state', 'earliest') LIMIT 10;

-- How many there are.
SELECT count(*) AS row_count FROM `mysql_on_1_0` WHERE NOT (CAST(`_change_operation_type` AS STRING) <=> 'd');

-- One of them: put its key here.
SELECT * FROM `mysql_on_1_0` WHERE `product_id` = 1 AND NOT (CAST(`_change_operation_type` AS STRING) <=> 'd');

-- Those that were written last.
SELECT * FROM `mysql_on_1_0` WHERE NOT (CAST(`_change_operation_type` AS STRING) <=> 'd') ORDER BY _hoodie_commit_time DESC LIMIT 10;

-- Keys with more than one row. There should be none.
SELECT `product_id`, count(*) AS copies FROM `mysql_on_1_0` GROUP BY `product_id` HAVING count(*) > 1 LIMIT 10;
