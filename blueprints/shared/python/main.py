"""The writer: job/main.py."""

from __future__ import annotations

from pyspark.sql import SparkSession

from checkpoint import guard_checkpoint
from constants import (
    CATALOG_OPTIONS,
    FENCED,
    FENCES_EACH_ROUND,
    FLOW,
    GUARDS_CHECKPOINT,
    LEASED,
)
from fence import under_way
from lease import sole_writer
from settings import (
    Settings,
    fetch_pipeline,
    locate,
    read_options,
    read_settings,
    start_spark,
)

if FLOW == "batch":
    from flow_batch import ingest
elif FLOW == "batches":
    from flow_batches import ingest
elif FLOW == "sink":
    from flow_sink import ingest
elif FLOW == "cursor":
    from flow_cursor import ingest
elif FLOW == "overlap":
    from flow_overlap import ingest
elif FLOW == "recompute":
    from flow_recompute import ingest


def run(spark: SparkSession, settings: Settings) -> None:
    every_option = read_options(spark, settings)
    options = {key: value for key, value in every_option.items() if key.startswith("hoodie.")}
    if CATALOG_OPTIONS:
        options.update(CATALOG_OPTIONS)
    source_options = {key: value for key, value in every_option.items() if key not in options}
    if GUARDS_CHECKPOINT:
        guard_checkpoint(spark, settings)
    ingest(spark, settings, options, source_options)


def main() -> None:
    settings = read_settings()
    spark = start_spark()
    fetch_pipeline(spark, settings)
    if LEASED:
        with sole_writer(spark._jvm, *locate(spark, settings["TABLE_PATH"])):
            run(spark, settings)
    elif FENCED and not FENCES_EACH_ROUND:
        with under_way(*locate(spark, settings["TABLE_PATH"])):
            run(spark, settings)
    else:
        run(spark, settings)


if __name__ == "__main__":
    main()
