#!/usr/bin/env bash
# Goes on for bin/submit.sh --verify: compares finance.payments_job with its source table.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2034,SC2153 # the environment and bin/lib share its variables
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=common.sh
source "$PIPELINE_DIR/bin/lib/common.sh"
# shellcheck source=spark.sh
source "$PIPELINE_DIR/bin/lib/spark.sh"

usage="usage: bin/submit.sh --verify [FLAG...]
  --verify    list the keys in which the table differs from its source, and exit 1 if there are any
  --print     show the command, with secrets masked, and start nothing
  --json      the same as JSON, part by part; needs no Spark
  --env NAME  read env.NAME in place of env"
read_flags "$@"
read_environment

# ---- From the environment ----
require_with_spark TABLE_PATH JDBC_URL JDBC_USER
[ -n "${JDBC_DRIVER:-}" ] || JDBC_DRIVER=com.mysql.cj.jdbc.Driver
[ -n "${SOURCE_TABLE:-}" ] || SOURCE_TABLE=shop.payments
[ -n "${VERIFY_WAIT:-}" ] || VERIFY_WAIT=3660
check_jdbc_url jdbc.url
refuse_secrets TABLE_PATH JDBC_URL JDBC_USER JDBC_DRIVER SOURCE_TABLE VERIFY_WAIT
check_spark_settings

from_environment=(
  --TABLE_PATH "${TABLE_PATH}"
  --JDBC_URL "${JDBC_URL}"
  --JDBC_USER "${JDBC_USER}"
  --JDBC_DRIVER "${JDBC_DRIVER}"
  --SOURCE_TABLE "${SOURCE_TABLE}"
  --VERIFY_WAIT "${VERIFY_WAIT}"
)

# ---- Fixed by the design ----
job_kind=python
executors=2 executor_cores=4 executor_memory=8g driver_memory=2g shuffle_partitions=20000
spark=(
  --name "finance.payments_job verification"
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
  --conf spark.kryo.classesToRegister=org.apache.hudi.metadata.HoodieMetadataPayload
)
program=("$PIPELINE_DIR/bin/lib/verify.py")

# What Spark downloads, unless HUDI_JARS is set.
name_packages() {
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.2.0"
    "org.apache.hudi:hudi-datahub-sync-bundle:1.2.0"
    com.mysql:mysql-connector-j:9.6.0
  )
}

start_job
