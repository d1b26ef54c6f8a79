-- Gives each row that the table must lose, as old, and each that it must get, as new. job/main puts
-- the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
WITH versions AS (
  SELECT *, sha2(to_json(row, map(
    'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')), 256) AS digest
  FROM incoming
), ranked AS (
  SELECT *, row_number() OVER by_age AS age
  FROM versions WHERE NOT _held
  WINDOW by_age AS (PARTITION BY row.`order_id` ORDER BY row.`updated_at` DESC, digest)
)
SELECT IF(w.row IS NULL
         OR struct(w.row.`updated_at`) < struct(h.row.`updated_at`), h.row, NULL) AS old,
       IF(w.row IS NULL, NULL, w.row) AS new
FROM (SELECT * FROM ranked WHERE age = 1) w
FULL JOIN (SELECT * FROM versions WHERE _held) h
  ON w.row.`order_id` <=> h.row.`order_id`
WHERE NOT w.digest <=> h.digest
