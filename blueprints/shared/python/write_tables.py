"""The writer of a database's tables: job/main.py."""

from __future__ import annotations

import sys
import time
from typing import Any

from pyspark.sql import SparkSession

from columns import find_undeclared
from constants import (
    CHECKED_GAUGE,
    EVERY_SECONDS,
    FAILED_GAUGE,
    METRICS_KEY,
    METRICS_PREFIX,
    SOURCE,
    STAYS_UP,
    TABLES,
    UNDECLARED_GAUGE,
)
from main import main
from news import Look, watch
from notes import read_note, write_note
from settings import Settings, read_options
from tables import open_pipeline, succeeds, turn_of

LONGEST_PAUSE_SECONDS = 900
# No metric says that a table fails, so after this long the job does, before the source drops what is waiting.
UNSEEN_SECONDS = 24 * 3600


def catch_up(spark: SparkSession, settings: Settings, look: Look) -> None:
    """Writes a table if its source has changed since its last turn."""
    now = look(settings)
    if now == read_note(spark, settings, "seen"):
        return
    if not now:
        if SOURCE == "kafka":
            sys.exit("Its topic is gone, with whatever was not read yet. Rebuild the table, or take it out of hudigen.yaml.")
        else:
            return  # on an object store, the folder goes when its last file expires
    print(f"Table {settings['PIPELINE_TABLE']}: reading what is new.", flush=True)
    try:
        main()
    finally:
        spark.catalog.clearCache()
        spark.streams.resetTerminated()
    write_note(spark, settings, "seen", now)


def report(spark: SparkSession, settings: Settings, failed: bool) -> None:
    """Says how a table's turn went, by way of Hudi's own metrics."""
    options = {key: value for key, value in read_options(spark, settings).items() if key.startswith(METRICS_PREFIX)}
    if options.get(METRICS_KEY) == "true":
        jvm: Any = spark._jvm
        hudi, properties, name = jvm.org.apache.hudi, jvm.java.util.Properties(), settings["PIPELINE_TABLE"]
        properties.putAll(options)
        config = hudi.config.HoodieWriteConfig.newBuilder().withProperties(properties).forTable(name).withPath(settings["TABLE_PATH"]).build(False)
        storage = hudi.storage.hadoop.HoodieHadoopStorage(settings["TABLE_PATH"], spark._jsc.hadoopConfiguration())
        metrics = hudi.metrics.Metrics.getInstance(config.getMetricsConfig(), storage)
        metrics.registerGauge(f"{name}.{FAILED_GAUGE}", int(failed))
        metrics.registerGauge(f"{name}.{CHECKED_GAUGE}", int(time.time() * 1000))
        if SOURCE == "kafka":
            metrics.registerGauge(f"{name}.{UNDECLARED_GAUGE}", len(find_undeclared(spark, settings)))
        hudi.metrics.Metrics.shutdownAllMetrics()  # which sends them


def take_turn(spark: SparkSession, whole: Settings, name: str, look: Look) -> bool:
    with turn_of(name, whole) as settings:
        done = succeeds(spark, name, lambda: catch_up(spark, settings, look))
        if METRICS_KEY:
            done &= succeeds(spark, name, lambda: report(spark, settings, not done))
        return done


def write_round(spark: SparkSession, whole: Settings, names: list[str]) -> list[str]:
    """Gives the tables that failed. They take turns, since each of Hudi's writes ends by closing the metrics of all tables."""
    with watch(spark, whole) as look:
        return [name for name in names if not take_turn(spark, whole, name, look)]


def stay_up(spark: SparkSession, whole: Settings, names: list[str]) -> None:
    """Starts a round every EVERY_SECONDS. A table that fails waits twice as long each time."""
    failing: dict[str, tuple[float, float]] = {}  # since when, and the next try
    while True:
        began = time.monotonic()
        due = [name for name in names if failing.get(name, (began, began))[1] <= began]
        failed = write_round(spark, whole, due)
        for name in due:
            since = failing.pop(name, (began, began))[0]
            if name in failed:
                failing[name] = since, began + min(began - since, LONGEST_PAUSE_SECONDS)
                print(f"Table {name} keeps its place, and is tried again later.", file=sys.stderr, flush=True)
                if not METRICS_KEY:  # noqa: SIM102
                    if began - since > UNSEEN_SECONDS:
                        sys.exit(f"Table {name} has failed for a day. Start the job again for the others, and mend that one before its source drops its changes.")
        time.sleep(max(0, began + EVERY_SECONDS - time.monotonic()))


def write_tables() -> None:
    spark, whole = open_pipeline()
    names = [whole["PIPELINE_TABLE"]] if whole["PIPELINE_TABLE"] else [name for name, job in TABLES.items() if job == whole["PIPELINE_JOB"]]
    if whole["PIPELINE_JOB"] not in ("", *TABLES.values()):
        sys.exit(f"No table has {whole['PIPELINE_JOB']} as its ingest.job.")
    if STAYS_UP:  # noqa: SIM102
        if "--once" not in sys.argv:
            stay_up(spark, whole, names)
    failed = write_round(spark, whole, names)
    if failed:
        sys.exit(f"{len(failed)} of {len(names)} tables failed, and keep their places in the source: {', '.join(failed)}. The others are up to date.")


if __name__ == "__main__":
    write_tables()
