-- Sample queries, in Spark SQL with Hudi's bundle and SQL extension. Each runs as it is:
--   spark-sql -d TABLE_PATH=... -f sql/queries.sql

-- Opens the table by its path. A session that uses the catalog can also query silver.open_orders.
CREATE OR REPLACE TEMPORARY VIEW `open_orders` USING hudi
OPTIONS (path '${TABLE_PATH}');

-- Snapshot: the table as of its latest commit.
SELECT * FROM `open_orders` LIMIT 10;

-- Time travel: put a moment of the last 2d here. One in the future gives the latest commit.
CREATE OR REPLACE TEMPORARY VIEW `open_orders_then` USING hudi
OPTIONS (path '${TABLE_PATH}', 'as.of.instant' '2099-01-01 00:00:00.000');
SELECT * FROM `open_orders_then` LIMIT 10;

-- Read-optimized: skips the logs, so it is quicker, and as old as the last compaction.
CREATE OR REPLACE TEMPORARY VIEW `open_orders_ro` USING hudi
OPTIONS (path '${TABLE_PATH}', 'hoodie.datasource.query.type' 'read_optimized');
SELECT * FROM `open_orders_ro` LIMIT 10;

-- Incremental: the rows written after a commit. In place of 'earliest', put the completion time of
-- the last commit that you have read, such as '20300131080000000'.
SELECT * FROM hudi_table_changes('${TABLE_PATH}', 'latest_state', 'earliest') LIMIT 10;

-- How many there are.
SELECT count(*) AS row_count FROM `open_orders`;

-- One of them: put its key here.
SELECT * FROM `open_orders` WHERE CAST(`order_id` AS STRING) = 'example';

-- Those that were written last.
SELECT * FROM `open_orders` ORDER BY _hoodie_commit_time DESC LIMIT 10;

-- Keys with more than one row. There should be none.
SELECT `order_id`, count(*) AS copies FROM `open_orders` GROUP BY `order_id` HAVING count(*) > 1 LIMIT 10;
