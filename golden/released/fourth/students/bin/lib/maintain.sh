# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # shares its variables with the script that reads it
# Goes on for bin/submit.sh when it is to load, backfill or roll back the table.
# Generated from hudigen.yaml: change the answers, not this file.

task_arguments=(--TASK "$task")
[ -z "$LOAD_PATH" ] || task_arguments+=(--LOAD_PATH "$LOAD_PATH")
[ -z "$INSTANT" ] || task_arguments+=(--INSTANT "$INSTANT")
if [ -z "$LOAD_PATH" ]; then # a savepoint takes in the job's place in the source
  require TABLE_PATH CHECKPOINT_PATH
  refuse_secrets CHECKPOINT_PATH
  task_arguments+=(--CHECKPOINT_PATH "$CHECKPOINT_PATH")
fi

# The job checks this wherever the table is; for one on this machine, Spark need not start.
if [[ $task == load && $action == run && ${TABLE_PATH:-} =~ ^(file:|/) ]]; then
  for instant in "${TABLE_PATH#file:}"/.hoodie/{,timeline/}*[0-9].{,delta,replace}commit; do
    [ ! -e "$instant" ] || die "$TABLE_PATH has commits, and --load is for an empty table; use --backfill, or a new TABLE_PATH"
  done
fi

# ---- From the environment ----
require_with_spark TABLE_PATH
refuse_secrets TABLE_PATH
check_spark_settings

from_environment=(
  --TABLE_PATH "${TABLE_PATH}"
)
[ -z "${EXTRA_PROPERTIES_FILE:-}" ] || from_environment+=(--EXTRA_PROPERTIES_FILE "$EXTRA_PROPERTIES_FILE")
[ -z "$home" ] || from_environment+=(--PIPELINE_URI "$home")

# ---- Fixed by the design ----
spark=(
  --name "default.students maintenance"
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
)
program=("$PIPELINE_DIR/bin/lib/maintain.py" "${task_arguments[@]}")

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
use_staged_files
open_java_modules

[ -z "${SPARK_MASTER:-}" ] || spark+=(--master "$SPARK_MASTER")
set -- "${SPARK_HOME:-}/bin/spark-submit" "${spark[@]}" ${passed_on[@]+"${passed_on[@]}"} "${program[@]}" "${from_environment[@]}"
[[ ${SPARK_MASTER:-} != yarn || $cluster == false ]] || refuse_backticks "$@"
show_or_go_on "$@"
exec "$@"
