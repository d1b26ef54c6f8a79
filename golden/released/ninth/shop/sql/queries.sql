-- Sample queries, in Spark SQL with Hudi's bundle and SQL extension. Each runs as it is:
--   spark-sql -d TABLE_PATH=... -f sql/queries.sql
-- They are for orders, so TABLE_PATH here is the pipeline's with /orders added. The other tables are read in the same way.

-- Opens the table by its path. A session that uses the catalog can also query shop.orders.
CREATE OR REPLACE TEMPORARY VIEW `orders` USING hudi
OPTIONS (path '${TABLE_PATH}');

-- Snapshot: the table as of its latest commit.
SELECT * FROM `orders` LIMIT 10;

-- Time travel: put a moment of the last 41h here. One in the future gives the latest commit.
CREATE OR REPLACE TEMPORARY VIEW `orders_then` USING hudi
OPTIONS (path '${TABLE_PATH}', 'as.of.instant' '2099-01-01 00:00:00.000');
SELECT * FROM `orders_then` LIMIT 10;

-- Read-optimized: skips the logs, so it is quicker, and as old as the last compaction.
CREATE OR REPLACE TEMPORARY VIEW `orders_ro` USING hudi
OPTIONS (path '${TABLE_PATH}', 'hoodie.datasource.query.type' 'read_optimized');
SELECT * FROM `orders_ro` LIMIT 10;

-- Incremental: the rows written after a commit. In place of 'earliest', put the completion time of
-- the last commit that you have read, such as '20300131080000000'.
-- A row that was removed does not show up.
SELECT * FROM hudi_table_changes('${TABLE_PATH}', 'latest_state', 'earliest') LIMIT 10;

-- One period: put it here. A filter on the partition column skips all the others.
SELECT * FROM `orders` WHERE `ordered_on_month` = '2030-01' LIMIT 10;

-- The rows of each period, and when it was last written. A recent write to an old period is a correction.
SELECT `ordered_on_month`, count(*) AS row_count, max(_hoodie_commit_time) AS last_written
FROM `orders`
GROUP BY `ordered_on_month` ORDER BY `ordered_on_month` DESC LIMIT 30;

-- Keys with more than one row. There should be none.
SELECT `order_id`, count(*) AS copies FROM `orders` GROUP BY `order_id` HAVING count(*) > 1 LIMIT 10;
