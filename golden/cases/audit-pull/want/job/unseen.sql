-- Gives the pulled rows that the table lacks. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
WITH versions AS (
  SELECT *, sha2(to_json(_same, map(
    'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')), 256) AS digest
  FROM incoming
), matched AS (
  SELECT *, row_number() OVER (PARTITION BY row.`entry_id`, digest, _held ORDER BY row._ahead)
    <= least(count_if(_held) OVER alike, count_if(NOT _held) OVER alike) AS matched
  FROM versions
  WINDOW alike AS (PARTITION BY row.`entry_id`, digest)
), counted AS (
  SELECT *, count_if(_held) OVER tied AS stored, count_if(NOT _held) OVER tied AS pulled
  FROM matched WHERE NOT matched
  WINDOW tied AS (PARTITION BY row.`entry_id`)
)
SELECT row.* FROM counted
WHERE CASE WHEN _held THEN false
  WHEN row._ahead OR stored = 0 THEN true
  WHEN pulled > stored THEN raise_error('Nothing was written: The source has more rows than the table for one value of the cursor, and the job cannot tell which are new, as the others have changed. Write the new ones with --backfill, and it goes on. That value is ' || nvl(string(row.`entry_id`), 'null'))
  ELSE false END
