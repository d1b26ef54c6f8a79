-- Refuses a null ordering value. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT *
FROM incoming
WHERE assert_true(`_event_lsn` IS NOT NULL, 'The ordering column _event_lsn is null') IS NULL
