#!/usr/bin/env bash
# Starts Hudi's streamer, which writes rides.trips.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2034,SC2153 # the environment and bin/lib share its variables
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=lib/common.sh
source "$PIPELINE_DIR/bin/lib/common.sh"
# shellcheck source=lib/spark.sh
source "$PIPELINE_DIR/bin/lib/spark.sh"

usage="usage: bin/submit.sh [FLAG...]
  --print                   show the command, with secrets masked, and start nothing
  --json                    the same as JSON, part by part; needs no Spark
  --stage DIR               write all that a driver on another machine needs; needs no Spark
  --once                    run a single round, as this job always does
  --env NAME                read env.NAME in place of env
In place of the writer:
  --load PATH               load existing data, as the decision record's playbook says
  --backfill PATH           write such data to a table that is in use
  --savepoint               keep the table's present state, and print its INSTANT
  --rollback INSTANT        go back to that state; later commits are deleted
  --drop-savepoint INSTANT  stop keeping it
  --verify                  compare the table with its source; exits 1 if they differ"
for flag; do [ "$flag" != --verify ] || exec "$BASH" "$PIPELINE_DIR/bin/lib/verify.sh" "$@"; done
read_flags "$@"
read_environment
# shellcheck source=/dev/null
[[ -z $task || $action == stage ]] || source "$PIPELINE_DIR/bin/lib/maintain.sh"

# ---- From the environment ----
require_with_spark TABLE_PATH EVENTS_TABLE_PATH AWS_REGION
[ -n "${CATALOG_DATABASE:-}" ] || CATALOG_DATABASE=rides
refuse_secrets TABLE_PATH EVENTS_TABLE_PATH AWS_REGION CATALOG_DATABASE
check_spark_settings

from_environment=(
  --target-base-path "${TABLE_PATH}"
  --props "file://${PIPELINE_DIR}/conf/hudi.properties"
  --hoodie-conf "hoodie.streamer.source.hoodieincr.path=${EVENTS_TABLE_PATH}"
  --hoodie-conf "hoodie.datasource.hive_sync.database=${CATALOG_DATABASE}"
  --hoodie-conf "hoodie.aws.glue.region=${AWS_REGION}"
)

# What --stage adds to its copy of conf/hudi.properties.
staged_settings=(
  "hoodie.streamer.source.hoodieincr.path=${EVENTS_TABLE_PATH}"
  "hoodie.datasource.hive_sync.database=${CATALOG_DATABASE}"
  "hoodie.aws.glue.region=${AWS_REGION}"
)

# ---- Fixed by the design ----
job_kind=streamer
executors=1 executor_cores=4 executor_memory=8g driver_memory=2g shuffle_partitions=9
spark=(
  --name rides.trips
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
  --conf spark.kryo.classesToRegister=org.apache.hudi.metadata.HoodieMetadataPayload
)
program=(
  "$PIPELINE_DIR/bin/lib/streamer.py" # takes the table's lease, then runs Hudi's streamer with what follows
  --target-table trips
  --table-type COPY_ON_WRITE
  --op UPSERT
  --source-ordering-field _event_order
  --source-class org.apache.hudi.utilities.sources.S3EventsHoodieIncrSource
  --transformer-class "org.apache.hudi.utilities.transform.AWSDmsTransformer,org.apache.hudi.utilities.transform.SqlQueryBasedTransformer"
  --sync-tool-classes org.apache.hudi.aws.sync.AwsGlueCatalogSyncTool
  --enable-sync
  --spark-app-name rides.trips
)

# What Spark downloads, unless HUDI_JARS is set.
name_packages() {
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.2.0"
    "org.apache.hudi:hudi-aws-bundle:1.2.0"
    "org.apache.hudi:hudi-utilities-slim-bundle_${SCALA_VERSION}:1.2.0"
  )
}

start_job
