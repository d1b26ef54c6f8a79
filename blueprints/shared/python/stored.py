"""Puts new rows beside the table's, for a query that compares them."""

from __future__ import annotations

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from settings import Settings, locate


def beside_stored(rows: DataFrame, settings: Settings) -> DataFrame:
    """Gives these rows and the table's, each as the struct row of the same columns. _held marks the table's."""
    names = rows.columns
    both = rows.withColumn("_held", F.lit(False))
    files, properties = locate(rows.sparkSession, settings["TABLE_PATH"] + "/.hoodie/hoodie.properties")
    if files.exists(properties):
        stored = rows.sparkSession.read.format("hudi").load(settings["TABLE_PATH"])
        stored = stored.drop(*(name for name in stored.columns if name.lower() not in map(str.lower, names)))
        both = both.unionByName(stored.withColumn("_held", F.lit(True)), allowMissingColumns=True)
    return both.select(F.struct(*names).alias("row"), "_held")
