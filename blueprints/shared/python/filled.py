"""Tells which columns a table has values in."""

from __future__ import annotations

from collections.abc import Callable

from pyspark.sql import SparkSession

from queries import quote
from settings import Settings
from timeline import list_commits


def filled(spark: SparkSession, settings: Settings, wanted: Callable[[str], bool]) -> list[str]:
    """Gives the columns in which the table has a value, of those whose names in lower case are wanted."""
    if not list_commits(spark, settings["TABLE_PATH"]):
        return []
    stored = spark.read.format("hudi").load(settings["TABLE_PATH"])
    return [name for name in stored.columns if wanted(name.lower()) and not stored.where(f"{quote(name)} IS NOT NULL").isEmpty()]
