#!/usr/bin/env bash
# Lists the announced files in a table of their own, from which bin/submit.sh reads.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2034,SC2153 # the environment and bin/lib share its variables
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=lib/common.sh
source "$PIPELINE_DIR/bin/lib/common.sh"
# shellcheck source=lib/spark.sh
source "$PIPELINE_DIR/bin/lib/spark.sh"

usage="usage: bin/events.sh [FLAG...]
  --print                   show the command, with secrets masked, and start nothing
  --json                    the same as JSON, part by part; needs no Spark
  --stage DIR               write all that a driver on another machine needs; needs no Spark
  --once                    run a single round, as this job always does
  --env NAME                read env.NAME in place of env"
read_flags "$@"
# One directory serves every job of the pipeline.
[ "$action" != stage ] || exec "$BASH" "$PIPELINE_DIR/bin/submit.sh" "$@"
read_environment

# ---- From the environment ----
require_with_spark EVENTS_TABLE_PATH SQS_QUEUE_URL AWS_REGION
refuse_secrets EVENTS_TABLE_PATH SQS_QUEUE_URL AWS_REGION
check_spark_settings

from_environment=(
  --target-base-path "${EVENTS_TABLE_PATH}"
  --props "file://${PIPELINE_DIR}/conf/events.properties"
  --hoodie-conf "hoodie.streamer.s3.source.queue.url=${SQS_QUEUE_URL}"
  --hoodie-conf "hoodie.streamer.s3.source.queue.region=${AWS_REGION}"
)

# ---- Fixed by the design ----
job_kind=streamer
executors=1 executor_cores=2 executor_memory=4g driver_memory=2g shuffle_partitions=4
spark=(
  --name rides.trips_events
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
  --target-table trips_events
  --table-type COPY_ON_WRITE
  --op UPSERT
  --source-ordering-field eventTime
  --source-class org.apache.hudi.utilities.sources.S3EventsSource
  --allow-commit-on-no-checkpoint-change
  --spark-app-name rides.trips_events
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
