"""Reads a database's table."""

from __future__ import annotations

from pyspark.sql import DataFrame, SparkSession

from settings import Settings


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    reader = spark.read.format("jdbc").options(
        url=settings["JDBC_URL"],
        driver=settings["JDBC_DRIVER"],
        user=settings["JDBC_USER"],
        dbtable=settings["SOURCE_NAME"],
        fetchsize="10000",  # some drivers would otherwise hold every row in memory
    )
    return reader.options(**source_options).load()
