"""Reads all of the source, and writes the rows in which the table differs from the result."""

from __future__ import annotations

import sys
import time

from pyspark.sql import SparkSession

from constants import (
    COMPARE_SQL,
    CONTINUOUS,
    DELETE_OPTIONS,
    EVERY_SECONDS,
    FENCES_EACH_ROUND,
)
from fence import under_way
from prepare import prepare
from queries import select
from reader import read_source
from settings import Settings, locate, read_sql
from stored import beside_stored
from write import write


def ingest(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    def recompute() -> None:
        """Computes the whole result, and writes the rows in which the table differs."""
        spark._jsparkSession.sessionState().catalog().invalidateAllCachedTables()  # a joined table may have changed
        rows = prepare(read_source(spark, settings, source_options), settings)
        changes = select(read_sql(COMPARE_SQL), beside_stored(rows, settings)).persist()
        changes.count()  # a row that is refused stops the job before the table is touched
        old = changes.where("old IS NOT NULL").select("old.*")
        if not old.isEmpty():
            deleting = {**DELETE_OPTIONS, **source_options}
            old.write.format("hudi").options(**options).options(**deleting).mode("append").save(settings["TABLE_PATH"])
        write(changes.where("new IS NOT NULL").select("new.*"), settings, options)
        changes.unpersist()

    if FENCES_EACH_ROUND:
        recompute = under_way(*locate(spark, settings["TABLE_PATH"]))(recompute)
    recompute()
    if CONTINUOUS:
        while "--once" not in sys.argv:
            time.sleep(EVERY_SECONDS)
            recompute()
