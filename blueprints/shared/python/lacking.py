"""Keeps a load or a backfill from storing twice what an append-only table has."""

from __future__ import annotations

from pyspark.sql import DataFrame, SparkSession, Window
from pyspark.sql import functions as F

from constants import MADE_UP, ROW_DIGEST, ROW_KEY
from queries import quote
from settings import Settings, locate


def lacking(rows: DataFrame, given: list[str], settings: Settings) -> DataFrame:
    """Leaves out the table's keys, or with no key as many of each row as it has. given names the columns that the data came with."""
    if ROW_KEY:
        names = ROW_KEY
    else:
        telling = set(map(str.lower, given)).difference(map(str.lower, MADE_UP))
        names = [quote(name) for name in rows.columns if name.lower() in telling]

    def digested(these: DataFrame) -> DataFrame:
        same = F.struct(*(F.col(name).alias(f"_{i}") for i, name in enumerate(names)))
        return these.withColumn("_same", same).withColumn("_digest", F.expr(ROW_DIGEST)).drop("_same")

    stored = rows.sparkSession.read.format("hudi").load(settings["TABLE_PATH"])
    held = digested(stored.unionByName(rows.limit(0), allowMissingColumns=True)).groupBy("_digest").agg(F.count("*").alias("_held"))
    if ROW_KEY:
        new = digested(rows).join(held, "_digest", "left_anti").drop("_digest").persist()
    else:
        numbered = digested(rows).withColumn("_number", F.row_number().over(Window.partitionBy("_digest").orderBy(F.lit(0))))
        new = numbered.join(held, "_digest", "left").where("_number > nvl(_held, 0)").drop("_digest", "_number", "_held").persist()
    print(f"The table lacks {new.count()} of the data's {rows.count()} rows.")
    return new


def has_files(spark: SparkSession, uri: str) -> bool:
    files, path = locate(spark, uri)
    return bool(files.exists(path) and files.listFiles(path, True).hasNext())
