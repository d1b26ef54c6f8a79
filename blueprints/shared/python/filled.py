"""Tells which columns a table has values in."""

from __future__ import annotations

from pyspark.sql import SparkSession

from queries import quote
from settings import Settings
from timeline import list_commits


def filled(spark: SparkSession, settings: Settings, names: list[str]) -> list[str]:
    """Gives those of these columns in which the table has a value."""
    if not names or not list_commits(spark, settings["TABLE_PATH"]):
        return []
    stored = spark.read.format("hudi").load(settings["TABLE_PATH"])
    have = {name.lower() for name in stored.columns}
    return [name for name in names if name.lower() in have and not stored.where(f"{quote(name)} IS NOT NULL").isEmpty()]
