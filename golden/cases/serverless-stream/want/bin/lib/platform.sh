# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # shares its variables with the script that reads it
# What --json and --stage must know of EMR Serverless.
# Generated from hudigen.yaml: change the answers, not this file.

if [ "$action" = stage ]; then
  needed=(TABLE_PATH KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH EMR_APPLICATION_ID EMR_ROLE_ARN PIPELINE_URI)
  require "${needed[@]}"
  IFS=, read -r -a uris <<<"$PIPELINE_URI,${HUDI_JARS:-},${EXTRA_JARS:-},${EXTRA_PROPERTIES_FILE:-}"
  for uri in "${uris[@]}"; do
    [[ $uri =~ ^(s3://|provided$|$) ]] || note "EMR Serverless may not be able to read $(mask <<<"$uri"); put it on S3 and name it by s3://"
  done
  for name in HUDI_JARS EXTRA_JARS SHUFFLE_PARTITIONS EXECUTORS EXECUTOR_CORES EXECUTOR_MEMORY DRIVER_MEMORY; do
    [[ ${!name:-} != *[[:space:]]* ]] || die "$name holds a space, at which EMR Serverless would split it"
  done
  [ -z "${SPARK_SUBMIT_ARGS:-}" ] || note "SPARK_SUBMIT_ARGS does not reach EMR Serverless; env.example says how to size the job"
fi

: "${SPARK_VERSION:=3.5.5}" "${SCALA_VERSION:=2.12}"

# EMR Serverless ships Hudi 0.15.0.
if [ -z "${HUDI_JARS:-}" ]; then
  read_versions
  lacking=("org.apache.spark:spark-sql-kafka-0-10_${SCALA_VERSION}:${SPARK_VERSION}")
  platform_packages=$(IFS=, && echo "${lacking[*]}")
fi
[ "${HUDI_JARS:-}" != provided ] || HUDI_JARS=''
HUDI_JARS=/usr/lib/hudi/hudi-spark-bundle.jar${HUDI_JARS:+,$HUDI_JARS}
