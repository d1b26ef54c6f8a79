#!/usr/bin/env bash
# Starts Hudi's streamer, which writes raw.clicks.
# Generated from hudigen.yaml: change the answers, not this file.
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 2
}

# Takes NAME=value lines as text, for the names that the environment leaves empty.
read_env() {
  local line name value
  while IFS= read -r line || [ -n "$line" ]; do
    line=${line%$'\r'}
    [[ $line =~ ^[[:space:]]*(#|$) ]] && continue
    [[ $line =~ ^[[:space:]]*(export[[:space:]]+)?([A-Za-z_][A-Za-z0-9_]*)[[:space:]]*=[[:space:]]*(.*[^[:space:]])?[[:space:]]*$ ]] ||
      die "$1 has a line that is not NAME=value; see env.example"
    name=${BASH_REMATCH[2]} value=${BASH_REMATCH[3]}
    case $value in \"*\" | \'*\') value=${value:1:${#value}-2} ;; esac
    [ -n "${!name:-}" ] || [ -z "$value" ] || export "$name=$value"
  done <"$1"
}

require() {
  local name missing=
  for name; do
    [ -n "${!name:-}" ] || missing="$missing $name"
  done
  [ -z "$missing" ] || die "set these in the environment or in $env_file (env.example explains each):$missing"
}

# USER:PASSWORD@ in a URL, where HOST:PORT/ is none, or Oracle's USER/PASSWORD@.
readonly LOGIN='(://[^/:@]*:)[0-9]*([^0-9/@,;?][^@]*)?@|(jdbc:oracle:[a-z]+:[^/@]+/)[^@]+@'

# Hides logins, and the values of settings that are named like a secret.
mask() {
  sed -E -e "s#$LOGIN#\\1\\3***@#g" \
    -e 's/(([Pp]ass(word)?|PASS(WORD)?|[Ss]ecret|SECRET|[Tt]oken|TOKEN|(api|access|account)[._]?[Kk]ey|_KEY|[?&]sig|\.sas\.|pwd|PWD|jaas|user\.info)[^= ]*=).*/\1***/'
}

# What the pipeline passes on shows in process lists and logs.
refuse_secrets() {
  local name
  for name; do
    [[ ${!name:-} != *$'\n'* ]] || die "$name holds a line break; give it one line"
    [[ ! ${!name:-} =~ $LOGIN|([Pp]assword|PASSWORD|pwd|PWD)= ]] ||
      die "$name holds a password; move it to the file that EXTRA_PROPERTIES_FILE names"
  done
}

# Shows a command so that it can be pasted, a flag to a line.
show() {
  local word
  printf '%s' "$1"
  shift
  for word; do
    word=$(printf '%s\n' "$word" | mask)
    [[ $word =~ ^[A-Za-z0-9_./:=,@+-]+$ ]] || word="'$(printf '%s\n' "$word" | sed "s/'/'\\\\''/g")'"
    [[ $word != --* ]] || printf ' \\\n '
    printf ' %s' "$word"
  done
  printf '\n'
}

# Splits further arguments into the array passed_on, minding quotes and expanding nothing.
split_args() {
  local word words
  passed_on=()
  [ -n "${!1:-}" ] || return 0
  words=$(printf '%s\n' "${!1}" | xargs printf '%s\n' 2>/dev/null) || die "$1 has a quote that never closes"
  while IFS= read -r word; do
    [ -z "$word" ] || passed_on+=("$word")
  done <<<"$words"
}

usage="usage: bin/submit.sh [--print] [--once] [--env NAME]
  --print     show the command, with secrets masked, and start nothing
  --once      write what the source holds now, then stop
  --env NAME  read env.NAME in place of env"
print=false once=false env_file=$PIPELINE_DIR/env
while [ $# -gt 0 ]; do
  case $1 in
    --print) print=true ;;
    --once) once=true ;;
    --env)
      env_file=$PIPELINE_DIR/env.${2:-}
      [ -f "$env_file" ] || die "--env needs a NAME for which the file env.NAME is beside env.example"
      shift
      ;;
    -h | --help) echo "$usage" && exit ;;
    *) die "no such flag: $1"$'\n'"$usage" ;;
  esac
  shift
done

# ---- From the environment ----
[ ! -f "$env_file" ] || read_env "$env_file"
require TABLE_PATH KAFKA_BOOTSTRAP_SERVERS GCP_PROJECT BIGQUERY_LOCATION SPARK_HOME SPARK_MASTER
[ -n "${SOURCE_NAME:-}" ] || SOURCE_NAME=web.clicks
[ -n "${CATALOG_DATABASE:-}" ] || CATALOG_DATABASE=raw
refuse_secrets TABLE_PATH KAFKA_BOOTSTRAP_SERVERS GCP_PROJECT BIGQUERY_LOCATION SOURCE_NAME CATALOG_DATABASE EXTRA_PROPERTIES_FILE
split_args SPARK_SUBMIT_ARGS
[[ ! ${SPARK_SUBMIT_ARGS:-} =~ (deploy-mode|deployMode)[\ =]+cluster ]] ||
  die "a driver on another machine cannot read this directory; use client mode"
[[ ! " ${SPARK_SUBMIT_ARGS:-}" =~ \ --jars[\ =] ]] || die "--jars in SPARK_SUBMIT_ARGS would replace Hudi's; use EXTRA_JARS"

from_environment=(
  --target-base-path "${TABLE_PATH}"
  --props "file://${PIPELINE_DIR}/conf/hudi.properties"
  --hoodie-conf "hoodie.streamer.source.kafka.topic=${SOURCE_NAME}"
  --hoodie-conf "bootstrap.servers=${KAFKA_BOOTSTRAP_SERVERS}"
  --hoodie-conf "hoodie.streamer.schemaprovider.source.schema.file=file://${PIPELINE_DIR}/conf/schemas/source.avsc"
  --hoodie-conf "hoodie.streamer.schemaprovider.target.schema.file=file://${PIPELINE_DIR}/conf/schemas/target.avsc"
  --hoodie-conf "hoodie.gcp.bigquery.sync.dataset_name=${CATALOG_DATABASE}"
  --hoodie-conf "hoodie.gcp.bigquery.sync.project_id=${GCP_PROJECT}"
  --hoodie-conf "hoodie.gcp.bigquery.sync.dataset_location=${BIGQUERY_LOCATION}"
  --hoodie-conf "hoodie.gcp.bigquery.sync.source_uri_prefix=${TABLE_PATH}"
)
if [ -n "${EXTRA_PROPERTIES_FILE:-}" ]; then
  case $EXTRA_PROPERTIES_FILE in
    *:/*) ;;
    /*) EXTRA_PROPERTIES_FILE=file://$EXTRA_PROPERTIES_FILE ;;
    *) EXTRA_PROPERTIES_FILE=file://$PWD/$EXTRA_PROPERTIES_FILE ;;
  esac
  from_environment+=(--hoodie-conf "include=$EXTRA_PROPERTIES_FILE")
fi

# ---- Fixed by the design ----
spark=(
  --name raw.clicks
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.streaming.kafka.allowNonConsecutiveOffsets=true
)
program=(
  --class org.apache.hudi.utilities.streamer.HoodieStreamer
  spark-internal # the class is in the jars, so there is no main jar
  --target-table clicks
  --table-type COPY_ON_WRITE
  --op BULK_INSERT
  --source-class org.apache.hudi.utilities.sources.JsonKafkaSource
  --schemaprovider-class org.apache.hudi.utilities.schema.FilebasedSchemaProvider
  --transformer-class org.apache.hudi.utilities.transform.SqlQueryBasedTransformer
  --sync-tool-classes org.apache.hudi.gcp.bigquery.BigQuerySyncTool
  --enable-sync
  --spark-app-name raw.clicks
)
$once || program+=(--continuous --min-sync-interval-seconds 900)
! $once || program+=(--hoodie-conf hoodie.clustering.async.enabled=false)
! $once || program+=(--hoodie-conf hoodie.streamer.kafka.source.maxEvents=9223372036854775807)

# ---- Jars ----
jars=${EXTRA_JARS:-}
if [ -z "${HUDI_JARS:-}" ]; then
  for core in "$SPARK_HOME"/jars/spark-core_*.jar; do
    [[ $core =~ spark-core_([0-9.]+)-([0-9]+\.[0-9]+\.[0-9]+)[^/]*$ ]] || continue
    : "${SCALA_VERSION:=${BASH_REMATCH[1]}}" "${SPARK_VERSION:=${BASH_REMATCH[2]}}"
  done
  [[ -n ${SCALA_VERSION:-} && ${SPARK_VERSION:-} =~ ^[0-9]+\.[0-9]+ ]] ||
    die "$SPARK_HOME/jars has no spark-core jar; correct SPARK_HOME, or set SPARK_VERSION and SCALA_VERSION"
  SPARK_LINE=${BASH_REMATCH[0]}
  [[ ! $SCALA_VERSION =~ ^[0-9]+\.[0-9]+ ]] || SCALA_VERSION=${BASH_REMATCH[0]}
  [[ ! " ${SPARK_SUBMIT_ARGS:-}" =~ \ --packages[\ =] ]] || die "--packages in SPARK_SUBMIT_ARGS would replace Hudi's; use EXTRA_JARS"
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.2.0"
    "org.apache.hudi:hudi-gcp-bundle:1.2.0"
    "org.apache.hudi:hudi-utilities-slim-bundle_${SCALA_VERSION}:1.2.0"
    "org.apache.spark:spark-streaming-kafka-0-10_${SCALA_VERSION}:${SPARK_VERSION}"
  )
  spark+=(--packages "$(IFS=, && echo "${packages[*]}")")
elif [ "$HUDI_JARS" != provided ]; then
  jars=$HUDI_JARS${jars:+,$jars}
fi
[ -z "$jars" ] || spark+=(--jars "$jars")

set -- "$SPARK_HOME/bin/spark-submit" --master "$SPARK_MASTER" "${spark[@]}" ${passed_on[@]+"${passed_on[@]}"} \
  "${program[@]}" "${from_environment[@]}"
if $print; then
  show "$@"
  exit
fi
[ -x "$1" ] || die "$1 is not there; correct SPARK_HOME"
exec "$@"
