"""Keeps the messages that cannot be read under SET_ASIDE_PATH, and replays them."""

from __future__ import annotations

import sys
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from constants import (
    BY_ID,
    FOLDER_NAME,
    FORMAT,
    GAUGE,
    IS_WHOLE,
    KEPT_SCHEMA,
    METRICS_KEY,
    REASON,
)
from place import read_place, with_place
from prepare import prepare
from read_kafka import parse
from registry import decode
from settings import Settings, locate
from write import write


def read_batch(messages: DataFrame, /, settings: Settings, source_options: Settings) -> DataFrame:
    """Gives the good messages' rows, once the bad ones are kept under SET_ASIDE_PATH/waiting."""
    if BY_ID:
        decoded = decode(messages, settings, source_options)
    else:
        decoded = messages.withColumn("row", parse("message.value", settings))
    judged = decoded.withColumn("reason", F.expr(REASON))
    bad = judged.where("reason IS NOT NULL").select("reason", "message.*")
    count, name = bad.selectExpr("count(*)", FOLDER_NAME).collect()[0]
    if count:
        folder = f"{settings['SET_ASIDE_PATH']}/waiting/{name}"
        bad.repartition(1).write.mode("overwrite").json(folder)
        print(f"Set aside {count} of this batch's messages in {folder}", file=sys.stderr, flush=True)
    if FORMAT == "json":
        return judged.where("reason IS NULL").select("row.*").drop("_corrupt_record")
    else:
        return judged.where("reason IS NULL").select("row.*")


def replay(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    """Writes the messages that were moved to SET_ASIDE_PATH/replay. Those that are still bad go back to waiting."""
    files, folder = locate(spark, settings["SET_ASIDE_PATH"] + "/replay")
    reader = spark.read.schema(KEPT_SCHEMA)
    for entry in files.listStatus(folder) if files.exists(folder) else []:
        path = entry.getPath()
        kept = reader.options(mode="FAILFAST", recursiveFileLookup="true").json(path.toString()).distinct()
        messages = kept.where(IS_WHOLE).selectExpr("struct(*) AS message")
        rows = read_batch(messages, settings, source_options)
        count = rows.count()
        name = f"{kept.selectExpr(FOLDER_NAME).collect()[0][0]}-{count}"
        if count and read_place(spark, settings, "replay") != name:  # a crash may have come after the commit
            write(prepare(rows, settings), settings, with_place(options, "replay", name))
        done = locate(spark, f"{settings['SET_ASIDE_PATH']}/replayed/{name}")[1]
        files.delete(done, True)
        files.mkdirs(done)
        files.rename(path, done)


def report_set_aside(spark: SparkSession, settings: Settings, options: Settings) -> None:
    """Counts the messages that wait."""
    files, folder = locate(spark, settings["SET_ASIDE_PATH"] + "/waiting")
    count = spark.read.option("recursiveFileLookup", "true").text(folder.toString()).count() if files.exists(folder) else 0
    if count:
        print(f"Messages that wait in {folder.toString()}: {count}", file=sys.stderr, flush=True)
    if GAUGE:  # noqa: SIM102
        if options.get(METRICS_KEY) == "true":  # the count goes the way of Hudi's own metrics
            jvm: Any = spark._jvm
            hudi, properties = jvm.org.apache.hudi, jvm.java.util.Properties()
            properties.putAll(dict(options))
            config = hudi.config.HoodieWriteConfig.newBuilder().withProperties(properties).withPath(settings["TABLE_PATH"]).build(False)
            storage = hudi.storage.hadoop.HoodieHadoopStorage(settings["TABLE_PATH"], spark._jsc.hadoopConfiguration())
            hudi.metrics.Metrics.getInstance(config.getMetricsConfig(), storage).registerGauge(GAUGE, count)
            hudi.metrics.Metrics.shutdownAllMetrics()  # which sends it
