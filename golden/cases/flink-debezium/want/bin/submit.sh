#!/usr/bin/env bash
# Submits the Flink job that writes logistics.shipments.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2034,SC2153 # the environment and bin/lib share its variables
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=lib/common.sh
source "$PIPELINE_DIR/bin/lib/common.sh"
# shellcheck source=lib/flink.sh
source "$PIPELINE_DIR/bin/lib/flink.sh"
# shellcheck source=lib/flink-kafka.sh
source "$PIPELINE_DIR/bin/lib/flink-kafka.sh"

usage="usage: bin/submit.sh [--restore PATH | --fresh] [--print | --json | --stage DIR] [--once] [--env NAME]
  --restore PATH  go on from a savepoint, or from a chk-N directory under CHECKPOINT_PATH
  --fresh         start with no place in the source
  --print         show the command and its SQL, with secrets masked, and start nothing
  --json          the same as JSON; needs no Flink
  --stage DIR     write the SQL with this environment's values, and no secret; needs no Flink
  --once          write what the source holds now and wait for the end; leaves nothing to restore
  --env NAME      read env.NAME in place of env
  --verify        in place of the job: compare the table with its source, on Spark; exits 1 if they differ"
for flag; do [ "$flag" != --verify ] || exec "$BASH" "$PIPELINE_DIR/bin/lib/verify.sh" "$@"; done
read_flags "$@"

# ---- From the environment ----
[ ! -f "$env_file" ] || read_env "$env_file"
require_with_flink TABLE_PATH KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH ZOOKEEPER_URL HIVE_METASTORE_URIS
[ -n "${SOURCE_NAME:-}" ] || SOURCE_NAME=shop.public.shipments
[ -n "${COLUMNS_SINCE:-}" ] || COLUMNS_SINCE=0
[ -n "${CATALOG_DATABASE:-}" ] || CATALOG_DATABASE=logistics
refuse_secrets TABLE_PATH SOURCE_NAME KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH COLUMNS_SINCE ZOOKEEPER_URL CATALOG_DATABASE HIVE_METASTORE_URIS EXTRA_PROPERTIES_FILE

# ---- Fixed by the design ----
job_name=logistics.shipments sql_file=job/pipeline.sql flink_line=1.20
on_hdfs=true needs_state=true clusters=false from_kafka=true with_registry=false
kafka_start=earliest
packages=(
  "org.apache.hudi:hudi-flink1.20-bundle:1.2.0"
  org.apache.flink:flink-connector-kafka:3.3.0-1.20
  org.apache.kafka:kafka-clients:3.4.1
)

# ---- Options of the sink and the source ----
each_property to_sink "$PIPELINE_DIR/conf/hudi.properties"
to_sink hoodie.write.lock.zookeeper.url "${ZOOKEEPER_URL}"
to_sink hive_sync.db "${CATALOG_DATABASE}"
to_sink hive_sync.metastore.uris "${HIVE_METASTORE_URIS}"
kafka_settings=("bootstrap.servers=$KAFKA_BOOTSTRAP_SERVERS")
! $once || to_source scan.bounded.mode latest-offset
to_source properties.group.id "$(own_group)"
! is_placed || to_source scan.startup.mode group-offsets
! is_placed || to_source properties.auto.offset.reset none

start_job
