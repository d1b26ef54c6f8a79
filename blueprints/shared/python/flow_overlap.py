"""Pulls the rows past a cursor, and again those that may have committed behind it."""

from __future__ import annotations

import json
import sys
import time

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from constants import (
    COMPARE_SQL,
    CONTINUOUS,
    CURSOR,
    CURSOR_SQL,
    EVERY_SECONDS,
    FENCES_EACH_ROUND,
    MADE_UP,
    OVERLAP_SECONDS,
    PULL_DIGEST,
    STORED_CURSOR,
)
from fence import under_way
from place import read_place, with_place
from prepare import prepare
from queries import select
from reader import read_source
from settings import Settings, locate, read_sql
from stored import beside_stored
from write import write


def ingest(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    def pull(look_back: bool) -> None:
        """Writes the rows past the cursor. Looking back, it also writes those that may have committed behind it."""
        source, began = settings["SOURCE_NAME"], int(time.time())
        stored = read_place(spark, settings, f"overlap {source}")
        plain = None if stored else read_place(spark, settings, source)  # a cursor that was stored without an overlap
        # Every row below settled has been read. mark is where the cursor stood at the time marked.
        last, settled, mark, marked, digest = json.loads(stored) if stored else (plain, plain, plain, "0", "")
        rows = read_source(spark, settings, source_options)
        cursor, cursor_type = F.col(CURSOR_SQL), rows.schema[CURSOR].dataType
        is_time = cursor_type.typeName() in ("date", "timestamp", "timestamp_ntz")
        if look_back and settled is not None:
            rows = rows.where((cursor >= F.lit(settled).cast(cursor_type)) | cursor.isNull())
        elif not look_back and last is not None:
            rows = rows.where(cursor > F.lit(last).cast(cursor_type))
        if COMPARE_SQL:
            if last is not None:  # a row would be appended again when its cursor is filled in
                rows = rows.where(cursor.isNotNull())
            rows, before = rows.persist(), last
        else:
            rows = rows.sortWithinPartitions(cursor).persist()  # of a key's versions, the newest comes last

        values = [cursor, F.lit(last).cast(cursor_type)]
        if is_time:  # no zone is a day ahead, so a later time is wrong and must not move the cursor
            values = [F.when(value.cast("timestamp") <= F.lit(began + 86400).cast("timestamp"), value) for value in values]
        last, found = rows.agg(F.max(F.greatest(*values)).cast("string"), F.expr(PULL_DIGEST)).collect()[0]
        if found not in (None, digest):
            if look_back and is_time:
                earlier = F.least(F.lit(last).cast("timestamp"), F.lit(began).cast("timestamp")) - F.expr(f"INTERVAL {OVERLAP_SECONDS} SECONDS")
                settled = last and spark.range(1).select(earlier.cast(cursor_type).cast("string")).collect()[0][0]
            elif look_back and began - int(marked) >= OVERLAP_SECONDS:
                settled, mark, marked = mark, last, str(int(time.time()))
            place = json.dumps([last, settled, mark, marked, found])
            if COMPARE_SQL:
                ahead = (cursor <= F.lit(last).cast(cursor_type)) & (F.lit(before is None) | (cursor > F.lit(before).cast(cursor_type)))
                parts = [prepare(rows.where(F.coalesce(ahead, F.lit(False)) == side), settings).withColumn("_ahead", F.lit(side)) for side in (True, False)]
                pulled, value = parts[0].union(parts[1]), F.col(f"row.{STORED_CURSOR}")
                lowest = pulled.agg(F.min(STORED_CURSOR).cast("string")).collect()[0][0]
                both = beside_stored(pulled, settings)
                both = both.where((value >= F.lit(lowest).cast(both.select(value).schema[0].dataType)) | value.isNull())
                both = both.withColumn("_same", F.col("row").dropFields("_ahead", *MADE_UP))
                unseen = select(read_sql(COMPARE_SQL), both).drop("_ahead").persist()
                unseen.count()  # a row that is refused stops the job before the table is touched
                write(unseen, settings, with_place(options, f"overlap {source}", place))
                unseen.unpersist()
            else:
                write(prepare(rows, settings), settings, with_place(options, f"overlap {source}", place))
        rows.unpersist()

    if FENCES_EACH_ROUND:
        pull = under_way(*locate(spark, settings["TABLE_PATH"]))(pull)
    pull(look_back=True)
    if CONTINUOUS:
        looked = time.time()
        while "--once" not in sys.argv:
            time.sleep(EVERY_SECONDS)
            due = time.time() - looked >= OVERLAP_SECONDS
            pull(look_back=due)
            looked = time.time() if due else looked
