"""Follows the source with a checkpoint, and writes each batch."""

from __future__ import annotations

import re
import sys

from pyspark.errors import StreamingQueryException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from aside import replay, report_set_aside
from columns import follow_columns
from constants import (
    BY_ID,
    BY_PATH,
    FENCES_EACH_ROUND,
    MANY_TABLES,
    MARKS_SQL,
    ORDER_COLUMN,
    READS_STATEMENTS,
    SETS_ASIDE,
    SKIPS_REPLAYS,
    SOURCE,
    STOP_PREFIX,
    SWEEPS,
)
from fence import under_way
from place import read_place, with_place
from prepare import prepare
from queries import select
from reader import read_batch, read_source
from resent import without_resent
from settings import Settings, locate, read_sql
from sweep import has_passed, require_snapshot, with_vanished
from tasks import computed, gathered, shuffles_into
from trigger import follow
from write import write


def ingest(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    def write_batch(batch: DataFrame, number: int) -> None:
        if SKIPS_REPLAYS or MARKS_SQL:
            # After a crash Spark offers its last batch again, which may be in the table already.
            query = str(spark.sparkContext.getLocalProperty("sql.streaming.queryId"))
        if SKIPS_REPLAYS:
            if read_place(spark, settings, query) == str(number):
                return
        elif MARKS_SQL:
            written, _, marks = (read_place(spark, settings, query) or " []").partition(" ")
            if written == str(number):
                return
        if BY_PATH or BY_ID or SETS_ASIDE:
            if batch.isEmpty():
                return
            batch = read_batch(batch, settings, source_options)
        if SETS_ASIDE:
            report_set_aside(spark, settings, options)
            if batch.isEmpty():
                return
        if MARKS_SQL or MANY_TABLES and SOURCE == "kafka":
            cached, batch = batch, gathered(batch)
        if MANY_TABLES and SOURCE == "kafka":
            with shuffles_into(batch.sparkSession, 1):
                if not follow_columns(batch, settings):
                    return
        if MARKS_SQL:
            batch.sparkSession.range(1, numPartitions=1).select(F.lit(marks).alias("marks")).createOrReplaceTempView("earlier")
            with shuffles_into(batch.sparkSession, 1):
                seen = select(read_sql(MARKS_SQL), batch).collect()[0]
            if READS_STATEMENTS:  # noqa: SIM102
                if seen.awaited:
                    require_snapshot(batch, settings, source_options, number, seen.awaited)
            rows = prepare(batch, settings)
            if SWEEPS:
                swept = int(read_place(spark, settings, "swept") or 0)  # when the table's last full snapshot began
                rows = rows.where(f"({ORDER_COLUMN} < {swept}) IS NOT TRUE")  # a new checkpoint reads older changes again
                if (seen.cut or 0) > swept and has_passed(batch.sparkSession, settings, source_options, number, seen.cut):
                    rows, swept = with_vanished(rows, settings, seen.cut), seen.cut
            with computed(rows, options) as (rows, sized):  # a message that is refused stops the job before the table is touched
                if SWEEPS:
                    write(rows, settings, with_place(sized, query, f"{number} {seen.marks}", swept=str(swept)))
                else:
                    write(rows, settings, with_place(sized, query, f"{number} {seen.marks}"))
            cached.unpersist()
        elif MANY_TABLES and SOURCE == "kafka":
            rows, ahead = without_resent(prepare(batch, settings), settings, read_place(spark, settings, f"{query} runs") or "")
            write(rows, settings, with_place(options, query, str(number), **{f"{query} runs": ahead}))
        elif SKIPS_REPLAYS:
            write(prepare(batch, settings), settings, with_place(options, query, str(number)))
        else:
            write(prepare(batch, settings), settings, options)

    if FENCES_EACH_ROUND:
        write_batch = under_way(*locate(spark, settings["TABLE_PATH"]))(write_batch)
    if SETS_ASIDE:
        if FENCES_EACH_ROUND:
            with under_way(*locate(spark, settings["TABLE_PATH"])):
                replay(spark, settings, options, source_options)
        else:
            replay(spark, settings, options, source_options)
        report_set_aside(spark, settings, options)
    stream = read_source(spark, settings, source_options).writeStream.foreachBatch(write_batch)
    if STOP_PREFIX:
        try:
            follow(spark, settings, stream)
        except StreamingQueryException as error:
            refusal = re.search(f"Runtime(?:Exception|Error): ({STOP_PREFIX}.*)", str(error))
            if refusal:
                sys.exit(refusal[1])
            raise
    else:
        follow(spark, settings, stream)
