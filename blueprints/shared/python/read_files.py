"""Reads files whose columns are declared, or are those that the files have when the job starts."""

from __future__ import annotations

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from constants import FORMAT, OPTIONAL_COLUMNS, READ_OPTIONS, SCHEMA, STREAMS
from settings import Settings


def with_optional_columns(rows: DataFrame) -> DataFrame:
    for name in OPTIONAL_COLUMNS:
        if name not in rows.columns:
            rows = rows.withColumn(name, F.lit(None).cast("string"))
    return rows


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    options = {**READ_OPTIONS, **source_options}
    if STREAMS:
        if SCHEMA:
            stream = spark.readStream.schema(", ".join(SCHEMA))
        else:
            # A stream's columns are fixed when it starts: those of the files that are there by then.
            stream = spark.readStream.schema(spark.read.options(**options).parquet(settings["SOURCE_PATH"]).schema)
        stream = stream.options(maxFileAge="36500d")  # a new file counts, however old its date
        rows = stream.format(FORMAT).options(**options).load(settings["SOURCE_PATH"])
    elif SCHEMA:
        rows = spark.read.schema(", ".join(SCHEMA)).format(FORMAT).options(**options).load(settings["SOURCE_PATH"])
    else:
        rows = spark.read.format(FORMAT).options(**options).load(settings["SOURCE_PATH"])
    if OPTIONAL_COLUMNS:
        rows = with_optional_columns(rows)
    return rows
