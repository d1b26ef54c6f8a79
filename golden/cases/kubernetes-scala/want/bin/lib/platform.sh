# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # shares its variables with the script that reads it
# What --json and --stage must know of Kubernetes.
# Generated from hudigen.yaml: change the answers, not this file.

if [ "$action" = stage ]; then
  needed=(TABLE_PATH SOURCE_PATH CHECKPOINT_PATH K8S_NAMESPACE K8S_SERVICE_ACCOUNT SPARK_IMAGE PIPELINE_URI)
  # A Spark on this machine says nothing of the platform's.
  [ -n "${HUDI_JARS:-}" ] || needed+=(SPARK_VERSION SCALA_VERSION)
  require "${needed[@]}"
  [[ $PIPELINE_URI == *://* && $PIPELINE_URI != file:* ]] || note "Kubernetes cannot read a PIPELINE_URI that is on this machine"
  # The operator's own pod looks up every jar, and has no connector for an object store.
  IFS=, read -r -a uris <<<"${HUDI_JARS:-provided},${EXTRA_JARS:-}"
  for uri in "${uris[@]}"; do
    [[ $uri =~ ^((local|https?|hdfs)://|provided$|$) ]] ||
      die "the Spark operator cannot open $(mask <<<"$uri"); put the jar in SPARK_IMAGE and name it by local://, or name it by https://"
  done
  [ -z "${SPARK_SUBMIT_ARGS:-}" ] || note "SPARK_SUBMIT_ARGS does not reach Kubernetes; env.example says how to size the job"
fi
