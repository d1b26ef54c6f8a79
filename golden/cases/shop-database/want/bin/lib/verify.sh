#!/usr/bin/env bash
# Goes on for bin/submit.sh --verify: compares the tables of shop-database with their sources.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2034,SC2153 # the environment and bin/lib share its variables
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=common.sh
source "$PIPELINE_DIR/bin/lib/common.sh"
# shellcheck source=spark.sh
source "$PIPELINE_DIR/bin/lib/spark.sh"
# shellcheck source=tables.sh
source "$PIPELINE_DIR/bin/lib/tables.sh"

usage="usage: bin/submit.sh --verify [FLAG...]
  --verify    list the keys in which the table differs from its source, and exit 1 if there are any
  --table NAME  take that table alone, and not each in turn
  --print     show the command, with secrets masked, and start nothing
  --json      the same as JSON, part by part; needs no Spark
  --env NAME  read env.NAME in place of env"
read_choice_and_flags "$@"
read_environment

# ---- From the environment ----
require_with_spark TABLE_PATH JDBC_URL JDBC_USER
[ -n "${JDBC_DRIVER:-}" ] || JDBC_DRIVER=org.postgresql.Driver
[ -n "${VERIFY_WAIT:-}" ] || VERIFY_WAIT=660
check_jdbc_url jdbc.url
refuse_secrets TABLE_PATH JDBC_URL JDBC_USER JDBC_DRIVER VERIFY_WAIT
check_spark_settings

from_environment=(
  --TABLE_PATH "${TABLE_PATH}"
  --JDBC_URL "${JDBC_URL}"
  --JDBC_USER "${JDBC_USER}"
  --JDBC_DRIVER "${JDBC_DRIVER}"
  --VERIFY_WAIT "${VERIFY_WAIT}"
)

# ---- Fixed by the design ----
job_kind=python
executors=2 executor_cores=4 executor_memory=8g driver_memory=2g shuffle_partitions=20000
spark=(
  --name "shop.shop-database verification"
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
  --conf spark.kryo.classesToRegister=org.apache.hudi.metadata.HoodieMetadataPayload
  --conf spark.hadoop.parquet.avro.write-old-list-structure=false
  --conf spark.sql.codegen.cache.maxEntries=1000
)
program=("$PIPELINE_DIR/bin/lib/verify.py" ${choice[@]+"${choice[@]}"})

# What Spark downloads, unless HUDI_JARS is set.
name_packages() {
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.2.0"
    org.postgresql:postgresql:42.7.4
  )
}

start_job
