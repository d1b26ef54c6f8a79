-- Sample queries, in Spark SQL with Hudi's bundle and SQL extension. Each runs as it is:
--   spark-sql -d TABLE_PATH=... -f sql/queries.sql
-- They are for invoices, so TABLE_PATH here is the pipeline's with /invoices added. The other tables are read in the same way.

-- Opens the table by its path. A session that uses the catalog can also query billing.invoices.
CREATE OR REPLACE TEMPORARY VIEW `invoices` USING hudi
OPTIONS (path '${TABLE_PATH}');

-- Snapshot: the table as of its latest commit.
SELECT * FROM `invoices` LIMIT 10;

-- Time travel: put a moment of the last 2d here. One in the future gives the latest commit.
CREATE OR REPLACE TEMPORARY VIEW `invoices_then` USING hudi
OPTIONS (path '${TABLE_PATH}', 'as.of.instant' '2099-01-01 00:00:00.000');
SELECT * FROM `invoices_then` LIMIT 10;

-- Incremental: the rows written after a commit. In place of 'earliest', put the completion time of
-- the last commit that you have read, such as '20300131080000000'.
-- A row that was removed does not show up.
SELECT * FROM hudi_table_changes('${TABLE_PATH}', 'latest_state', 'earliest') LIMIT 10;

-- How many there are.
SELECT count(*) AS row_count FROM `invoices`;

-- One of them: put its key here.
SELECT * FROM `invoices` WHERE `id` = 1;

-- Those that were written last.
SELECT * FROM `invoices` ORDER BY _hoodie_commit_time DESC LIMIT 10;

-- Keys with more than one row. There should be none.
SELECT `id`, count(*) AS copies FROM `invoices` GROUP BY `id` HAVING count(*) > 1 LIMIT 10;
