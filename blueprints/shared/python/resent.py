"""Keeps out of a log of changes those that the connector sends again after a crash."""

from __future__ import annotations

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from constants import LOG_PLACE, MADE_UP
from prepare import prepare
from settings import Settings, locate


def numbered(rows: DataFrame, names: list[str]) -> DataFrame:
    """Gives each change a digest, and numbers those that are alike: one statement may add the same row twice."""
    digest = F.sha2(F.to_json(F.struct(*names)), 256)
    return rows.withColumn("_change", F.struct(digest.alias("digest"), F.row_number().over(Window.partitionBy(digest).orderBy(F.lit(0))).alias("n")))


def without_resent(messages: DataFrame, settings: Settings, ahead: str) -> tuple[DataFrame, str]:
    """Gives the rows that the table lacks, and the connector's runs that have sent something new, as ahead has them so far.

    Each run starts by replaying the log. Once it is past that, the table need not be read.
    """
    spark, past = messages.sparkSession, ahead.split()
    runs = sorted((row[0] for row in messages.select("connector_run").distinct().collect()), key=lambda run: run not in past)
    sent = [prepare(messages.where(F.col("connector_run") == run), settings) for run in runs]
    kept, names = sent[0].limit(0), sorted(set(sent[0].columns).difference(MADE_UP))
    for run, rows in zip(runs, sent):
        if run not in past and set(LOG_PLACE) <= set(names):  # a transform may have dropped what tells a change from its like
            known, (files, properties) = kept, locate(spark, settings["TABLE_PATH"] + "/.hoodie/hoodie.properties")
            if files.exists(properties):
                stored = spark.read.format("hudi").load(settings["TABLE_PATH"])
                since = rows.persist().agg(F.min(LOG_PLACE[0])).collect()[0][0]
                known = known.unionByName(stored.where(F.col(LOG_PLACE[0]) >= F.lit(since)), allowMissingColumns=True)
            rows = numbered(rows, names).join(numbered(known, names).select("_change"), "_change", "anti").drop("_change").localCheckpoint()
            if not rows.isEmpty():
                past.append(run)
        kept = kept.unionByName(rows)
    return kept, " ".join(run for run in runs if run in past)
