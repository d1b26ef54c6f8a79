#!/usr/bin/env bash
# Runs the compactions that the writer of default.emr_compactor has planned.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2034,SC2153 # the environment and bin/lib share its variables
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=lib/common.sh
source "$PIPELINE_DIR/bin/lib/common.sh"
# shellcheck source=lib/spark.sh
source "$PIPELINE_DIR/bin/lib/spark.sh"
hudi_release=1.0.2 spark_lines="3.3 3.4 3.5"

usage="usage: bin/compact.sh [FLAG...]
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
require_with_spark TABLE_PATH AWS_REGION
refuse_secrets TABLE_PATH AWS_REGION
check_spark_settings

from_environment=(
  --TABLE_PATH "${TABLE_PATH}"
  --AWS_REGION "${AWS_REGION}"
)

# ---- Fixed by the design ----
job_kind=python
executors=1 executor_cores=2 executor_memory=4g driver_memory=2g shuffle_partitions=4
spark=(
  --name "default.emr_compactor compactor"
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
)
program=("$PIPELINE_DIR/job/compact.py")

# What Spark downloads, unless HUDI_JARS is set.
name_packages() {
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.0.2"
    "org.apache.hudi:hudi-aws-bundle:1.0.2"
  )
}

start_job
