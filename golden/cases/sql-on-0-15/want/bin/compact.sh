#!/usr/bin/env bash
# Runs the compactions that the writer of bank.balances has planned.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2034,SC2153 # the environment and bin/lib share its variables
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=lib/common.sh
source "$PIPELINE_DIR/bin/lib/common.sh"
# shellcheck source=lib/spark.sh
source "$PIPELINE_DIR/bin/lib/spark.sh"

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
[ -z "${EXTRA_PROPERTIES_FILE:-}" ] || from_environment+=(--EXTRA_PROPERTIES_FILE "$EXTRA_PROPERTIES_FILE")
[ -z "$home" ] || from_environment+=(--PIPELINE_URI "$home")

# ---- Fixed by the design ----
spark=(
  --name "bank.balances compactor"
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
)
program=("$PIPELINE_DIR/job/compact.py")

# ---- Jars ----
JARS=${EXTRA_JARS:-} PACKAGES=${platform_packages:-} PY_FILES='' versions_known=true
if [ -z "${HUDI_JARS:-}" ]; then
  read_versions
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:0.15.0"
    "org.apache.hudi:hudi-aws-bundle:0.15.0"
  )
  PACKAGES=$(IFS=, && echo "${packages[*]}")
elif [ "$HUDI_JARS" != provided ]; then
  JARS=$HUDI_JARS${JARS:+,$JARS}
fi
[ -z "$PACKAGES" ] || spark+=(--packages "$PACKAGES")
[ -z "$JARS" ] || spark+=(--jars "$JARS")
use_staged_files
open_java_modules

[ -z "${SPARK_MASTER:-}" ] || spark+=(--master "$SPARK_MASTER")
set -- "${SPARK_HOME:-}/bin/spark-submit" "${spark[@]}" ${passed_on[@]+"${passed_on[@]}"} "${program[@]}" "${from_environment[@]}"
[[ ${SPARK_MASTER:-} != yarn || $cluster == false ]] || refuse_backticks "$@"
show_or_go_on "$@"
exec "$@"
