#!/usr/bin/env bash
# Submits the Flink job that writes logistics.shipments.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2153 # the names in capitals come from the environment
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

usage="usage: bin/submit.sh [--restore PATH | --fresh] [--print] [--once] [--env NAME]
  --restore PATH  go on from a savepoint, or from a chk-N directory under CHECKPOINT_PATH
  --fresh         start with no place in the source
  --print         show the command and its SQL, with secrets masked, and start nothing
  --once          write what the source holds now and wait for the end; leaves nothing to restore
  --env NAME      read env.NAME in place of env"
print=false once=false fresh=false restore='' env_file=$PIPELINE_DIR/env
while [ $# -gt 0 ]; do
  case $1 in
    --print) print=true ;;
    --once) once=true ;;
    --fresh) fresh=true ;;
    --restore)
      restore=${2:-}
      [[ -n $restore && $restore != -* ]] || die "--restore needs the PATH of a savepoint or a checkpoint"
      shift
      ;;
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
if [ -n "$restore" ]; then
  ! $fresh || die "--restore and --fresh contradict each other; give one"
  ! $once || die "a restored job has no end, so --once cannot go with --restore"
fi

# ---- From the environment ----
[ ! -f "$env_file" ] || read_env "$env_file"
require TABLE_PATH KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH ZOOKEEPER_URL HIVE_METASTORE_URIS FLINK_HOME
[ -n "${SOURCE_NAME:-}" ] || SOURCE_NAME=shop.public.shipments
[ -n "${CATALOG_DATABASE:-}" ] || CATALOG_DATABASE=logistics
refuse_secrets TABLE_PATH SOURCE_NAME KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH ZOOKEEPER_URL CATALOG_DATABASE HIVE_METASTORE_URIS EXTRA_PROPERTIES_FILE
split_args FLINK_SUBMIT_ARGS

# ---- The SQL ----
escape() {
  local quote="'"
  printf '%s' "${1//$quote/$quote$quote}"
}

# Each adds KEY VALUE to a table's options. Of two with one key, the later wins.
source_options='' sink_options=''
to_source() { source_options+="  , '$(escape "$1")' = '$(escape "$2")'"$'\n'; }
to_sink() { sink_options+="  , '$(escape "$1")' = '$(escape "$2")'"$'\n'; }

# Calls a function with the KEY and VALUE of each line of a properties file.
each_property() {
  local line
  [[ -r $2 && ! -d $2 ]] || die "$2 is not a file that can be read on this machine"
  while IFS= read -r line || [ -n "$line" ]; do
    [[ $line =~ ^[[:space:]]*(#|$) ]] && continue
    [[ $line =~ ^[[:space:]]*([^=[:space:]]+)[[:space:]]*=[[:space:]]*(.*[^[:space:]])?[[:space:]]*$ ]] ||
      die "$2 has a line that is not KEY=VALUE"
    "$1" "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]:-}"
  done <"$2"
}

# Any value of EXTRA_PROPERTIES_FILE may be a secret.
secrets=()
to_either() {
  local value=$2
  [[ $value != *\\ ]] || die "$1 in EXTRA_PROPERTIES_FILE goes on after a backslash; give it one line"
  [ ${#value} -lt 4 ] || secrets+=("$value" "$(escape "$value")")
  ! $print || value='***'
  case $1 in
    hoodie.* | hadoop.* | hive_sync.* | write.* | index.* | compaction.* | clustering.*) to_sink "$1" "$value" ;;
    *) to_source "properties.$1" "$value" ;;
  esac
}

each_property to_sink "$PIPELINE_DIR/conf/hudi.properties"
to_sink hoodie.write.lock.zookeeper.url "${ZOOKEEPER_URL}"
to_sink hive_sync.db "${CATALOG_DATABASE}"
to_sink hive_sync.metastore.uris "${HIVE_METASTORE_URIS}"
! $once || to_source scan.bounded.mode latest-offset
# The checkpoint's offsets win. In this mode alone, expired ones fail the job and are not skipped.
[ -z "$restore" ] || to_source scan.startup.mode group-offsets
[ -z "$restore" ] || to_source properties.auto.offset.reset none
[ -z "${EXTRA_PROPERTIES_FILE:-}" ] || each_property to_either "${EXTRA_PROPERTIES_FILE#file://}"

# Flink takes a checkpoint directory only with a scheme.
[[ $CHECKPOINT_PATH == *:/* ]] || die "CHECKPOINT_PATH needs a scheme, such as hdfs://"

# Prints job/pipeline.sql with its blanks filled in. No value is searched for further blanks.
sql() {
  local line name blank='^(.*)[$][{]([A-Z_]+)[}](.*)$' rest
  [ -z "$restore" ] || echo "SET 'execution.state-recovery.path' = '$(escape "$restore")';"
  ! $once || printf '%s\n' "SET 'table.dml-sync' = 'true';" "SET 'restart-strategy.type' = 'none';"
  while IFS= read -r line || [ -n "$line" ]; do
    rest=$'\n'
    while [[ $line =~ $blank ]]; do
      line=${BASH_REMATCH[1]} name=${BASH_REMATCH[2]} rest=${BASH_REMATCH[3]}$rest
      case $name in
        SOURCE_OPTIONS) line='' rest=$source_options ;;
        SINK_OPTIONS) line='' rest=$sink_options ;;
        *) rest=$(escape "${!name}")$rest ;;
      esac
    done
    printf '%s' "$line$rest"
  done <"$PIPELINE_DIR/job/pipeline.sql"
}

# ---- Jars ----
packages=(
  "org.apache.hudi:hudi-flink1.20-bundle:1.2.0"
  org.apache.flink:flink-connector-kafka:3.3.0-1.20
  org.apache.kafka:kafka-clients:3.4.1
)
cache=${XDG_CACHE_HOME:-${HOME:-$PIPELINE_DIR}/.cache}/hudigen/flink-jars
jars=() missing=()
if [ -z "${HUDI_JARS:-}" ]; then
  for package in "${packages[@]}"; do
    name=${package#*:}
    jars+=(--jar "$cache/${name/:/-}.jar")
    [ -f "$cache/${name/:/-}.jar" ] || missing+=("$package")
  done
fi
IFS=, read -r -a given <<<"${HUDI_JARS:-},${EXTRA_JARS:-}"
for jar in ${given[@]+"${given[@]}"}; do
  jar=${jar#file://}
  [[ $jar != *://* ]] || die "Flink's SQL client takes jars from this machine alone; copy $(mask <<<"$jar") here"
  [[ -z $jar || $jar == provided ]] || jars+=(--jar "$jar")
done

download() {
  local package part
  for package in ${missing[@]+"${missing[@]}"}; do
    command -v mvn >/dev/null || die "install Maven, or set HUDI_JARS to the jars of: ${packages[*]}"
    echo "Downloading $package into $cache" >&2
    mkdir -p "$cache"
    part=$(mktemp -d "$cache/part.XXXXXX")
    if (cd "$part" && mvn --quiet --batch-mode org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
      "-Dartifact=$package" -DoutputDirectory=. >&2); then
      mv "$part"/*.jar "$cache"
    fi
    rm -rf "$part"
    package=${package#*:}
    [ -f "$cache/${package/:/-}.jar" ] || die "Maven could not get $package; set HUDI_JARS to the jars of: ${packages[*]}"
  done
}

# ---- Start ----
set -- "$FLINK_HOME/bin/sql-client.sh" ${jars[@]+"${jars[@]}"} ${passed_on[@]+"${passed_on[@]}"}
if $print; then
  show "$@" --file job.sql
  printf '\n-- job.sql, a private temporary file:\n'
  sql
  exit
fi
[ -x "$1" ] || die "$1 is not there; correct FLINK_HOME"
for jar in "$FLINK_HOME"/lib/flink-*.jar; do
  case ${jar##*/} in
    flink-dist-1.20[.-]*) ;;
    flink-dist-[0-9]*) die "this job is written for Flink 1.20, and FLINK_HOME has ${jar##*/}" ;;
  esac
done

# Only a checkpoint knows how far the source was read, so a table with commits needs a choice.
if ! $fresh && [ -z "$restore" ]; then
  choose="give --restore PATH to go on where the last job stopped, or --fresh to start anew"
  case $TABLE_PATH in
    file:*) timeline=$(ls "${TABLE_PATH#file:}/.hoodie" "${TABLE_PATH#file:}/.hoodie/timeline" 2>/dev/null) || true ;;
    *)
      timeline=$(hadoop fs -ls "$TABLE_PATH/.hoodie" "$TABLE_PATH/.hoodie/timeline" 2>&1) ||
        [[ $timeline == *"timeline': No such file"* ]] ||
        die "the hadoop command cannot tell whether $TABLE_PATH has commits; $choose"
      ;;
  esac
  ! grep -Eq '[0-9]\.(delta|replace)?commit$' <<<"$timeline" || die "$TABLE_PATH has commits; $choose"
fi
download

# The client repeats each statement in its output and its history, so both stay private.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sql >"$work/job.sql"
! LC_ALL=C grep -q '[[:cntrl:]]' "$work/job.sql" || die "a value holds a tab or another control character, which Flink's SQL client would drop"
! $once || echo "Running logistics.shipments to the end of its source." >&2
output=$(JVM_ARGS="${JVM_ARGS:-} -Dfile.encoding=UTF-8" "$@" --history "$work/history" --file "$work/job.sql" 2>&1 </dev/null) || true

# It exits 0 after a failed statement too, so its words decide.
if [[ $output =~ Job\ ID:\ ([0-9a-f]{32}) ]] && ! $once; then
  echo "Submitted logistics.shipments as the job ${BASH_REMATCH[1]}."
  echo "To stop it and get a savepoint for --restore: $FLINK_HOME/bin/flink stop --savepointPath ${CHECKPOINT_PATH%/}/savepoints ${BASH_REMATCH[1]}"
elif [[ $output == *"[INFO] Complete execution"* ]]; then
  echo "Wrote logistics.shipments."
else
  output=$(sed -e $'s/\033\\[[0-9;]*m//g' -e '/^>/d' -e '/^Flink SQL>/d' <<<"${output##*\[ERROR\]}")
  for secret in ${secrets[@]+"${secrets[@]}"}; do
    output=${output//"$secret"/***}
  done
  printf '%s: Flink failed: %s\n' "${0##*/}" "$output" | mask >&2
  exit 1
fi
