#!/usr/bin/env bash
# Submits the Flink job that writes logistics.shipments.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2153 # the names in capitals come from the environment
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=lib/common.sh
source "$PIPELINE_DIR/bin/lib/common.sh"
# shellcheck source=lib/stage.sh
source "$PIPELINE_DIR/bin/lib/stage.sh"

usage="usage: bin/submit.sh [--restore PATH | --fresh] [--print | --json | --stage DIR] [--once] [--env NAME]
  --restore PATH  go on from a savepoint, or from a chk-N directory under CHECKPOINT_PATH
  --fresh         start with no place in the source
  --print         show the command and its SQL, with secrets masked, and start nothing
  --json          the same as JSON; needs no Flink
  --stage DIR     write the SQL with this environment's values, and no secret; needs no Flink
  --once          write what the source holds now and wait for the end; leaves nothing to restore
  --env NAME      read env.NAME in place of env
  --verify        in place of the job: compare the table with its source, on Spark; exits 1 if they differ"
for flag; do [ "$flag" != --verify ] || exec "$BASH" "$PIPELINE_DIR/bin/lib/verify.sh" "$@"; done
action=run once=false fresh=false restore='' env_file=$PIPELINE_DIR/env
while [ $# -gt 0 ]; do
  case $1 in
    --print | --json) choose_action "${1#--}" ;;
    --stage)
      needs "$1" "a directory" "${2:-}"
      choose_action stage
      stage_dir=$2
      shift
      ;;
    --load | --backfill)
      die "the Flink job has no $1: send the existing rows through its source, as the playbook in docs/adr says"
      ;;
    --once) once=true ;;
    --fresh) fresh=true ;;
    --restore)
      restore=${2:-}
      [[ -n $restore && $restore != -* ]] || die "--restore needs the PATH of a savepoint or a checkpoint"
      shift
      ;;
    --env)
      choose_env "${2:-}"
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
case $action in
  json | stage) require TABLE_PATH KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH ZOOKEEPER_URL HIVE_METASTORE_URIS ;;
  *) require TABLE_PATH KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH ZOOKEEPER_URL HIVE_METASTORE_URIS FLINK_HOME ;;
esac
[ -n "${SOURCE_NAME:-}" ] || SOURCE_NAME=shop.public.shipments
[ -n "${COLUMNS_SINCE:-}" ] || COLUMNS_SINCE=0
[ -n "${CATALOG_DATABASE:-}" ] || CATALOG_DATABASE=logistics
refuse_secrets TABLE_PATH SOURCE_NAME KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH COLUMNS_SINCE ZOOKEEPER_URL CATALOG_DATABASE HIVE_METASTORE_URIS EXTRA_PROPERTIES_FILE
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
  [ "$action" = run ] || value='***'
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
[[ -z ${EXTRA_PROPERTIES_FILE:-} || $action == stage ]] || each_property to_either "${EXTRA_PROPERTIES_FILE#file://}"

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

# ---- --json and --stage ----
describe() {
  local main=$PIPELINE_DIR/job/pipeline.sql word paths=()
  [ "$action" != stage ] || main=${PIPELINE_URI:-$stage_dir}/job/pipeline.sql
  for word in ${jars[@]+"${jars[@]}"}; do
    [ "$word" = --jar ] || paths+=("$word")
  done
  printf '{\n  "name": %s,\n  "main_file": %s,\n  "class": null,\n' "$(json_text logistics.shipments)" "$(json_text "$main")"
  printf '  "jars": %s,\n  "files": [],\n  "conf": {},\n' "$(json_list ${paths[@]+"${paths[@]}"})"
  printf '  "arguments": %s,\n  "sql": %s\n}\n' "$(json_list "${@:2}")" "$(json_text "$(sql)")"
}

stage_sql() {
  begin_stage "$@" "$TABLE_PATH" "$CHECKPOINT_PATH"
  mkdir "$staging/job"
  sql >"$staging/job/pipeline.sql"
  describe "$@" >"$staging/submit.json"
  end_stage
  [ -z "${EXTRA_PROPERTIES_FILE:-}" ] ||
    note "the settings of EXTRA_PROPERTIES_FILE are left out: Flink takes them only within the SQL, so add them where it runs"
}

# ---- Start ----
set -- "${FLINK_HOME:+$FLINK_HOME/bin/}sql-client.sh" ${jars[@]+"${jars[@]}"} ${passed_on[@]+"${passed_on[@]}"}
if [ "$action" = print ]; then
  show "$@" --file job.sql
  printf '\n-- job.sql, a private temporary file:\n'
  sql
  exit
fi
if [ "$action" = json ]; then
  describe "$@"
  exit
fi

# Only a checkpoint knows how far the source was read, so a table with commits needs a choice.
# A mirror that starts anew cannot tell which of its stored rows were deleted since, so it needs an empty table.
if [ -z "$restore" ]; then
  choose="give --restore PATH to go on where the last job stopped, or --fresh and an empty TABLE_PATH"
  case $TABLE_PATH in
    file:*) timeline=$(ls "${TABLE_PATH#file:}/.hoodie" "${TABLE_PATH#file:}/.hoodie/timeline" 2>/dev/null) || true ;;
    *)
      timeline=$(hadoop fs -ls "$TABLE_PATH/.hoodie" "$TABLE_PATH/.hoodie/timeline" 2>&1) ||
        [[ $timeline == *"timeline': No such file"* ]] || $fresh ||
        die "the hadoop command cannot tell whether $TABLE_PATH has commits; $choose"
      ;;
  esac
  ! grep -Eq '[0-9]\.(delta|replace)?commit$' <<<"$timeline" || die "$TABLE_PATH has commits; $choose"
fi
if [ "$action" = stage ]; then
  stage_sql "$@"
  exit
fi

[ -x "$1" ] || die "$1 is not there; correct FLINK_HOME"
for jar in "$FLINK_HOME"/lib/flink-*.jar; do
  case ${jar##*/} in
    flink-dist-1.20[.-]*) ;;
    flink-dist-[0-9]*) die "this job is written for Flink 1.20, and FLINK_HOME has ${jar##*/}" ;;
  esac
done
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
