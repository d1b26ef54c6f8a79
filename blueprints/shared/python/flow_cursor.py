"""Pulls the rows past a value that is kept in the table's commits."""

from __future__ import annotations

import json
import sys
import time

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from constants import CONTINUOUS, CURSOR, CURSOR_SQL, EVERY_SECONDS, FENCES_EACH_ROUND
from fence import under_way
from place import read_place, with_place
from prepare import prepare
from reader import read_source
from settings import Settings, locate
from write import write


def ingest(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    def pull() -> None:
        rows = read_source(spark, settings, source_options)
        cursor, cursor_type = F.col(CURSOR_SQL), rows.schema[CURSOR].dataType
        # The place has the form that a job with an overlap gives it, so that either can follow the other.
        source = settings["SOURCE_NAME"]
        stored = read_place(spark, settings, f"overlap {source}")
        last = json.loads(stored)[0] if stored else read_place(spark, settings, source)
        if last is not None:
            rows = rows.where(cursor > F.lit(last).cast(cursor_type))
        newest = rows.agg(F.max(cursor).cast("string")).collect()[0][0]
        if newest is not None:
            # What changes from here on is left to the next pull.
            rows = rows.where((cursor <= F.lit(newest).cast(cursor_type)) | cursor.isNull())
            write(prepare(rows, settings), settings, with_place(options, f"overlap {source}", json.dumps([newest, newest, newest, "0", ""])))

    if FENCES_EACH_ROUND:
        pull = under_way(*locate(spark, settings["TABLE_PATH"]))(pull)
    pull()
    if CONTINUOUS:
        while "--once" not in sys.argv:
            time.sleep(EVERY_SECONDS)
            pull()
