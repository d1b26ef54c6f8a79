"""Reads what the team's job/source.py gives."""

from __future__ import annotations

from pyspark.sql import DataFrame, SparkSession

from settings import Settings


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    import source  # not at the top: fetch_pipeline may have to bring it first

    return source.read(spark, {**source_options, **settings})
