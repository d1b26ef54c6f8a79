"""Follows Parquet files, whose columns may change from one batch to the next."""

from __future__ import annotations

from pyspark.sql import DataFrame, SparkSession

from absent import refuse_absent
from constants import OPTIONAL_COLUMNS, READ_OPTIONS, TITLES, WHILE_UNFILLED
from read_files import with_optional_columns
from settings import Settings
from timeline import list_commits


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    """Follows the names of new files, however old their dates."""
    files = spark.readStream.format("binaryFile").options(recursiveFileLookup="true", maxFileAge="36500d")
    files = files.schema("path string, modificationTime timestamp, length long, content binary")
    return files.options(**source_options).load(settings["SOURCE_PATH"]).select("path")


def read_batch(files: DataFrame, /, settings: Settings, source_options: Settings) -> DataFrame:
    """Reads the files by their own columns, so that one added upstream comes through."""
    paths = [row.path for row in files.collect()]
    reader = files.sparkSession.read.options(**{**READ_OPTIONS, **source_options})
    reader = reader.option("basePath", settings["SOURCE_PATH"])
    if WHILE_UNFILLED:
        for path in paths if list_commits(files.sparkSession, settings["TABLE_PATH"]) else []:
            file = reader.parquet(path)
            have = {name.lower() for name in file.columns}
            refuse_absent(file, [name for name in WHILE_UNFILLED if TITLES.get(name, name).lower() not in have], path, settings)
    rows = reader.parquet(*paths)
    if OPTIONAL_COLUMNS:
        rows = with_optional_columns(rows)
    return rows
