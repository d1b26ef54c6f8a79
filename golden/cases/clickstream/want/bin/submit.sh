#!/usr/bin/env bash
# Starts Hudi's streamer, which writes raw.clicks.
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
  --once                    write what the source holds now, then stop
  --env NAME                read env.NAME in place of env
In place of the writer:
  --load PATH               load existing data, as the decision record's playbook says
  --backfill PATH           write such data to a table that is in use
  --savepoint               keep the table's present state, and print its INSTANT
  --rollback INSTANT        go back to that state; later commits are deleted
  --drop-savepoint INSTANT  stop keeping it"
read_flags "$@"
read_environment
# shellcheck source=/dev/null
[[ -z $task || $action == stage ]] || source "$PIPELINE_DIR/bin/lib/maintain.sh"

# ---- From the environment ----
require_with_spark TABLE_PATH KAFKA_BOOTSTRAP_SERVERS GCP_PROJECT BIGQUERY_LOCATION
[ -n "${SOURCE_NAME:-}" ] || SOURCE_NAME=web.clicks
[ -n "${CATALOG_DATABASE:-}" ] || CATALOG_DATABASE=raw
refuse_secrets TABLE_PATH KAFKA_BOOTSTRAP_SERVERS GCP_PROJECT BIGQUERY_LOCATION SOURCE_NAME CATALOG_DATABASE
check_spark_settings

from_environment=(
  --target-base-path "${TABLE_PATH}"
  --props "file://${PIPELINE_DIR}/conf/hudi.properties"
  --hoodie-conf "hoodie.streamer.source.kafka.topic=${SOURCE_NAME}"
  --hoodie-conf "bootstrap.servers=${KAFKA_BOOTSTRAP_SERVERS}"
  --hoodie-conf "hoodie.streamer.schemaprovider.source.schema.file=file://${PIPELINE_DIR}/conf/schemas/source.avsc"
  --hoodie-conf "hoodie.streamer.schemaprovider.target.schema.file=file://${PIPELINE_DIR}/conf/schemas/target.avsc"
  --hoodie-conf "hoodie.gcp.bigquery.sync.dataset_name=${CATALOG_DATABASE}"
  --hoodie-conf "hoodie.gcp.bigquery.sync.project_id=${GCP_PROJECT}"
  --hoodie-conf "hoodie.gcp.bigquery.sync.dataset_location=${BIGQUERY_LOCATION}"
  --hoodie-conf "hoodie.gcp.bigquery.sync.source_uri_prefix=${TABLE_PATH}"
)

# What --stage adds to its copy of conf/hudi.properties.
staged_settings=(
  "hoodie.streamer.source.kafka.topic=${SOURCE_NAME}"
  "bootstrap.servers=${KAFKA_BOOTSTRAP_SERVERS}"
  "hoodie.gcp.bigquery.sync.dataset_name=${CATALOG_DATABASE}"
  "hoodie.gcp.bigquery.sync.project_id=${GCP_PROJECT}"
  "hoodie.gcp.bigquery.sync.dataset_location=${BIGQUERY_LOCATION}"
  "hoodie.gcp.bigquery.sync.source_uri_prefix=${TABLE_PATH}"
)

# ---- Fixed by the design ----
job_kind=streamer
executors=1 executor_cores=2 executor_memory=4g driver_memory=3g shuffle_partitions=63
spark=(
  --name raw.clicks
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
  --conf spark.kryo.classesToRegister=org.apache.hudi.metadata.HoodieMetadataPayload
  --conf spark.streaming.kafka.allowNonConsecutiveOffsets=true
)
program=(
  "$PIPELINE_DIR/bin/lib/streamer.py" # takes the table's lease, then runs Hudi's streamer with what follows
  --target-table clicks
  --table-type COPY_ON_WRITE
  --op BULK_INSERT
  --source-class org.apache.hudi.utilities.sources.JsonKafkaSource
  --schemaprovider-class org.apache.hudi.utilities.schema.FilebasedSchemaProvider
  --transformer-class org.apache.hudi.utilities.transform.SqlQueryBasedTransformer
  --sync-tool-classes org.apache.hudi.gcp.bigquery.BigQuerySyncTool
  --enable-sync
  --spark-app-name raw.clicks
)
$once || program+=(--continuous --min-sync-interval-seconds 900)
! $once || program+=(--hoodie-conf hoodie.clustering.async.enabled=false)
! $once || program+=(--hoodie-conf hoodie.streamer.kafka.source.maxEvents=9223372036854775807)

# What Spark downloads, unless HUDI_JARS is set.
name_packages() {
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.2.0"
    "org.apache.hudi:hudi-gcp-bundle:1.2.0"
    "org.apache.hudi:hudi-utilities-slim-bundle_${SCALA_VERSION}:1.2.0"
    "org.apache.spark:spark-streaming-kafka-0-10_${SCALA_VERSION}:${SPARK_VERSION}"
  )
}

start_job
