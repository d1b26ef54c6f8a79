-- Gives the pulled rows that the table lacks. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
WITH versions AS (
  SELECT *, sha2(to_json(row, map(
    'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')), 256) AS digest
  FROM incoming
), counted AS (
  SELECT *, count_if(_held) OVER (PARTITION BY row.`entry_id`) AS held,
         row_number() OVER (PARTITION BY row.`entry_id`, digest ORDER BY _held) <= count_if(_held) OVER (PARTITION BY row.`entry_id`, digest) AS seen
  FROM versions
)
SELECT row.*
FROM (SELECT *, row_number() OVER (PARTITION BY row.`entry_id` ORDER BY seen DESC) AS place FROM counted WHERE NOT _held)
WHERE NOT seen AND (_ahead OR place > held)
