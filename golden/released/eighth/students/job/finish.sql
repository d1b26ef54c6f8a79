-- Refuses a null ordering value. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT *
FROM incoming
WHERE assert_true(`updated_ts` IS NOT NULL, 'The ordering column updated_ts is null') IS NULL
