# Apache XTable's dataset config. bin/sync.sh fills in TABLE_PATH, and hands XTable the datasets of each targetFormats in turn.
# Generated from hudigen.yaml: change the answers, not this file.
#
# There is no partitionSpec: XTable would take a folder's escaped name for the value, and fails on
# a date. Readers skip files by each column's least and greatest value instead.
{
  "sourceFormat": "HUDI",
  "datasets": [
    {"tableName": "xtable_readers", "tableBasePath": "${TABLE_PATH}", "targetFormats": ["ICEBERG", "DELTA"]}
  ]
}
