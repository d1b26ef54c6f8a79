"""Removes the rows that are older than records.keep allows, down to their bytes."""

from __future__ import annotations

import calendar
import json
import sys
import time
from datetime import date, timedelta

from pyspark.sql import Column, Row, SparkSession
from pyspark.sql import functions as F

from constants import (
    DROPS_PARTITIONS,
    EXPIRES_SET_ASIDE,
    FENCED,
    FIRST_KEPT,
    KEPT_BY,
    KEPT_FOR,
    KEYED,
    LEASED,
    OPERATION_KEY,
    PARTITION_END,
    PATHS_KEY,
    REPEATS_KEYS,
    ROW_DAY,
    UNREADABLE_DAY,
)
from expired import note_expired
from leftovers import scrub_set_aside
from purge import (
    announce,
    delete_rows,
    owes_purge,
    purge,
    read_stored,
    settle,
    sharing,
    wait_for_batches,
)
from settings import Settings
from timeline import list_commits

PARTITION_PATH = "_hoodie_partition_path"


def first_kept(spark: SparkSession, run_date: str) -> date:
    """Gives the oldest date that stays. Nothing expires early, even where it is tomorrow already."""
    today = date(*time.gmtime()[:3])
    try:
        day = date.fromisoformat(run_date) if run_date else today
    except ValueError:
        sys.exit(f"RUN_DATE must be a date, as YYYY-MM-DD, not {run_date}")
    if day > today + timedelta(1):
        sys.exit(f"RUN_DATE is {day}, and today is {today}. Rows would expire before their time, so nothing was changed.")
    if day.year < 2000:
        sys.exit(f"RUN_DATE is {day}. It is the day of the run, from which records.keep counts back.")
    found: date = spark.sql("SELECT " + FIRST_KEPT.replace("${DAY}", str(min(day, today)))).collect()[0][0]
    return found


def survey(spark: SparkSession, settings: Settings, cutoff: date) -> list[Row]:
    """Counts each partition's rows: all, the old ones, and those without a date."""
    day = F.expr(ROW_DAY)

    def count(condition: Column, name: str) -> Column:
        return F.count(F.when(condition, 1)).alias(name)

    counts = [F.count("*").alias("rows"), count(day < cutoff, "old"), count(day.isNull(), "undated")]
    if UNREADABLE_DAY:
        counts.append(count(F.expr(UNREADABLE_DAY), "unreadable"))
    if PARTITION_END:
        counts.append(count(F.expr(PARTITION_END) < cutoff, "past"))
    return read_stored(spark, settings).groupBy(F.col(PARTITION_PATH).alias("path")).agg(*counts).orderBy("path").collect()


def goes_whole(part: Row) -> bool:
    """Hudi would read a name with a comma or a star as several, even where the star is escaped."""
    whole = part.old == part.rows and part.path and not any(mark in part.path for mark in (",", "*", "%2A"))
    if PARTITION_END:
        whole = whole and part.past == part.rows  # or another writer may be adding rows that stay
    return bool(whole)


def held_partitions(spark: SparkSession, settings: Settings, cutoff: date) -> list[str]:
    """Names those in which an old row has the key of one that stays. Hudi would delete both, and a rewrite could lose another writer's rows."""
    rows, old = read_stored(spark, settings), (F.expr(ROW_DAY) < cutoff).eqNullSafe(True)
    return [row[0] for row in sharing(rows.where(~old), rows.where(old), KEYED).select(PARTITION_PATH).distinct().collect()]


def remove(spark: SparkSession, settings: Settings, options: Settings, doomed: Column, whole: list[str]) -> None:
    options = settle(spark, settings, options)
    if whole:
        dropping = {**options, OPERATION_KEY: "delete_partition", PATHS_KEY: ",".join(whole)}
        read_stored(spark, settings).limit(0).write.format("hudi").options(**dropping).mode("append").save(settings["TABLE_PATH"])
    delete_rows(spark, settings, options, doomed)
    purge(spark, settings, options)
    left = read_stored(spark, settings).where(doomed).count()
    if left:
        sys.exit(f"{left} old rows are still there, or were written meanwhile. Run this again.")


def expire_set_aside(spark: SparkSession, settings: Settings, cutoff: date) -> None:
    """Removes the copies of messages that were replayed. One that waits may hold a row of a later date, and is the only copy."""
    folder, dry = settings["SET_ASIDE_PATH"], bool(settings["DRY_RUN"])

    def is_old(line: bytes) -> bool:
        return bool(0 < json.loads(line).get("timestamp", 0) < calendar.timegm(cutoff.timetuple()) * 1000)

    replayed, waiting = scrub_set_aside(spark, f"{folder}/replayed", is_old, dry)[0], scrub_set_aside(spark, f"{folder}/waiting", is_old, dry=True)[0]
    print(f"Replayed messages from before {cutoff} {'to remove' if dry else 'removed'}: {replayed}")
    if waiting:
        print(f"Set-aside messages from before {cutoff} that still wait: {waiting}. They stay, since their rows may be dated later. Replay or delete them: {folder}/waiting")


def expire(spark: SparkSession, settings: Settings, options: Settings) -> None:
    table, cutoff = settings["TABLE_PATH"], first_kept(spark, settings["RUN_DATE"])
    if not list_commits(spark, table):
        sys.exit(f"There is no table at {table}, or it has no commit yet.")
    parts = survey(spark, settings, cutoff)
    rows, old, undated = (sum(part[name] for part in parts) for name in ("rows", "old", "undated"))
    print(f"Rows are kept for {KEPT_FOR}. Of {rows} in {table}, {old} have a date in {KEPT_BY} before {cutoff}, in UTC.")
    if undated:
        print(f"{undated} have no date there, and never expire.")
    if old and old == rows:
        sys.exit("That is every row, so nothing was changed. Check records.keep and RUN_DATE. If they are right, delete the table's directory.")
    whole: list[str] = []
    if DROPS_PARTITIONS:
        whole = [part.path for part in parts if goes_whole(part)]
    doomed, staying = F.expr(ROW_DAY) < cutoff, 0
    if REPEATS_KEYS and not LEASED:
        held = held_partitions(spark, settings, cutoff)
        doomed &= ~F.coalesce(PARTITION_PATH, F.lit("")).isin([path or "" for path in held])
        staying, parts = sum(part.old for part in parts if part.path in held), [part for part in parts if part.path not in held]
    for part in parts:
        if part.old and part.path:
            print(f"  {part.path}: " + (f"the whole partition, {part.old} rows" if part.path in whole else f"{part.old} of {part.rows} rows"))

    removes = old > staying or owes_purge(spark, settings)
    if removes:
        announce(spark, settings)
    if EXPIRES_SET_ASIDE:
        expire_set_aside(spark, settings, cutoff)
    if settings["DRY_RUN"]:
        print("This was a dry run, and nothing was changed.")
    else:
        note_expired(spark, settings, str(cutoff))
        if FENCED:
            wait_for_batches(spark, settings)
            old = staying + read_stored(spark, settings).where(doomed).count()  # with what they have added
            if old > staying and not removes:
                announce(spark, settings)
                removes = True
        if removes:
            remove(spark, settings, options, doomed, whole)
        print(f"Expired {old - staying} rows. The table takes no more from before {cutoff}.")
    if REPEATS_KEYS and not LEASED:  # noqa: SIM102
        if staying:
            sys.exit(f"{staying} old rows stay: in their partitions, an old and a newer row have the same key. Move to a table that has {KEPT_BY} in records.key, or is partitioned by its day.")
    if UNREADABLE_DAY:
        unreadable = sum(part.unreadable for part in parts)
        if unreadable:
            sys.exit(f"In {unreadable} rows {KEPT_BY} is no date like 2026-03-31, so they stay. Correct them, or name another column in records.keep.")
