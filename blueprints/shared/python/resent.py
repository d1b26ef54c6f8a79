"""Keeps out of a log of changes those that the connector sends again after a crash."""

from __future__ import annotations

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from constants import LOG_PLACE, MADE_UP
from settings import Settings, locate


def numbered(rows: DataFrame, names: list[str]) -> DataFrame:
    """Gives each change a digest, and numbers those that are alike: one statement may add the same row twice."""
    digest = F.sha2(F.to_json(F.struct(*names)), 256)
    return rows.withColumn("_change", F.struct(digest.alias("digest"), F.row_number().over(Window.partitionBy(digest).orderBy(F.lit(0))).alias("n")))


def without_resent(rows: DataFrame, settings: Settings, ahead: str) -> tuple[DataFrame, str]:
    """Gives the rows that the table lacks, and the connector's runs that have sent something new, as ahead has them so far.

    Each run starts by replaying the log. Once it is past that, the table need not be read.
    """
    if not {*LOG_PLACE, "_connector_run"} <= set(rows.columns):  # a transform has dropped what tells a change from its like
        return rows.drop("_connector_run"), ""
    run, past = F.col("_connector_run"), ahead.split()
    starts = {row[0]: row[1] for row in rows.persist().groupBy(run).agg(F.min(LOG_PLACE[0])).collect()}
    kept = rows.where(run.isin(past))
    names = sorted(set(rows.columns).difference(MADE_UP, ["_connector_run"]))
    files, properties = locate(rows.sparkSession, settings["TABLE_PATH"] + "/.hoodie/hoodie.properties")
    for name in sorted(starts.keys() - past):
        known = kept
        if files.exists(properties):
            stored = rows.sparkSession.read.format("hudi").load(settings["TABLE_PATH"])
            known = known.unionByName(stored.where(F.col(LOG_PLACE[0]) >= starts[name]), allowMissingColumns=True)
        new = numbered(rows.where(run == name), names).join(numbered(known, names).select("_change"), "_change", "anti").drop("_change").localCheckpoint()
        if not new.isEmpty():
            kept, past = kept.unionByName(new), [*past, name]
    return kept.drop(run), " ".join(name for name in past if name in starts)
