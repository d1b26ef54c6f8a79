-- Sample queries, in Spark SQL with Hudi's bundle and SQL extension. Each runs as it is:
--   spark-sql -d TABLE_PATH=... -f sql/queries.sql

-- Opens the table by its path.
CREATE OR REPLACE TEMPORARY VIEW `students` USING hudi
OPTIONS (path '${TABLE_PATH}');

-- Snapshot: the table as of its latest commit.
SELECT * FROM `students` LIMIT 10;

-- Time travel: put a moment of the last 30d here. One in the future gives the latest commit.
CREATE OR REPLACE TEMPORARY VIEW `students_then` USING hudi
OPTIONS (path '${TABLE_PATH}', 'as.of.instant' '2099-01-01 00:00:00.000');
SELECT * FROM `students_then` LIMIT 10;

-- Incremental: the rows written after a commit. In place of 'earliest', put the completion time of
-- the last commit that you have read, such as '20300131080000000'.
SELECT * FROM hudi_table_changes('${TABLE_PATH}', 'latest_state', 'earliest') LIMIT 10;

-- How many there are.
SELECT count(*) AS row_count FROM `students`;

-- One of them: put its key here.
SELECT * FROM `students` WHERE `student_id` = 1;

-- Those that were written last.
SELECT * FROM `students` ORDER BY _hoodie_commit_time DESC LIMIT 10;

-- Keys with more than one row. There should be none.
SELECT `student_id`, count(*) AS copies FROM `students` GROUP BY `student_id` HAVING count(*) > 1 LIMIT 10;
