#!/usr/bin/env bash
# table.sh DIR [PARTITION] writes a stand-in for a table of version 6, for tests of the command that start no engine:
# that of the example students, with seven commits on 2030-01-31, a quarter of an hour apart from 08:00 UTC.
set -euo pipefail
dir=$1 partition=${2:-}
mkdir -p "$dir/.hoodie/metadata/.hoodie" "$dir/$partition"
printf '%s\n' hoodie.table.name=students hoodie.table.type=COPY_ON_WRITE hoodie.table.version=6 hoodie.table.recordkey.fields=student_id \
  hoodie.table.precombine.field=updated_ts hoodie.compaction.payload.class=org.apache.hudi.common.model.DefaultHoodieRecordPayload \
  hoodie.table.metadata.partitions=files >"$dir/.hoodie/hoodie.properties"
printf '%s\n' hoodie.table.name=students_metadata hoodie.table.type=MERGE_ON_READ hoodie.table.version=6 >"$dir/.hoodie/metadata/.hoodie/hoodie.properties"
: >"$dir/$partition/.hoodie_partition_metadata"

schema='{\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"student_id\",\"type\":\"long\"},{\"name\":\"updated_ts\",\"type\":\"long\"}]}'
previous=null
for time in 0800 0815 0830 0845 0900 0915 0930; do
  instant=20300131${time}00000
  file=${partition:+$partition/}abcd-0_0-1-1_$instant.parquet
  printf 'PAR1PAR1' >"$dir/$file"
  : >"$dir/.hoodie/$instant.commit.requested"
  : >"$dir/.hoodie/$instant.inflight"
  printf '{"operationType": "UPSERT", "extraMetadata": {"schema": "%s"}, "partitionToWriteStats": {"%s": [{"fileId": "abcd-0", "path": "%s", "prevCommit": "%s",
    "numWrites": 4, "numUpdateWrites": 2, "totalWriteBytes": 8, "fileSizeInBytes": 8}]}}' "$schema" "$partition" "$file" "$previous" >"$dir/.hoodie/$instant.commit"
  echo '{}' >"$dir/.hoodie/metadata/.hoodie/$instant.deltacommit"
  previous=$instant
done
