# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # shares its variables with the script that reads it
# What --json and --stage must know of EMR Serverless.
# Generated from hudigen.yaml: change the answers, not this file.

if [ "$action" = stage ]; then
  needed=(TABLE_PATH SOURCE_PATH CHECKPOINT_PATH AWS_REGION EMR_APPLICATION_ID EMR_ROLE_ARN PIPELINE_URI)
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

# EMR Serverless ships Hudi 1.0.2.
[ "${HUDI_JARS:-}" != provided ] || HUDI_JARS=''
HUDI_JARS=/usr/lib/hudi/hudi-spark-bundle.jar,/usr/lib/hudi/hudi-aws-bundle.jar${HUDI_JARS:+,$HUDI_JARS}
