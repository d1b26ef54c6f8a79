-- Refuses a null ordering value. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT *
FROM incoming
WHERE assert_true(`_event_order` IS NOT NULL, 'The ordering column _event_order is null') IS NULL
