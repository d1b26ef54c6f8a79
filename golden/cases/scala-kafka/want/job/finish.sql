-- Computes paid_at_day. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT *,
       date_format(`paid_at`, 'yyyy-MM-dd') AS `paid_at_day`
FROM incoming
