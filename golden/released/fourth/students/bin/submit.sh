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
  --load PATH               load existing data into the empty table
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
[ -z "${EXTRA_PROPERTIES_FILE:-}" ] || from_environment+=(--EXTRA_PROPERTIES_FILE "$EXTRA_PROPERTIES_FILE")
[ -z "$home" ] || from_environment+=(--PIPELINE_URI "$home")

# ---- Fixed by the design ----
spark=(
  --name default.students
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
)
program=("$PIPELINE_DIR/job/main.py")

# ---- Jars ----
JARS=${EXTRA_JARS:-} PACKAGES=${platform_packages:-} PY_FILES='' versions_known=true
if [ -z "${HUDI_JARS:-}" ]; then
  read_versions
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.2.0"
  )
  PACKAGES=$(IFS=, && echo "${packages[*]}")
elif [ "$HUDI_JARS" != provided ]; then
  JARS=$HUDI_JARS${JARS:+,$JARS}
fi
[ -z "$PACKAGES" ] || spark+=(--packages "$PACKAGES")
[ -z "$JARS" ] || spark+=(--jars "$JARS")
add_modules
use_staged_files
open_java_modules

[ -z "${SPARK_MASTER:-}" ] || spark+=(--master "$SPARK_MASTER")
set -- "${SPARK_HOME:-}/bin/spark-submit" "${spark[@]}" ${passed_on[@]+"${passed_on[@]}"} "${program[@]}" "${from_environment[@]}"
[[ ${SPARK_MASTER:-} != yarn || $cluster == false ]] || refuse_backticks "$@"
show_or_go_on "$@"
exec "$@"
