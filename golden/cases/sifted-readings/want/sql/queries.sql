-- Sample queries, in Spark SQL with Hudi's bundle and SQL extension. Each runs as it is:
--   spark-sql -d TABLE_PATH=... -f sql/queries.sql

-- Opens the table by its path.
CREATE OR REPLACE TEMPORARY VIEW `sifted_readings` USING hudi
OPTIONS (path '${TABLE_PATH}');

-- Snapshot: the table as of its latest commit.
SELECT * FROM `sifted_readings` LIMIT 10;

-- Time travel: put a moment of the last 41h here. One in the future gives the latest commit.
CREATE OR REPLACE TEMPORARY VIEW `sifted_readings_then` USING hudi
OPTIONS (path '${TABLE_PATH}', 'as.of.instant' '2099-01-01 00:00:00.000');
SELECT * FROM `sifted_readings_then` LIMIT 10;

-- Incremental: the rows written after a commit. In place of 'earliest', put the completion time of
-- the last commit that you have read, such as '20300131080000000'.
SELECT * FROM hudi_table_changes('${TABLE_PATH}', 'latest_state', 'earliest') LIMIT 10;

-- All events so far.
SELECT count(*) AS events FROM `sifted_readings`;

-- Events that each of the latest commits brought.
SELECT _hoodie_commit_time, count(*) AS events FROM `sifted_readings`
GROUP BY _hoodie_commit_time ORDER BY _hoodie_commit_time DESC LIMIT 10;
