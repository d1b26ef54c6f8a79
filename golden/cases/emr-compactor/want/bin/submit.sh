#!/usr/bin/env bash
# Starts Hudi's streamer, which writes default.emr_compactor.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2034,SC2153 # the environment and bin/lib share its variables
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=lib/common.sh
source "$PIPELINE_DIR/bin/lib/common.sh"
# shellcheck source=lib/spark.sh
source "$PIPELINE_DIR/bin/lib/spark.sh"
hudi_release=1.0.2 spark_lines="3.3 3.4 3.5"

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
  --drop-savepoint INSTANT  stop keeping it"
read_flags "$@"
read_environment
# shellcheck source=/dev/null
[[ -z $task || $action == stage ]] || source "$PIPELINE_DIR/bin/lib/maintain.sh"

# ---- From the environment ----
require_with_spark TABLE_PATH AWS_REGION SOURCE_PATH
refuse_secrets TABLE_PATH AWS_REGION SOURCE_PATH
check_spark_settings

from_environment=(
  --target-base-path "${TABLE_PATH}"
  --props "file://${PIPELINE_DIR}/conf/hudi.properties"
  --hoodie-conf "hoodie.write.lock.dynamodb.region=${AWS_REGION}"
  --hoodie-conf "hoodie.streamer.source.dfs.root=${SOURCE_PATH}"
)

# What --stage adds to its copy of conf/hudi.properties.
staged_settings=(
  "hoodie.write.lock.dynamodb.region=${AWS_REGION}"
  "hoodie.streamer.source.dfs.root=${SOURCE_PATH}"
)

# ---- Fixed by the design ----
job_kind=streamer
executors=1 executor_cores=2 executor_memory=4g driver_memory=2g shuffle_partitions=4
spark=(
  --name default.emr_compactor
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
)
program=(
  --class org.apache.hudi.utilities.streamer.HoodieStreamer
  spark-internal # the class is in the jars, so there is no main jar
  --target-table emr_compactor
  --table-type MERGE_ON_READ
  --op UPSERT
  --source-ordering-field updated_at
  --source-class org.apache.hudi.utilities.sources.ParquetDFSSource
  --transformer-class org.apache.hudi.utilities.transform.SqlQueryBasedTransformer
  --disable-compaction
)

# What Spark downloads, unless HUDI_JARS is set.
name_packages() {
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.0.2"
    "org.apache.hudi:hudi-aws-bundle:1.0.2"
    "org.apache.hudi:hudi-utilities-slim-bundle_${SCALA_VERSION}:1.0.2"
  )
}

start_job
