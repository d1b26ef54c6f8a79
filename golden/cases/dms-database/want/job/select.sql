-- Orders the changes. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT *,
       left(dms_commit_time, 19) || coalesce(dms_change_seq, '') AS _event_order
FROM incoming
WHERE assert_true(dms_commit_time RLIKE '^[0-9-]{10} [0-9:]{8}' AND coalesce(dms_change_seq, '') RLIKE IF(coalesce(Op, 'I') != 'I', '^[0-9]+$', '^[0-9]*$'), 'Nothing was written: A row lacks dms_commit_time or dms_change_seq. Give DMS the settings of conf/dms.properties and the rule of conf/dms.json, and load the table again.') IS NULL
