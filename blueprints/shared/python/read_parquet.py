"""Follows Parquet files, whose columns may change from one batch to the next."""

from __future__ import annotations

from pyspark.sql import DataFrame, SparkSession

from constants import OPTIONAL_COLUMNS, READ_OPTIONS
from read_files import with_optional_columns
from settings import Settings


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    """Follows the names of new files, however old their dates."""
    files = spark.readStream.format("binaryFile").options(recursiveFileLookup="true", maxFileAge="36500d")
    files = files.schema("path string, modificationTime timestamp, length long, content binary")
    return files.options(**source_options).load(settings["SOURCE_PATH"]).select("path")


def read_batch(files: DataFrame, /, settings: Settings, source_options: Settings) -> DataFrame:
    """Reads the files by their own columns, so that one added upstream comes through."""
    paths = [row.path for row in files.collect()]
    reader = files.sparkSession.read.options(**{**READ_OPTIONS, **source_options})
    rows = reader.option("basePath", settings["SOURCE_PATH"]).parquet(*paths)
    if OPTIONAL_COLUMNS:
        rows = with_optional_columns(rows)
    return rows
