# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # shares its variables with the script that reads it
# Goes on for bin/submit.sh when it is to load, backfill or roll back the table.
# Generated from hudigen.yaml: change the answers, not this file.

keeps_checkpoint=true on_hdfs=true load_adds=false
read_task

# ---- From the environment ----
require_with_spark TABLE_PATH ZOOKEEPER_URL HIVE_METASTORE_URIS DATAHUB_URL
[ -n "${CATALOG_DATABASE:-}" ] || CATALOG_DATABASE=finance
refuse_secrets TABLE_PATH ZOOKEEPER_URL HIVE_METASTORE_URIS DATAHUB_URL CATALOG_DATABASE
check_spark_settings

from_environment=(
  --TABLE_PATH "${TABLE_PATH}"
  --ZOOKEEPER_URL "${ZOOKEEPER_URL}"
  --CATALOG_DATABASE "${CATALOG_DATABASE}"
  --HIVE_METASTORE_URIS "${HIVE_METASTORE_URIS}"
  --DATAHUB_URL "${DATAHUB_URL}"
)

# ---- Fixed by the design ----
job_kind=python
executors=2 executor_cores=4 executor_memory=8g driver_memory=2g shuffle_partitions=20000
spark=(
  --name "finance.payments_job maintenance"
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
    "org.apache.hudi:hudi-datahub-sync-bundle:1.2.0"
  )
}

start_job
