-- Refuses a null ordering value. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT *
FROM incoming
WHERE assert_true(`updated_at` IS NOT NULL, 'The ordering column updated_at is null') IS NULL
