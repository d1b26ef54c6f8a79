#!/usr/bin/env bash
# Fills the cache that the engine tests run from, through pip, npm, Maven, micromamba and apt.
#
#   fetch.sh [PART...]    by default, all that the engine tests need
#
# A part is fetched again only when its pins below change or its last fetch did not finish.
set -euo pipefail

readonly cache="${HUDIGEN_TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/hudigen-test}"
readonly parts=(venv jars kafka spark-kafka debezium debezium-serverless mysql mysql-jdbc flink airflow peers mermaid promtool s3 hudi-rs)
readonly spark=3.5.10 flink=1.20.5 debezium=3.7.1.Final serverless=3.6.1.Final apicurio=2.6.2.Final
readonly dependency_plugin=org.apache.maven.plugins:maven-dependency-plugin:3.8.1
airflow_pins=$(dirname "$0")/deploy/requirements.txt

die() {
  echo "fetch.sh: $*" >&2
  exit 1
}

# pom prints a Maven project that depends on each GROUP:ARTIFACT:VERSION[:CLASSIFIER].
# With "alone" as the first argument, their own dependencies are left out.
pom() {
  local mode=$1 coordinate group artifact version classifier
  shift
  echo '<project><modelVersion>4.0.0</modelVersion>'
  echo '<groupId>example.com</groupId><artifactId>fetch</artifactId><version>0</version><dependencies>'
  for coordinate in "$@"; do
    IFS=: read -r group artifact version classifier <<<"$coordinate"
    echo "<dependency><groupId>$group</groupId><artifactId>$artifact</artifactId><version>$version</version>"
    [ -z "$classifier" ] || echo "<classifier>$classifier</classifier>"
    [ "$mode" != alone ] || echo '<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>'
    echo '</dependency>'
  done
  echo '</dependencies></project>'
}

# maven DIR alone|with-dependencies COORDINATE... copies jars into DIR.
maven() {
  local dir=$1
  shift
  command -v mvn >/dev/null || die "mvn is not on PATH: the engines need Java 17 and Maven"
  pom "$@" >"$scratch/pom.xml"
  mvn --quiet --batch-mode --file "$scratch/pom.xml" "$dependency_plugin:copy-dependencies" \
    -DincludeScope=runtime -DoutputDirectory="$dir" >&2
}

# python_packages PART PIN... makes a virtual environment.
python_packages() {
  python3 -m venv "$cache/$1"
  "$cache/$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

fetch_venv() { python_packages venv "$@"; }

# Other people's programs, which tests hold our output against.
fetch_peers() { python_packages peers "$@"; }

fetch_hudi_rs() { python_packages hudi-rs "$@"; }

fetch_formats() { python_packages formats "$@"; }

fetch_spark_formats() {
  rm -rf "$cache/spark-formats"
  maven "$cache/spark-formats" alone "$@"
}

# The programs that `make bench` times hudigen against.
fetch_scaffolders() { python_packages scaffolders "$@"; }

# npm_packages PART PIN... installs programs for Node.js.
npm_packages() {
  command -v npm >/dev/null || die "npm is not on PATH: $1 needs Node.js 18 or later"
  mkdir -p "$cache/$1"
  npm install --silent --prefix "$cache/$1" --ignore-scripts --no-audit --no-fund --save-exact "${@:2}" >&2
}

fetch_mermaid() { npm_packages mermaid "$@"; }

fetch_azurite() { npm_packages azurite "$@"; }

fetch_gcs() { GOBIN="$cache/gcs" go install "$@"; }

# One project can hold only one version of an artifact, so each of the three older releases comes by itself.
fetch_jars() {
  local older
  for older in "${@:1:3}"; do
    maven "$cache/jars" alone "$older"
  done
  maven "$cache/jars" alone "${@:4}"
}

fetch_kafka() {
  rm -rf "$cache/kafka"
  maven "$cache/kafka" with-dependencies "$@"
}

fetch_spark_kafka() {
  rm -rf "$cache/spark-kafka"
  maven "$cache/spark-kafka" alone "$@"
}

# Debezium's embedded engine brings Kafka Connect with it.
fetch_debezium() {
  rm -rf "$cache/debezium"
  maven "$cache/debezium" with-dependencies "$@"
}

# The connectors for which the tests have no server, with Debezium's core of the same release. Kafka Connect comes from the part above.
fetch_debezium_serverless() {
  rm -rf "$cache/debezium-serverless"
  maven "$cache/debezium-serverless" alone "$@"
}

# What the stand-in for Confluent's Avro converter needs beside Kafka Connect.
fetch_connect_avro() {
  rm -rf "$cache/connect-avro"
  maven "$cache/connect-avro" alone "$@"
}

# conda_packages PART PIN... makes an environment from conda-forge.
conda_packages() {
  local action=create
  command -v micromamba >/dev/null || die "micromamba is not on PATH: $1 comes from conda-forge"
  [ ! -d "$cache/$1/conda-meta" ] || action=install
  micromamba "$action" --quiet --yes --prefix "$cache/$1" --override-channels --channel conda-forge "${@:2}" >&2
}

fetch_mysql() { conda_packages mysql "$@"; }

fetch_s3() { conda_packages s3 "$@"; }

# It runs on the machine's Java, so it comes without conda-forge's.
fetch_trino() { conda_packages trino --no-deps "$@"; }

fetch_s3a() {
  rm -rf "$cache/s3a"
  maven "$cache/s3a" alone "$@"
}

fetch_mysql_jdbc() {
  rm -rf "$cache/mysql-jdbc"
  maven "$cache/mysql-jdbc" alone "$@"
}

# Flink's makers split its distribution over two Python packages: one has bin and conf, the other
# lib, opt and plugins. With the SQL gateway, which sql-client.sh needs and both lack, they are a
# FLINK_HOME. The Kafka connector stays outside, as it does in the distribution.
fetch_flink() {
  local part
  rm -rf "$cache/flink" "$cache/flink-kafka"
  mkdir -p "$cache/flink/log"
  "$cache/venv/bin/pip" install --quiet --disable-pip-version-check --no-deps --no-compile \
    --target "$scratch/flink" "$1" "$2"
  for part in bin conf lib opt plugins; do
    mv "$scratch/flink/pyflink/$part" "$cache/flink/"
  done
  chmod +x "$cache"/flink/bin/*.sh "$cache/flink/bin/flink"
  maven "$cache/flink/opt" alone "$3"
  shift 3
  maven "$cache/flink-kafka" alone "$@"
}

fetch_flink_formats() {
  rm -rf "$cache/flink-formats"
  maven "$cache/flink-formats" alone "$@"
}

# The pins are a whole environment, so nothing is resolved. uv installs them many times faster than pip.
fetch_airflow() {
  python3 -m venv --clear "$cache/airflow"
  "$cache/airflow/bin/pip" install --quiet --disable-pip-version-check "$1"
  "$cache/airflow/bin/uv" pip install --quiet --no-cache --no-deps --python "$cache/airflow/bin/python" --requirement "$airflow_pins"
}

# Unpacked and not installed, so that no service starts.
fetch_promtool() {
  (cd "$scratch" && apt-get download -qq "$1") || die "promtool comes from Debian 12's package $1: run apt-get update"
  mkdir -p "$cache/promtool"
  dpkg-deb --fsys-tarfile "$scratch"/prometheus_*.deb | tar -x -C "$cache/promtool" ./usr/bin/promtool
}

# once PART PIN... runs the part's fetch unless it has already finished with these pins.
once() {
  local part=$1 stamp="$cache/.fetched-$1"
  shift
  if [ -d "$cache/$part" ] && [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$*" ]; then
    return
  fi
  echo "Fetching $part into $cache" >&2
  rm -f "$stamp"
  "fetch_${part//-/_}" "$@"
  echo "$*" >"$stamp"
}

fetch() {
  case $1 in
  venv)
    once venv "pyspark==$spark" ruff==0.17.8 mypy==2.5.0
    ;;
  jars)
    once jars \
      org.apache.hudi:hudi-spark3.5-bundle_2.12:0.15.0 \
      org.apache.hudi:hudi-spark3.5-bundle_2.12:1.0.2 \
      org.apache.hudi:hudi-spark3.5-bundle_2.12:1.1.1 \
      org.apache.hudi:hudi-spark3.5-bundle_2.12:1.2.0 \
      org.apache.hudi:hudi-spark3.5-bundle_2.12:1.2.0:sources \
      org.postgresql:postgresql:42.7.4 \
      "org.apache.spark:spark-avro_2.12:$spark" \
      "org.apache.spark:spark-protobuf_2.12:$spark"
    ;;
  kafka)
    once kafka org.apache.kafka:kafka_2.13:3.9.1 org.slf4j:slf4j-simple:1.7.36
    ;;
  spark-kafka)
    once spark-kafka \
      "org.apache.spark:spark-sql-kafka-0-10_2.12:$spark" \
      "org.apache.spark:spark-token-provider-kafka-0-10_2.12:$spark" \
      org.apache.kafka:kafka-clients:3.4.1 \
      org.apache.commons:commons-pool2:2.11.1
    ;;
  debezium)
    once debezium \
      "io.debezium:debezium-embedded:$debezium" \
      "io.debezium:debezium-api:$debezium" \
      "io.debezium:debezium-connector-postgres:$debezium" \
      "io.debezium:debezium-connector-mysql:$debezium" \
      org.slf4j:slf4j-simple:1.7.36
    once connect-avro \
      "io.apicurio:apicurio-registry-utils-converter:$apicurio" \
      "io.apicurio:apicurio-registry-serdes-avro-serde:$apicurio" \
      org.apache.avro:avro:1.11.5
    ;;
  debezium-serverless)
    once debezium-serverless \
      io.debezium:debezium-{api,config,util,ddl-parser,storage-kafka,connector-common,connector-sqlserver,connector-oracle}:"$serverless" \
      com.microsoft.sqlserver:mssql-jdbc:13.2.1.jre11 \
      com.oracle.database.jdbc:ojdbc11:23.9.0.25.07
    ;;
  mysql)
    once mysql mysql-server=9.6.0 mysql-client=9.6.0
    ;;
  s3)
    once s3 seaweedfs=4.18
    once s3a org.apache.hadoop:hadoop-aws:3.3.4 com.amazonaws:aws-java-sdk-bundle:1.12.262
    ;;
  emulators)
    once azurite azurite@3.37.0
    once gcs github.com/fsouza/fake-gcs-server@v1.56.1
    ;;
  mysql-jdbc)
    once mysql-jdbc com.mysql:mysql-connector-j:26.10.0
    ;;
  flink)
    fetch venv
    once flink "apache-flink==$flink" "apache-flink-libraries==$flink" \
      org.apache.flink:flink-sql-gateway:1.20.1 \
      org.apache.flink:flink-connector-kafka:3.3.0-1.20 \
      org.apache.kafka:kafka-clients:3.4.1
    once flink-formats \
      org.apache.flink:flink-sql-avro:1.20.0 \
      org.apache.flink:flink-protobuf:1.20.0 \
      com.google.protobuf:protobuf-java:3.21.7
    ;;
  airflow)
    once airflow uv==0.13.15 "$(cksum <"$airflow_pins")"
    ;;
  peers)
    once peers \
      sqlglot==30.41.0 jsonschema==4.26.0 rfc3339-validator==0.1.4 rfc3986-validator==0.1.1
    ;;
  hudi-rs)
    once hudi-rs hudi==0.5.0
    ;;
  formats)
    once formats pyiceberg==0.12.0 deltalake==1.8.0 pyarrow==27.0.0
    once spark-formats org.apache.iceberg:iceberg-spark-runtime-3.5_2.12:1.9.2 io.delta:delta-{spark_2.12,storage}:3.3.2
    ;;
  trino)
    once trino trino-server=434
    ;;
  scaffolders)
    once scaffolders cookiecutter==2.7.1 copier==9.19.1
    ;;
  mermaid)
    once mermaid mermaid@11.17.2 jsdom@26.1.0
    ;;
  promtool)
    once promtool 'prometheus=2.42.0*'
    ;;
  *)
    die "no part is named '$1': choose from ${parts[*]} emulators trino formats scaffolders"
    ;;
  esac
}

command -v python3 >/dev/null || die "python3 is not on PATH: Spark and the tools that tests use come through pip"

mkdir -p "$cache"
scratch=$(mktemp -d "$cache/.scratch.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

[ $# -gt 0 ] || set -- "${parts[@]}"
for wanted in "$@"; do
  fetch "$wanted"
done
