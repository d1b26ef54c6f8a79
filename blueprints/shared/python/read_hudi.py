"""Reads another Hudi table."""

from __future__ import annotations

from pyspark.sql import DataFrame, SparkSession

from constants import READ_OPTIONS, STREAMS
from settings import Settings


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    """Gives the upstream table's rows, without its bookkeeping columns."""
    if READ_OPTIONS:
        source_options = {**READ_OPTIONS, **source_options}
    if STREAMS:
        rows = spark.readStream.format("hudi").options(**source_options).load(settings["SOURCE_PATH"])
    else:
        rows = spark.read.format("hudi").options(**source_options).load(settings["SOURCE_PATH"])
    return rows.drop(*(name for name in rows.columns if name.startswith("_hoodie_")))
