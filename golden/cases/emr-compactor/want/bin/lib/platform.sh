# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # shares its variables with the script that reads it
# What --json and --stage must know of EMR.
# Generated from hudigen.yaml: change the answers, not this file.

if [ "$action" = stage ]; then
  needed=(TABLE_PATH AWS_REGION SOURCE_PATH EMR_CLUSTER_ID PIPELINE_URI)
  require "${needed[@]}"
  [[ $PIPELINE_URI == *://* && $PIPELINE_URI != file:* ]] || note "EMR cannot read a PIPELINE_URI that is on this machine"
fi

# EMR ships Hudi 1.0.2.
[ "${HUDI_JARS:-}" != provided ] || HUDI_JARS=''
HUDI_JARS=/usr/lib/hudi/hudi-spark-bundle.jar,/usr/lib/hudi/hudi-aws-bundle.jar${HUDI_JARS:+,$HUDI_JARS}

# EMR limits the length of a step's arguments. The count is a little high, which leaves room for RUN_DATE.
finish_request() {
  local length
  [[ $1 == *.json ]] || return 0
  refuse_backticks "$(<"$1")"
  length=$(sed -E -e '1,/"ActionOnFailure"/d' -e 's/^ *"|", "|",?$//g' "$1" | tr -d '\n' | wc -c)
  [ "$length" -le 10240 ] ||
    die "deploy/${1##*/} would have $((length)) characters of arguments, and EMR takes 10240; shorten SPARK_SUBMIT_ARGS, the lists of jars or the transform"
}
