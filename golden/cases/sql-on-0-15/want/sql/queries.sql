-- Sample queries, in Spark SQL with Hudi's bundle and SQL extension. Each runs as it is:
--   spark-sql -d TABLE_PATH=... -f sql/queries.sql

-- Opens the table by its path. A session that uses the catalog can also query bank.balances.
CREATE OR REPLACE TEMPORARY VIEW `balances` USING hudi
OPTIONS (path '${TABLE_PATH}');

-- Snapshot: the table as of its latest commit.
SELECT * FROM `balances` LIMIT 10;

-- Time travel: put a moment of the last 2d here. One in the future gives the latest commit.
CREATE OR REPLACE TEMPORARY VIEW `balances_then` USING hudi
OPTIONS (path '${TABLE_PATH}', 'as.of.instant' '2099-01-01 00:00:00.000');
SELECT * FROM `balances_then` LIMIT 10;

-- Incremental: the rows written after a commit. In place of 'earliest', put the instant time of
-- the last commit that you have read, such as '20300131080000000'.
-- A row that was removed does not show up.
SELECT * FROM hudi_table_changes('${TABLE_PATH}', 'latest_state', 'earliest') LIMIT 10;

-- How many there are.
SELECT count(*) AS row_count FROM `balances`;

-- One of them: put its key here.
SELECT * FROM `balances` WHERE `account_id` = 1;

-- Those that were written last.
SELECT * FROM `balances` ORDER BY _hoodie_commit_time DESC LIMIT 10;

-- Keys with more than one row. There should be none.
SELECT `account_id`, count(*) AS copies FROM `balances` GROUP BY `account_id` HAVING count(*) > 1 LIMIT 10;
