# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # shares its variables with the script that reads it
# What --json and --stage must know of Glue.
# Generated from hudigen.yaml: change the answers, not this file.

if [ "$action" = stage ]; then
  needed=(TABLE_PATH SOURCE_PATH CHECKPOINT_PATH GLUE_ROLE_ARN PIPELINE_URI)
  require "${needed[@]}"
  IFS=, read -r -a uris <<<"$PIPELINE_URI,${HUDI_JARS:-},${EXTRA_JARS:-},${EXTRA_PROPERTIES_FILE:-}"
  for uri in "${uris[@]}"; do
    [[ $uri =~ ^(s3://|provided$|$) ]] || note "Glue may not be able to read $(mask <<<"$uri"); put it on S3 and name it by s3://"
  done
  for name in HUDI_JARS EXTRA_JARS SHUFFLE_PARTITIONS; do
    [[ ${!name:-} != *[[:space:]]* ]] || die "$name holds a space, at which Glue would split it"
  done
  [ -z "${SPARK_SUBMIT_ARGS:-}" ] || note "SPARK_SUBMIT_ARGS does not reach Glue; env.example says how to size the job"
fi

# Glue ships Hudi 1.0.2.
: "${HUDI_JARS:=provided}"

# A blank is text, and Glue wants a number. The driver takes one worker.
finish_request() {
  local request
  [[ $1 == *.json && -n ${EXECUTORS:-} ]] || return 0
  request=$(sed -E "s/^(  \"NumberOfWorkers\": )[0-9]+/\1$((EXECUTORS + 1))/" "$1")
  printf '%s\n' "$request" >"$1"
}
