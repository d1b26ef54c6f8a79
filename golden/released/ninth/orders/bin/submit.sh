#!/usr/bin/env bash
# Starts the Spark job that writes sales.orders.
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
  --load PATH               load existing data, as docs/playbook.md says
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
require_with_spark TABLE_PATH KAFKA_BOOTSTRAP_SERVERS SCHEMA_REGISTRY_URL CHECKPOINT_PATH HIVE_METASTORE_URIS PUSHGATEWAY_HOST
[ -n "${SOURCE_NAME:-}" ] || SOURCE_NAME=shop.public.orders
[ -n "${BATCH_CAP:-}" ] || BATCH_CAP=43000000
[ -n "${CATALOG_DATABASE:-}" ] || CATALOG_DATABASE=sales
[ -n "${PUSHGATEWAY_PORT:-}" ] || PUSHGATEWAY_PORT=9091
refuse_secrets TABLE_PATH KAFKA_BOOTSTRAP_SERVERS SCHEMA_REGISTRY_URL CHECKPOINT_PATH HIVE_METASTORE_URIS PUSHGATEWAY_HOST SOURCE_NAME BATCH_CAP CATALOG_DATABASE PUSHGATEWAY_PORT
check_spark_settings

from_environment=(
  --TABLE_PATH "${TABLE_PATH}"
  --KAFKA_BOOTSTRAP_SERVERS "${KAFKA_BOOTSTRAP_SERVERS}"
  --SOURCE_NAME "${SOURCE_NAME}"
  --SCHEMA_REGISTRY_URL "${SCHEMA_REGISTRY_URL}"
  --CHECKPOINT_PATH "${CHECKPOINT_PATH}"
  --BATCH_CAP "${BATCH_CAP}"
  --CATALOG_DATABASE "${CATALOG_DATABASE}"
  --HIVE_METASTORE_URIS "${HIVE_METASTORE_URIS}"
  --PUSHGATEWAY_HOST "${PUSHGATEWAY_HOST}"
  --PUSHGATEWAY_PORT "${PUSHGATEWAY_PORT}"
)

# What --stage adds to its copy of conf/hudi.properties.
staged_settings=(
  "hoodie.datasource.hive_sync.database=${CATALOG_DATABASE}"
  "hoodie.datasource.hive_sync.metastore.uris=${HIVE_METASTORE_URIS}"
  "hoodie.metrics.pushgateway.host=${PUSHGATEWAY_HOST}"
  "hoodie.metrics.pushgateway.port=${PUSHGATEWAY_PORT}"
)

# ---- Fixed by the design ----
job_kind=python
executors=4 executor_cores=4 executor_memory=8g driver_memory=2g shuffle_partitions=200
spark=(
  --name sales.orders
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
! $once || program+=(--once)
with_modules=true

# What Spark downloads, unless HUDI_JARS is set.
name_packages() {
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.2.0"
    "org.apache.spark:spark-sql-kafka-0-10_${SCALA_VERSION}:${SPARK_VERSION}"
    "org.apache.spark:spark-avro_${SCALA_VERSION}:${SPARK_VERSION}"
  )
}

start_job
