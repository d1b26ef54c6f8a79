-- Restores the declared types. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT `session_id`,
       `pages`,
       `closed`,
       CASE WHEN `seen_at` IS NOT NULL THEN coalesce(try_cast(`seen_at` AS timestamp), raise_error('seen_at is not ISO 8601 text; declare a number as bigint, and convert it in the transform')) END AS `seen_at`
FROM incoming
