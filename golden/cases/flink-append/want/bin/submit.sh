#!/usr/bin/env bash
# Submits the Flink job that writes raw.page_views.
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
  --fresh         start with no place in the source; rows that are read again are stored again
  --print         show the command and its SQL, with secrets masked, and start nothing
  --json          the same as JSON; needs no Flink
  --stage DIR     write the SQL with this environment's values, and no secret; needs no Flink
  --once          write what the source holds now and wait for the end; leaves nothing to restore
  --env NAME      read env.NAME in place of env"
action=run work='' once=false fresh=false restore='' env_file=$PIPELINE_DIR/env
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
  json | stage) require TABLE_PATH KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH HIVE_METASTORE_URIS ;;
  *) require TABLE_PATH KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH HIVE_METASTORE_URIS FLINK_HOME ;;
esac
[ -n "${SOURCE_NAME:-}" ] || SOURCE_NAME=web.page_views
[ -n "${CATALOG_DATABASE:-}" ] || CATALOG_DATABASE=raw
refuse_secrets TABLE_PATH SOURCE_NAME KAFKA_BOOTSTRAP_SERVERS CHECKPOINT_PATH CATALOG_DATABASE HIVE_METASTORE_URIS EXTRA_PROPERTIES_FILE
split_args FLINK_SUBMIT_ARGS

# ---- The SQL ----
escape() {
  local quote="'"
  printf '%s' "${1//$quote/$quote$quote}"
}

# Each adds KEY VALUE to a table's options. Of two with one key, the later wins.
source_options='' sink_options=''
kafka_settings=("bootstrap.servers=$KAFKA_BOOTSTRAP_SERVERS")
to_source() {
  source_options+="  , '$(escape "$1")' = '$(escape "$2")'"$'\n'
  [[ $1 != properties.* ]] || kafka_settings+=("${1#properties.}=$2")
}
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

as_xml() { printf '%s\n' "$1" | sed -e 's/&/\&amp;/g' -e 's/</\&lt;/g' -e 's/>/\&gt;/g'; }

# Any value of EXTRA_PROPERTIES_FILE may be a secret.
secrets=() hadoop_settings=''
to_either() {
  local value=$2
  [[ $value != *\\ ]] || die "$1 in EXTRA_PROPERTIES_FILE goes on after a backslash; give it one line"
  [ ${#value} -lt 4 ] || secrets+=("$value" "$(escape "$value")")
  [ "$action" = run ] || value='***'
  [[ $1 != hadoop.* ]] || hadoop_settings+="<property><name>$(as_xml "${1#hadoop.}")</name><value>$(as_xml "$value")</value></property>"
  case $1 in
    hoodie.* | hadoop.* | hive_sync.* | write.* | index.* | compaction.* | clustering.*) to_sink "$1" "$value" ;;
    *) to_source "properties.$1" "$value" ;;
  esac
}

each_property to_sink "$PIPELINE_DIR/conf/hudi.properties"
to_sink hive_sync.db "${CATALOG_DATABASE}"
to_sink hive_sync.metastore.uris "${HIVE_METASTORE_URIS}"
! $once || to_source scan.bounded.mode latest-offset
# A checkpoint's offsets win, and a new job's are set in a group that no other table's job moves.
# In this mode alone, expired ones fail the job and are not skipped.
to_source properties.group.id raw.page_views."$(printf '%s' "$TABLE_PATH" | cksum | awk '{ print $1 }')"
if [[ -n $restore || $action == run || $action == print ]]; then
  to_source scan.startup.mode group-offsets
  to_source properties.auto.offset.reset none
fi
[[ -z ${EXTRA_PROPERTIES_FILE:-} || $action == stage ]] || each_property to_either "${EXTRA_PROPERTIES_FILE#file://}"

# Flink takes a checkpoint directory only with a scheme.
[[ $CHECKPOINT_PATH == *:/* ]] || [[ $CHECKPOINT_PATH == /* ]] || die "CHECKPOINT_PATH must be a URI or an absolute path"
[[ $CHECKPOINT_PATH != /* ]] || CHECKPOINT_PATH=file://$CHECKPOINT_PATH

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

class_path() {
  local jar
  printf '%s' "${FLINK_HOME:-}/lib/*"
  for jar in ${jars[@]+"${jars[@]}"} "${HADOOP_CLASSPATH:-}" "${HADOOP_CONF_DIR:-}" "$work"; do
    [[ -z $jar || $jar == --jar ]] || printf ':%s' "$jar"
  done
}

# Runs a class on the jars that the SQL client has.
with_java() { "${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp "$(class_path)" "$@"; }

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
  printf '{\n  "name": %s,\n  "main_file": %s,\n  "class": null,\n' "$(json_text raw.page_views)" "$(json_text "$main")"
  printf '  "jars": %s,\n  "files": [],\n  "conf": {},\n' "$(json_list ${paths[@]+"${paths[@]}"})"
  printf '  "arguments": %s,\n  "sql": %s\n}\n' "$(json_list "${@:2}")" "$(json_text "$(sql)")"
}

stage_sql() {
  begin_stage "$@" "$TABLE_PATH" "$CHECKPOINT_PATH"
  mkdir "$staging/job"
  sql >"$staging/job/pipeline.sql"
  describe "$@" >"$staging/submit.json"
  end_stage
  note "the checks that this script makes at each start are not in the SQL: run it only once, and for each later start stage it again with --restore"
  [ -z "${EXTRA_PROPERTIES_FILE:-}" ] ||
    note "the settings of EXTRA_PROPERTIES_FILE are left out: Flink takes them only within the SQL, so add them where it runs"
}

# ---- What the table holds ----
case $TABLE_PATH in
  file:* | /*) on_disk=${TABLE_PATH#file:} ;;
  *) on_disk='' ;;
esac

hadoop_fs() {
  [ -z "$hadoop_settings" ] || set -- -conf "$work/hadoop.xml" "$@"
  if command -v hadoop >/dev/null; then hadoop fs "$@"; else with_java org.apache.hadoop.fs.FsShell "$@"; fi
}

# Only a checkpoint knows how far the source was read, so a table with commits needs a choice.
refuse_commits() {
  local timeline choose="give --restore PATH to go on where the last job stopped, or --fresh to start anew"
  [ -z "$restore" ] || return 0
  ! $fresh || return 0
  if [ -n "$on_disk" ]; then
    timeline=$(ls "$on_disk/.hoodie" "$on_disk/.hoodie/timeline" 2>/dev/null) || true
  else
    timeline=$(hadoop_fs -ls "$TABLE_PATH/.hoodie" "$TABLE_PATH/.hoodie/timeline" 2>&1) ||
      [[ $timeline == *"timeline': No such file"* ]] ||
      die "Hadoop cannot tell whether $TABLE_PATH has commits; $choose"
  fi
  ! grep -Eq '[0-9]\.(delta|replace)?commit$' <<<"$timeline" || die "$TABLE_PATH has commits; $choose"
}

# ---- One job at a time ----
# Each start leaves a file named after its job beside the table's data, and only then lists the others',
# so two never both find themselves alone.
readonly CLAIM=.hudigen-job- LAPSE_SECONDS=480
others=()

# Makes this job's claim. Then prints the time, by the storage's clock, and the name of each claim and of the latest instants.
claim_and_list() {
  local file newest=''
  if [ -z "$on_disk" ]; then
    hadoop_fs -mkdir -p "$TABLE_PATH" && hadoop_fs -touchz "$TABLE_PATH/$CLAIM$job" || return
    hadoop_fs -stat '%Y %n' "$TABLE_PATH"/{"$CLAIM",.hoodie/'[0-9]',.hoodie/timeline/'[0-9]'}'*' | sed -E 's/^([0-9]+)[0-9]{3} /\1 /'
    return
  fi
  mkdir -p "$on_disk" && printf '' >"$on_disk/$CLAIM$job" || return
  for file in "$on_disk"/.hoodie/{,timeline/}[0-9]*; do
    [[ ! $file -nt $newest ]] || newest=$file
  done
  for file in "$on_disk/$CLAIM"* "$newest"; do
    [ ! -e "$file" ] || echo "$(date -r "$file" +%s) ${file##*/}"
  done
}

drop_claim() {
  if [ -n "$on_disk" ]; then rm -f "$on_disk/$CLAIM$1"; else hadoop_fs -rm -f -skipTrash "$TABLE_PATH/$CLAIM$1" >/dev/null 2>&1 || true; fi
}

# Prints what the cluster says of a job: live, ended or unknown. If it does not answer, prints nothing.
ask_cluster() {
  local jobs row="[|] +$1 +[|][^|]*[|] +([A-Z_]+) +[|]"
  echo 'SHOW JOBS;' >"$work/jobs.sql"
  jobs=$(run_sql "$work/jobs.sql")
  if [[ $jobs =~ $row ]]; then
    case ${BASH_REMATCH[1]} in FINISHED | CANCELED | FAILED) echo ended ;; *) echo live ;; esac
  elif [[ $jobs =~ Empty\ set|rows?\ in\ set ]]; then
    echo unknown
  fi
}

claim_table() {
  local time name other state now='' latest=0
  claimed=true
  output=$(claim_and_list 2>&1) || true
  while read -r time name; do
    [[ $time =~ ^[0-9]+$ ]] || continue
    [ "$name" != "$CLAIM$job" ] || { now=$time && continue; }
    [[ $name != "$CLAIM"* ]] || others+=("${name#"$CLAIM"}")
    [ "$time" -le "$latest" ] || latest=$time
  done <<<"$output"
  [ -n "$now" ] || fail "a job keeps others out by a file in TABLE_PATH, and this machine could not write it"

  for other in ${others[@]+"${others[@]}"}; do
    state=$(ask_cluster "$other")
    output="Stop it, and start again."
    [ "$state" != live ] || fail "the job $other is writing to TABLE_PATH, so this one did not start"
    # It may be on its way to the cluster, or on another one. A stream commits even when it is idle.
    output="Start again in $((latest + LAPSE_SECONDS - now)) seconds. If you know that it has ended, remove $CLAIM$other from TABLE_PATH."
    [[ $state == ended || $((now - latest)) -ge $LAPSE_SECONDS ]] ||
      fail "the job $other may be writing to TABLE_PATH, and this cluster does not know it, so this one did not start"
  done
}

# Only a job that has started replaces the others. While the cluster is down, one of them may yet recover.
replace_claims() {
  local other
  for other in ${others[@]+"${others[@]}"}; do drop_claim "$other"; done
}

# ---- A new job's place in Kafka ----
# Told to start at either end of a topic, Flink would also skip whatever expires before it is read.
set_start() {
  local shade=''
  [[ "$(class_path) $(ls "$FLINK_HOME/lib" 2>/dev/null)" != *flink-sql-connector-kafka* ]] || shade=org.apache.flink.kafka.shaded.
  sed "s/org[.]apache[.]kafka/$shade&/" "$PIPELINE_DIR/bin/lib/KafkaStart.java" >"$work/KafkaStart.java"
  output=$(printf '%s\n' "${kafka_settings[@]}" |
    with_java org.codehaus.janino.SimpleCompiler "$work/KafkaStart.java" KafkaStart "$SOURCE_NAME" "$1" 2>&1)
}

# ---- Start ----
# Says what failed, and then the variable output without its secrets.
fail() {
  for secret in ${secrets[@]+"${secrets[@]}"}; do
    output=${output//"$secret"/***}
  done
  printf '%s: %s: %s\n' "${0##*/}" "$1" "$output" | mask >&2
  exit 1
}

run_sql() { JVM_ARGS="${JVM_ARGS:-} -Dfile.encoding=UTF-8" "${client[@]}" --history "$work/history" --file "$1" 2>&1 </dev/null || true; }

client=("${FLINK_HOME:+$FLINK_HOME/bin/}sql-client.sh" ${jars[@]+"${jars[@]}"} ${passed_on[@]+"${passed_on[@]}"})
set -- "${client[@]}"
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
if [ "$action" = stage ]; then
  refuse_commits
  stage_sql "$@"
  exit
fi

[ -x "$1" ] || die "$1 is not there; correct FLINK_HOME"
for jar in "$FLINK_HOME"/lib/flink-*.jar; do
  case ${jar##*/} in
    flink-dist-1.20[.-]*) ;;
    flink-dist-[0-9]*) die "this job is written for Flink 1.20, and FLINK_HOME has ${jar##*/}" ;;
    flink-table-planner-loader*)
      die "clustering needs Flink's planner itself: here and on the cluster, replace lib/${jar##*/} by opt/flink-table-planner_2.12-*.jar"
      ;;
  esac
done
download

# The client repeats each statement in its output and its history, so both stay private.
work=$(mktemp -d)
job=$(od -An -v -N16 -tx1 /dev/urandom | tr -d ' \n') claimed=false
trap '! $claimed || drop_claim "$job"; rm -rf "$work"' EXIT
echo "SET '\$internal.pipeline.job-id' = '$job';" >"$work/job.sql"
echo "<configuration>$hadoop_settings</configuration>" >"$work/hadoop.xml"
echo '<configuration/>' >"$work/core-site.xml" # Hadoop's shell wants one, and any other on the class path comes first
sql >>"$work/job.sql"
! LC_ALL=C grep -q '[[:cntrl:]]' "$work/job.sql" || die "a value holds a tab or another control character, which Flink's SQL client would drop"
claim_table
refuse_commits
if [ -z "$restore" ]; then
  set_start all || fail "a new job's start is set in Kafka from this machine, and that failed"
else # a checkpoint has no offset for a partition that has had no message; without one in the group, the job fails and says so
  set_start missing || true
fi

! $once || echo "Running raw.page_views to the end of its source." >&2
claimed=false # from here on the job may outlive this script
output=$(run_sql "$work/job.sql")

# It exits 0 after a failed statement too, so its words decide.
if [[ $output =~ Job\ ID:\ ([0-9a-f]{32}) ]] && ! $once; then
  replace_claims
  echo "Submitted raw.page_views as the job ${BASH_REMATCH[1]}."
  echo "To stop it and get a savepoint for --restore: $FLINK_HOME/bin/flink stop --savepointPath ${CHECKPOINT_PATH%/}/savepoints ${BASH_REMATCH[1]}"
elif [[ $output == *"[INFO] Complete execution"* ]]; then
  replace_claims
  drop_claim "$job"
  echo "Wrote raw.page_views."
else
  case $(ask_cluster "$job") in ended | unknown) drop_claim "$job" ;; esac
  output=$(sed -e $'s/\033\\[[0-9;]*m//g' -e '/^>/d' -e '/^Flink SQL>/d' <<<"${output##*\[ERROR\]}")
  fail "Flink failed"
fi
