# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # shares its variables with the script that reads it
# Goes on for bin/submit.sh when it is to load, backfill or roll back the table.
# Generated from hudigen.yaml: change the answers, not this file.

keeps_checkpoint=false on_hdfs=false load_adds=true
read_task

# ---- From the environment ----
require_with_spark TABLE_PATH GCP_PROJECT BIGQUERY_LOCATION
[ -n "${CATALOG_DATABASE:-}" ] || CATALOG_DATABASE=raw
refuse_secrets TABLE_PATH GCP_PROJECT BIGQUERY_LOCATION CATALOG_DATABASE
check_spark_settings

from_environment=(
  --TABLE_PATH "${TABLE_PATH}"
  --CATALOG_DATABASE "${CATALOG_DATABASE}"
  --GCP_PROJECT "${GCP_PROJECT}"
  --BIGQUERY_LOCATION "${BIGQUERY_LOCATION}"
)

# ---- Fixed by the design ----
job_kind=python
executors=23 executor_cores=4 executor_memory=8g driver_memory=3g shuffle_partitions=20000
spark=(
  --name "raw.clicks maintenance"
  --conf spark.serializer=org.apache.spark.serializer.KryoSerializer
  --conf spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar
  --conf spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension
  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog
  --conf spark.sql.session.timeZone=UTC
  --conf spark.sql.parquet.datetimeRebaseModeInRead=CORRECTED
  --conf spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED
  --conf spark.kryo.classesToRegister=org.apache.hudi.metadata.HoodieMetadataPayload
)
program=("$PIPELINE_DIR/bin/lib/maintain.py" "${task_arguments[@]}")

# What Spark downloads, unless HUDI_JARS is set.
name_packages() {
  packages=(
    "org.apache.hudi:hudi-spark${SPARK_LINE}-bundle_${SCALA_VERSION}:1.2.0"
    "org.apache.hudi:hudi-gcp-bundle:1.2.0"
  )
}

start_job
