#!/usr/bin/env bash
# Starts the Spark job that writes default.students.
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
  --load PATH               load existing data, as docs/playbook.md says
  --backfill PATH           write such data to a table that is in use
  --savepoint               keep the table's present state, and print its INSTANT
  --rollback INSTANT        go back to that state; later commits are deleted
  --drop-savepoint INSTANT  stop keeping it"
read_flags "$@"
read_environment
# shellcheck source=/dev/null
[[ -z $task || $action == stage ]] || source "$PIPELINE_DIR/bin/lib/maintain.sh"

# ---- From the environment ----
require_with_spark TABLE_PATH SOURCE_PATH CHECKPOINT_PATH
refuse_secrets TABLE_PATH SOURCE_PATH CHECKPOINT_PATH
check_spark_settings

from_environment=(
  --TABLE_PATH "${TABLE_PATH}"
  --SOURCE_PATH "${SOURCE_PATH}"
  --CHECKPOINT_PATH "${CHECKPOINT_PATH}"
)

# ---- Fixed by the design ----
job_kind=python
executors=1 executor_cores=2 executor_memory=4g driver_memory=2g shuffle_partitions=35
spark=(
  --name default.students
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
  --conf spark.kryo.classesToRegister=org.apache.hudi.metadata.HoodieMetadataPayload
)
program=("$PIPELINE_DIR/job/main.py")
with_modules=true

# What Spark downloads, unless HUDI_JARS is set.
name_packages() {
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.2.0"
  )
}

start_job
