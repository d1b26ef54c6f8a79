-- job/main.py fills in the name, the path and the columns of the rows that it is about to write.
-- Generated from hudigen.yaml: change the answers, not this file.
CREATE TABLE IF NOT EXISTS ${TABLE} (${COLUMNS})
USING hudi
PARTITIONED BY (`branch`)
LOCATION '${TABLE_PATH}'
TBLPROPERTIES (
  'type' = 'cow',
  'primaryKey' = 'account_id',
  'hoodie.datasource.write.hive_style_partitioning' = 'true',
  'hoodie.datasource.write.partitionpath.urlencode' = 'true',
  'preCombineField' = 'changed_at',
  'hoodie.payload.delete.field' = 'closed',
  'hoodie.payload.delete.marker' = 'true',
  'payloadClass' = 'org.apache.hudi.common.model.DefaultHoodieRecordPayload'
)
