-- BigQuery reads raw.clicks as an external table that each commit refreshes, and needs no setting.
-- Query raw.clicks.

-- To try it.
SELECT * FROM `raw`.`clicks` LIMIT 10;
