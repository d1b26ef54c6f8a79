"""The team's job/source.py."""

from collections.abc import Mapping

from pyspark.sql import DataFrame, SparkSession

def read(spark: SparkSession, settings: Mapping[str, str]) -> DataFrame: ...
