#!/usr/bin/env bash
# Has Apache XTable bring the other formats of shop.xtable_readers up to date.
# Generated from hudigen.yaml: change the answers, not this file.
# shellcheck disable=SC2034,SC2153 # the environment and bin/lib share its variables
set -euo pipefail

PIPELINE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=lib/common.sh
source "$PIPELINE_DIR/bin/lib/common.sh"
# shellcheck source=lib/spark.sh
source "$PIPELINE_DIR/bin/lib/spark.sh"

usage="usage: bin/sync.sh [FLAG...]
  --print                   show the command, with secrets masked, and start nothing
  --json                    the same as JSON, part by part; needs no Spark
  --stage DIR               write all that a driver on another machine needs; needs no Spark
  --once                    run a single round, as this job always does
  --env NAME                read env.NAME in place of env"
read_flags "$@"
# One directory serves every job of the pipeline.
[ "$action" != stage ] || exec "$BASH" "$PIPELINE_DIR/bin/submit.sh" "$@"
read_environment
HUDI_JARS=provided # this job uses none

# ---- From the environment ----
require_with_spark TABLE_PATH
[ -n "${XTABLE_JAR:-}" ] || XTABLE_JAR=/opt/xtable/xtable.jar
refuse_secrets TABLE_PATH XTABLE_JAR
check_spark_settings

from_environment=(
  --TABLE_PATH "${TABLE_PATH}"
  --XTABLE_JAR "${XTABLE_JAR}"
)

# ---- Fixed by the design ----
job_kind=python
executors=1 executor_cores=4 executor_memory=10g driver_memory=10g shuffle_partitions=8
spark=(
  --name "shop.xtable_readers sync"
  --conf spark.ui.enabled=false
)
program=("$PIPELINE_DIR/bin/lib/sync.py")

start_job
