"""Loads and backfills shop.xtable_readers, and keeps its savepoints. bin/submit.sh --help lists the tasks.

Generated from hudigen.yaml: change the answers, not this file.
"""

from __future__ import annotations

import argparse
import atexit
import contextlib
import os
import re
import shutil
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from pyspark.sql import Column, DataFrame, Row, SparkSession, Window
from pyspark.sql import functions as F

UP_TO_PIPELINE = "../../"
BUNDLE = "conf/hudi.properties"
REQUIRED = (
    "TABLE_PATH",
)
DEFAULTS = {
    "TASK": "load",
    "LOAD_PATH": "",
    "INSTANT": "",
    "CHECKPOINT_PATH": "",
    "DRY_RUN": "",
    "RUN_DATE": "",
    "EXTRA_PROPERTIES_FILE": "",
    "PIPELINE_URI": "",
}
STATIC_CONF = {
    "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
    "spark.kryo.registrator": "org.apache.spark.HoodieSparkKryoRegistrar",
    "spark.sql.extensions": "org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.hudi.catalog.HoodieCatalog",
}
SESSION_CONF = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.parquet.datetimeRebaseModeInRead": "CORRECTED",
    "spark.sql.parquet.datetimeRebaseModeInWrite": "CORRECTED",
}
# The table's columns and their types, as far as the answers tell them.
COLUMNS: dict[str, str] = {"order_id": "bigint", "total": "decimal(12,2)", "order_date": "date", "updated_at": "timestamp"}
# Those that the data must have.
NEEDED: list[str] = ["order_id", "updated_at", "order_date"]
# What stands for those that an export lacks. Every change from the source is newer than these.
STAND_INS: dict[str, str] = {}
CHECKS = [
    "assert_true(`order_id` IS NOT NULL, 'The column order_id is null') IS NULL",
    "assert_true(`updated_at` IS NOT NULL, 'The column updated_at is null') IS NULL",
]
UNIQUE = ["`order_id`"]
ORDERING = ["`updated_at`"]
# The columns from which Hudi makes a row's directory and key.
KEYED = ["`order_date`", "`order_id`"]
# The name of each file there is a date before which rows have expired.
EXPIRED_FOLDER = ".hoodie/hudigen/expired/order_date"
IS_LATE = "(`order_date` < DATE '${DAY}' AND `order_date` < add_months(current_date(), -24)) IS TRUE"
KEPT_FOR = "2 years"
KEPT_BY = "order_date"
ROW_DAY = "`order_date`"
FIRST_KEPT = "add_months(DATE '${DAY}', -24)"
PATHS_KEY = "hoodie.datasource.write.partitions.to.delete"
OPERATION = "upsert"
OPERATION_KEY = "hoodie.datasource.write.operation"
ROW_WRITER_KEY = "hoodie.datasource.write.row.writer.enable"
# What replaces the bundle's options in each commit that removes rows or bytes, and in each kind of them.
PURGE_OPTIONS = [
    "hoodie.archive.automatic=false",
    "hoodie.compact.inline=false",
    "hoodie.compact.schedule.inline=false",
    "hoodie.clustering.inline=false",
    "hoodie.clustering.schedule.inline=false",
]
DELETING = ["hoodie.datasource.write.operation=delete", "_hoodie.spark.sql.writes.prepped=true"]
COMPACTING: list[str] = []
CLUSTERING = ["hoodie.clustering.inline=true", "hoodie.clustering.inline.max.commits=2147483647"]
CLEANING = [
    "hoodie.clean.automatic=true",
    "hoodie.clean.trigger.max.commits=1",
    "hoodie.clean.incremental.enabled=false",
    "hoodie.clean.policy=KEEP_LATEST_COMMITS",
    "hoodie.clean.commits.retained=1",
]
OWED_FILE = ".hoodie/hudigen/purging"
SYNC_LEASES = ".hoodie/hudigen/syncing"
PURGE_COST = "Removing the bytes ends the whole table's history: time travel to any earlier moment is refused, and a running query may fail. An incremental reader that is behind loses the versions in between, or fails, so let it catch up first. XTable's metadata goes too, so its readers have no table until bin/sync.sh has run."
LEASE_PREFIX = ".hudigen-writer-"
RENEW_SECONDS = 5
LAPSE_SECONDS = 30
LEASE_TAKEN = "Another run is writing to TABLE_PATH, so this one wrote nothing. Let it end, or stop it, and start again."
LEASE_LOST = "This run stalled and lost its lease on TABLE_PATH, so it stops. Start it again if no other run has taken over."

PIPELINE = (Path(__file__).resolve().parent / UP_TO_PIPELINE).resolve()
Settings = Mapping[str, str]


def read_settings() -> dict[str, str]:
    """Takes each value from --NAME or else the environment, and ignores other arguments."""
    parser = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
    names = (*REQUIRED, *DEFAULTS)
    for name in names:
        parser.add_argument(f"--{name}")
    given = vars(parser.parse_known_args()[0])
    settings = {name: given[name] or os.environ.get(name) or DEFAULTS.get(name, "") for name in names}
    missing = [name for name in REQUIRED if not settings[name]]
    if missing:
        sys.exit(f"Set these, in the environment or as --NAME value: {' '.join(missing)}")
    return settings


def start_spark() -> SparkSession:
    """Starts a session, or joins the one that the platform has started."""
    builder = SparkSession.Builder()
    for key, value in STATIC_CONF.items():
        builder.config(key, value)
    spark = SparkSession.getActiveSession() or builder.getOrCreate()
    for key, value in SESSION_CONF.items():
        spark.conf.set(key, value)
    return spark


def locate(spark: SparkSession, uri: str) -> tuple[Any, Any]:
    """Gives Hadoop's file system and path for a URI."""
    jvm: Any = spark._jvm
    path = jvm.org.apache.hadoop.fs.Path(uri)
    return path.getFileSystem(spark._jsc.hadoopConfiguration()), path


def fetch_pipeline(spark: SparkSession, settings: Settings) -> None:
    """Copies the staged directory to this machine, since a platform may have brought this file alone."""
    global PIPELINE
    uri = settings["PIPELINE_URI"].rstrip("/")
    if uri:
        PIPELINE = Path(tempfile.mkdtemp(prefix="pipeline-"))
        atexit.register(shutil.rmtree, PIPELINE, ignore_errors=True)
        for folder in ("conf", "job"):
            files, path = locate(spark, f"{uri}/{folder}")
            if files.exists(path):
                files.copyToLocalFile(False, path, locate(spark, f"file://{PIPELINE / folder}")[1], True)
        sys.path.insert(0, str(PIPELINE / "job"))
        if (PIPELINE / "job").is_dir():  # executors import the team's modules too
            spark.sparkContext.addPyFile(shutil.make_archive(str(PIPELINE / PIPELINE.name), "zip", PIPELINE / "job"))
    if not (PIPELINE / BUNDLE).is_file():
        sys.exit(f"{uri or PIPELINE} has no {BUNDLE}; set PIPELINE_URI to a copy of what bin/submit.sh --stage wrote.")


def parse_properties(text: str) -> dict[str, str]:
    pairs = (line.partition("=") for line in text.splitlines() if not line.lstrip().startswith("#"))
    return {key.strip(): value.strip() for key, equals, value in pairs if equals}


def read_secrets(spark: SparkSession, settings: Settings) -> dict[str, str]:
    if not settings["EXTRA_PROPERTIES_FILE"]:
        return {}
    files, path = locate(spark, settings["EXTRA_PROPERTIES_FILE"])
    stream = files.open(path)
    try:
        return parse_properties(bytes(stream.readAllBytes()).decode("utf-8-sig"))
    finally:
        stream.close()


def read_options(spark: SparkSession, settings: Settings) -> dict[str, str]:
    """Joins the bundle, this environment's values and the file of secrets; a later one wins."""
    options = parse_properties((PIPELINE / BUNDLE).read_text(encoding="utf-8"))
    options.update(read_secrets(spark, settings))
    return options


def read_data(spark: SparkSession, uri: str) -> DataFrame:
    """Reads a Hudi table, or files of the format that the first one's name shows."""
    if not uri:
        sys.exit("Set LOAD_PATH to the data.")
    files, path = locate(spark, uri)
    if not files.exists(path):
        sys.exit(f"There is nothing at {uri}.")
    if files.getFileStatus(path).isDirectory() and files.exists(locate(spark, f"{uri}/.hoodie")[1]):
        return spark.read.format("hudi").load(uri)
    found, name = files.listFiles(path, True), "_"
    while name.startswith(("_", ".")) and found.hasNext():
        name = found.next().getPath().getName()
    text = re.search(r"\.(csv|json)l?(\.gz)?$", name)
    if not text:
        return spark.read.option("mergeSchema", "true").format("orc" if name.endswith(".orc") else "parquet").load(uri)
    reader = spark.read.option("mode", "FAILFAST")
    if text[1] == "csv":
        return reader.options(header="true", escape='"', multiLine="true", enforceSchema="false").csv(uri)
    have = reader.json(uri).columns
    return reader.schema(", ".join(f"{quote(name)} {COLUMNS.get(name, 'string')}" for name in have)).json(uri)


def typed(name: str, have: str, want: str) -> Column:
    """Gives a column its declared type. A value that does not fit fails the load, where Spark would give null."""
    value = F.col(quote(name))
    if "<" in want:  # a cast would match the fields of a struct by position
        return F.from_json(value, want, {"mode": "FAILFAST"}) if have == "string" else value
    if have == want:
        return value
    if want.startswith("timestamp") and not have.startswith(("timestamp", "date", "string")):
        sys.exit(f"{name} is a {have}, which Spark would read as seconds whatever its unit; export it as a timestamp.")
    complaint = F.raise_error(f"{name} holds a value that is not of the type {want}")
    return F.when(value.isNotNull(), F.coalesce(F.expr(f"try_cast({quote(name)} AS {want})"), complaint))


def conform(rows: DataFrame) -> DataFrame:
    """Gives the data the columns that the writer's rows have."""
    known = {*COLUMNS, *NEEDED}
    have = {name.lower(): (name, kind) for name, kind in rows.dtypes if name in known or not name.startswith("_hoodie_")}
    missing = [name for name in NEEDED if name.lower() not in have]
    if missing:
        sys.exit(f"The data lacks {', '.join(missing)}. It must have the table's columns, as they are after any transform.")
    columns = []
    for name, kind in COLUMNS.items():
        if name.lower() in have:
            column = typed(*have.pop(name.lower()), kind)
        else:
            column = F.expr(STAND_INS.get(name, "NULL")).cast(kind)
            if name not in STAND_INS:
                print(f"The data lacks {name}, which is left null.")
        columns.append(column.alias(name))
    columns += [F.col(quote(name)) for name, _ in have.values()]
    columns += [F.expr(value).alias(name) for name, value in STAND_INS.items() if name not in COLUMNS and name.lower() not in have]
    rows = rows.select(columns)
    for check in CHECKS:
        rows = rows.where(check)
    return rows


def one_row_a_key(rows: DataFrame) -> DataFrame:
    """Keeps one of each key's rows, since a bulk insert merges nothing."""
    versions = Window.partitionBy(*UNIQUE).orderBy(*map(F.desc, ORDERING))
    rows = rows.withColumn("_age", F.row_number().over(versions))
    return rows.where("_age = 1").drop("_age")


def write(rows: DataFrame, settings: Settings, options: Settings, operation: str) -> None:
    options = {**options, OPERATION_KEY: operation}
    # Hudi's row writer spells these types differently in a key, and the writer's updates would miss their rows.
    if any(kind.startswith(("timestamp", "decimal", "binary")) for _, kind in rows.select(*KEYED).dtypes):
        options[ROW_WRITER_KEY] = "false"
    rows.write.format("hudi").options(**options).mode("append").save(settings["TABLE_PATH"])


def read_rows(spark: SparkSession, settings: Settings) -> DataFrame:
    rows = read_data(spark, settings["LOAD_PATH"])
    if rows.isEmpty():
        sys.exit(f"{settings['LOAD_PATH']} holds no rows.")
    given = {name.lower() for name in (*rows.columns, *STAND_INS)}
    blanked = filled(spark, settings, lambda name: name not in given and not name.startswith("_hoodie_"))
    if blanked:
        sys.exit(f"The data lacks {', '.join(blanked)}, which would be null in the rows that it replaces. Add each, empty if that is meant.")
    return conform(rows)


def unexpired(rows: DataFrame, settings: Settings) -> DataFrame:
    kept = without_expired(rows, settings)
    left_out = rows.count() - kept.count() if expired_before(rows.sparkSession, settings) else 0
    if left_out:
        print(f"{left_out} rows are of a period that has expired, and are left out.")
    return kept


def load(spark: SparkSession, settings: Settings, options: Settings) -> None:
    if list_commits(spark, settings["TABLE_PATH"]):
        sys.exit(f"{settings['TABLE_PATH']} has commits, and --load is for an empty table; use --backfill, or a new TABLE_PATH")
    rows = read_rows(spark, settings)
    rows = unexpired(rows, settings)
    rows = one_row_a_key(rows)
    rows = rows.repartitionByRange(*KEYED).sortWithinPartitions(*KEYED)  # so that a task writes few files, and each holds neighbours
    write(rows, settings, options, "bulk_insert")
    note_expired(spark, settings, expired_before(spark, {"TABLE_PATH": settings["LOAD_PATH"]}))  # if that is the table's former self
    print(f"Loaded {settings['LOAD_PATH']} into {settings['TABLE_PATH']}.")


def backfill(spark: SparkSession, settings: Settings, options: Settings) -> None:
    """Writes as the writer does, and leaves its place in the source alone."""
    rows = read_rows(spark, settings)
    rows = unexpired(rows, settings)
    write(rows, settings, options, OPERATION)
    print(f"Wrote {settings['LOAD_PATH']} to {settings['TABLE_PATH']}.")


def list_commits(spark: SparkSession, table: str) -> list[str]:
    """Gives the instants of a table's completed commits, the oldest first."""
    names: list[str] = []
    for timeline in (".hoodie", ".hoodie/timeline"):
        files, path = locate(spark, f"{table}/{timeline}")
        if files.exists(path):
            names += [status.getPath().getName() for status in files.listStatus(path)]
    return sorted(re.findall(r"^([0-9]+)(?:_[0-9]+)?\.(?:delta|replace)?commit$", "\n".join(names), re.MULTILINE))


def quote(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def filled(spark: SparkSession, settings: Settings, wanted: Callable[[str], bool]) -> list[str]:
    """Gives the columns in which the table has a value, of those whose names in lower case are wanted."""
    if not list_commits(spark, settings["TABLE_PATH"]):
        return []
    stored = spark.read.format("hudi").load(settings["TABLE_PATH"])
    return [name for name in stored.columns if wanted(name.lower()) and not stored.where(f"{quote(name)} IS NOT NULL").isEmpty()]


def expired_before(spark: SparkSession, settings: Settings) -> str:
    """Gives the date up to which --expire has come, or "" if it has not run."""
    files, notes = locate(spark, f"{settings['TABLE_PATH']}/{EXPIRED_FOLDER}")
    return max((note.getPath().getName() for note in files.listStatus(notes)), default="") if files.exists(notes) else ""


def note_expired(spark: SparkSession, settings: Settings, day: str) -> None:
    """From now on the writer leaves out older rows."""
    if day > expired_before(spark, settings):
        files, note = locate(spark, f"{settings['TABLE_PATH']}/{EXPIRED_FOLDER}/{day}")
        with contextlib.closing(files.create(note)) as stream:
            stream.write(day.encode())


def without_expired(rows: DataFrame, settings: Settings) -> DataFrame:
    """Leaves out the rows that would bring an expired period back."""
    day = expired_before(rows.sparkSession, settings)
    if not day:
        return rows
    late = F.expr(IS_LATE.replace("${DAY}", day))
    return rows.where(~late)


def call(spark: SparkSession, settings: Settings, options: Settings, procedure: str, parameter: str, instant: str) -> None:
    """Calls one of Hudi's procedures. Each logs a failure and returns false, where one would expect an exception."""
    if not re.fullmatch(r"[0-9]+", instant):
        sys.exit("Set INSTANT to what --savepoint printed.")
    for key, value in options.items():  # without the index keys, a procedure would drop the index
        spark.conf.set(key, value)
    path = settings["TABLE_PATH"].replace("\\", "\\\\").replace("'", "\\'")
    if not spark.sql(f"CALL {procedure}(path => '{path}', {parameter} => '{instant}')").collect()[0][0]:
        sys.exit(f"Hudi's {procedure} failed for {instant}; its warning above says why.")


def kept_checkpoint(settings: Settings, name: str) -> str:
    if not settings["CHECKPOINT_PATH"]:
        sys.exit("Set CHECKPOINT_PATH, since the job's place in the source belongs to a savepoint.")
    return f"{settings['CHECKPOINT_PATH'].rstrip('/')}.savepoints/{name}"


def copy_folder(spark: SparkSession, source: str, target: str) -> None:
    """Replaces one folder by another. One that is absent counts as empty."""
    jvm: Any = spark._jvm
    files, old = locate(spark, source)
    new = locate(spark, target)[1]
    files.delete(new, True)
    if files.exists(old):
        jvm.org.apache.hadoop.fs.FileUtil.copy(files, old, files, new, False, spark._jsc.hadoopConfiguration())
    else:
        files.mkdirs(new)


def savepoint(spark: SparkSession, settings: Settings, options: Settings) -> None:
    commits = list_commits(spark, settings["TABLE_PATH"])
    if not commits:
        sys.exit(f"{settings['TABLE_PATH']} has no commit to keep.")
    kept = kept_checkpoint(settings, commits[-1])
    call(spark, settings, options, "create_savepoint", "commit_time", commits[-1])
    copy_folder(spark, settings["CHECKPOINT_PATH"], kept)
    print(f"Savepoint {commits[-1]}")


def rollback(spark: SparkSession, settings: Settings, options: Settings) -> None:
    kept = kept_checkpoint(settings, settings["INSTANT"])
    call(spark, settings, options, "rollback_to_savepoint", "instant_time", settings["INSTANT"])
    print(f"The table is back at {settings['INSTANT']}.")
    files, path = locate(spark, kept)
    if not files.exists(path):
        sys.exit(f"There is no {kept}, so the job would skip what was rolled back; give it a new CHECKPOINT_PATH.")
    replaced = kept_checkpoint(settings, f"replaced-{int(time.time())}")
    copy_folder(spark, settings["CHECKPOINT_PATH"], replaced)
    copy_folder(spark, kept, settings["CHECKPOINT_PATH"])
    print(f"So is the job's place in the source. The checkpoint that it had reached is now {replaced}.")


def drop_savepoint(spark: SparkSession, settings: Settings, options: Settings) -> None:
    files, kept = locate(spark, kept_checkpoint(settings, settings["INSTANT"]))
    call(spark, settings, options, "delete_savepoint", "instant_time", settings["INSTANT"])
    files.delete(kept, True)
    print(f"Dropped the savepoint {settings['INSTANT']}.")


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
    return read_stored(spark, settings).groupBy(F.col(PARTITION_PATH).alias("path")).agg(*counts).orderBy("path").collect()


def goes_whole(part: Row) -> bool:
    """Hudi would read a name with a comma or a star as several, even where the star is escaped."""
    whole = part.old == part.rows and part.path and not any(mark in part.path for mark in (",", "*", "%2A"))
    return bool(whole)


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
    whole = [part.path for part in parts if goes_whole(part)]
    doomed, staying = F.expr(ROW_DAY) < cutoff, 0
    for part in parts:
        if part.old and part.path:
            print(f"  {part.path}: " + (f"the whole partition, {part.old} rows" if part.path in whole else f"{part.old} of {part.rows} rows"))

    removes = old > staying or owes_purge(spark, settings)
    if removes:
        announce(spark, settings)
    if settings["DRY_RUN"]:
        print("This was a dry run, and nothing was changed.")
    else:
        note_expired(spark, settings, str(cutoff))
        if removes:
            remove(spark, settings, options, doomed, whole)
        print(f"Expired {old - staying} rows. The table takes no more from before {cutoff}.")


HEARTBEAT_SECONDS = 130  # Hudi takes a writer for dead after two minutes
PATIENCE_SECONDS = 600
STILL_BUSY = "Another job keeps working on the table. Stop it, and run this again to finish."


def adding(options: Settings, lines: list[str]) -> Settings:
    return {**options, **parse_properties("\n".join(lines))}


def read_stored(spark: SparkSession, settings: Settings) -> DataFrame:
    return spark.read.format("hudi").load(settings["TABLE_PATH"])


def list_folder(spark: SparkSession, uri: str) -> dict[str, Any]:
    files, path = locate(spark, uri)
    return {status.getPath().getName(): status for status in files.listStatus(path)} if files.exists(path) else {}


def list_files(spark: SparkSession, uri: str) -> dict[str, Any]:
    """Gives the status of each file at any depth, by its path from there."""
    found = {}
    for name, status in list_folder(spark, uri).items():
        if status.isDirectory():
            found.update({f"{name}/{path}": inner for path, inner in list_files(spark, f"{uri}/{name}").items()})
        else:
            found[name] = status
    return found


def list_instants(spark: SparkSession, settings: Settings) -> list[tuple[str, str, str]]:
    """Gives the time, action and state of each file of the timeline. The state of a completed one is empty."""
    names = [name for folder in (".hoodie", ".hoodie/timeline") for name in list_folder(spark, f"{settings['TABLE_PATH']}/{folder}")]
    return re.findall(r"^([0-9]+)(?:_[0-9]+)?(?:\.([a-z]+))??(?:\.(requested|inflight))?$", "\n".join(sorted(names)), re.MULTILINE)


def list_pending(spark: SparkSession, settings: Settings) -> dict[str, str]:
    """Gives the action of each write, compaction and clustering that has begun and not ended."""
    instants = list_instants(spark, settings)
    ended = {at for at, _, state in instants if not state}
    return {at: action for at, action, _ in instants if at not in ended and re.search("commit|compaction|clustering", action)}


def touch_owed(spark: SparkSession, settings: Settings) -> int:
    """Notes that a purge is owed, and gives the storage's time."""
    files, path = locate(spark, f"{settings['TABLE_PATH']}/{OWED_FILE}")
    files.create(path).close()
    return int(files.getFileStatus(path).getModificationTime())


def owes_purge(spark: SparkSession, settings: Settings) -> bool:
    """Says whether a run has ended between settle and the end of purge."""
    files, path = locate(spark, f"{settings['TABLE_PATH']}/{OWED_FILE}")
    return bool(files.exists(path))


def announce(spark: SparkSession, settings: Settings) -> None:
    """Says what a purge costs, and stops if a savepoint would keep the bytes."""
    print(PURGE_COST, flush=True)
    savepoints = sorted({at for at, action, _ in list_instants(spark, settings) if action == "savepoint"})
    if savepoints:
        sys.exit(f"A savepoint keeps old files, and a rollback would bring their rows back, so nothing was changed. First give --drop-savepoint each of: {' '.join(savepoints)}")


def commit_nothing(spark: SparkSession, settings: Settings, options: Settings) -> None:
    """Makes an empty commit, around which Hudi runs the services that the options ask for."""
    read_stored(spark, settings).limit(0).write.format("hudi").options(**{**options, OPERATION_KEY: "delete"}).mode("append").save(settings["TABLE_PATH"])


def settle(spark: SparkSession, settings: Settings, options: Settings) -> Settings:
    """Ends what is pending, since Hudi neither deletes from nor cleans the files that it involves. Gives the options for each later commit."""
    options = adding(options, PURGE_OPTIONS)
    touch_owed(spark, settings)
    pending = list_pending(spark, settings)
    actions = {action for at, action in list_pending(spark, settings).items() if at in pending}
    if actions:  # a failed write is rolled back by any commit
        finishing = (COMPACTING if "compaction" in actions else []) + (CLUSTERING if actions & {"clustering", "replacecommit"} else [])
        commit_nothing(spark, settings, adding(options, finishing))
    return options


def delete_rows(spark: SparkSession, settings: Settings, options: Settings, doomed: Column) -> int:
    """Deletes the table's rows that meet the condition, and counts them."""
    table, doomed = settings["TABLE_PATH"], doomed.eqNullSafe(True)
    count = read_stored(spark, settings).where(doomed).count()
    if count:
        read_stored(spark, settings).where(doomed).write.format("hudi").options(**adding(options, DELETING)).mode("append").save(table)
    return count


def drop_metadata_table(spark: SparkSession, settings: Settings) -> None:
    """Its indexes and statistics keep keys and values for hundreds of commits. The next commit builds it afresh."""
    jvm: Any = spark._jvm
    hudi = jvm.org.apache.hudi
    hudi.metadata.HoodieTableMetadataUtil.deleteMetadataTable(settings["TABLE_PATH"], hudi.client.common.HoodieSparkEngineContext(spark._jsc))


def drop_other_formats(spark: SparkSession, settings: Settings) -> None:
    """XTable's metadata keeps each file's least and greatest values, for removed files too. No sync starts while a purge is owed."""
    table, deadline = settings["TABLE_PATH"], time.monotonic() + PATIENCE_SECONDS
    while any(touch_owed(spark, settings) - lease.getModificationTime() < HEARTBEAT_SECONDS * 1000 for lease in list_folder(spark, f"{table}/{SYNC_LEASES}").values()):
        if time.monotonic() > deadline:
            sys.exit(STILL_BUSY)
        time.sleep(1)
    for target in FORMAT_FOLDERS:
        drop_format(spark, table, target)


def purge(spark: SparkSession, settings: Settings, options: Settings) -> None:
    """Leaves the table with the newest version of each file and nothing else, or stops and names what is left."""
    table, began = settings["TABLE_PATH"], touch_owed(spark, settings)
    files, owed = locate(spark, f"{table}/{OWED_FILE}")
    drop_other_formats(spark, settings)
    # Cleaning up to a commit makes Hudi refuse to travel behind it. Cleaning by file versions would give such a read no rows.
    commit_nothing(spark, settings, adding(options, CLEANING))
    for path, status in list_files(spark, table).items():
        if re.search(r"\.log\.[^/]*\.cdc$", path):
            files.delete(status.getPath(), False)  # it has rows as they were before a change, and belongs to the newest version
    drop_metadata_table(spark, settings)
    commit_nothing(spark, settings, options)

    older = re.compile(r"^\.hoodie/\.?metadata|(^|/)\.[^/]*\.log\.[^/]*$")
    left = [path for path, status in list_files(spark, table).items() if older.search(path) and status.getModificationTime() <= began]
    if left:
        sys.exit(f"Hudi has kept {len(left)} logs or index files from before the purge, such as {left[0]}. Stop the table's other jobs, and run this again.")
    files.delete(owed, False)


FORMAT_FOLDERS = {"ICEBERG": "metadata", "DELTA": "_delta_log"}


def drop_format(spark: SparkSession, table: str, target: str) -> None:
    """The next sync writes it anew, from the table as it is then."""
    files, path = locate(spark, f"{table}/{FORMAT_FOLDERS[target]}")
    if not files.exists(path):
        return
    inside = files.listFiles(path, True)
    while inside.hasNext():
        if inside.next().getPath().getName().startswith(".hoodie_partition_metadata"):
            sys.exit(f"{path} is a partition, and XTable writes there too. Remove XTable's files from it, take its readers out of reads.engines, and run this again.")
    if not files.delete(path, True):
        sys.exit(f"Cannot delete {path}, which is out of date. Give this job the right to, and run it again.")


@contextlib.contextmanager
def sole_writer(jvm: Any, files: Any, table: Any) -> Iterator[None]:
    """Keeps other runs out with a lease: a file beside the table's data, renewed while this run lasts."""
    mine = jvm.org.apache.hadoop.fs.Path(table, f"{LEASE_PREFIX}{uuid.uuid4()}")
    first_seen: dict[str, int] = {}
    done = threading.Event()

    def list_leases() -> dict[str, Any]:
        found = files.listStatus(mine.getParent(), jvm.org.apache.hadoop.fs.GlobFilter(LEASE_PREFIX + "*"))
        return {lease.getPath().getName(): lease for lease in found}

    def is_alone() -> bool:
        files.create(mine).close()
        leases = list_leases()
        now = leases.pop(mine.getName()).getModificationTime()  # the storage's clock, which all runs share
        for name, lease in leases.items():
            renewed = lease.getModificationTime()
            if now - renewed > LAPSE_SECONDS * 1000:  # its run has crashed
                files.delete(lease.getPath(), False)
            elif first_seen.setdefault(name, renewed) != renewed:
                sys.exit(LEASE_TAKEN)
        return not leases

    def renew() -> None:
        renewed = time.time()
        while not done.wait(RENEW_SECONDS):
            with contextlib.suppress(Exception):  # the storage may answer next time
                began, kept = time.time(), files.exists(mine)
                if kept:
                    files.create(mine).close()
                # So slow a write may have put back a file that another run had removed.
                if not kept or (time.time() - renewed > LAPSE_SECONDS and len(list_leases()) > 1):
                    print(LEASE_LOST, file=sys.stderr, flush=True)
                    os._exit(1)
                renewed = began

    with contextlib.ExitStack() as at_the_end:
        at_the_end.callback(files.delete, mine, False)
        while not is_alone():
            time.sleep(2)
        renewer = threading.Thread(target=renew, daemon=True)
        renewer.start()
        at_the_end.callback(renewer.join)
        at_the_end.callback(done.set)
        yield


def main() -> None:
    settings = read_settings()
    tasks = {"load": load, "backfill": backfill, "savepoint": savepoint, "rollback": rollback, "drop-savepoint": drop_savepoint}
    tasks["expire"] = expire
    if settings["TASK"] not in tasks:
        sys.exit(f"TASK must be one of {', '.join(tasks)}, not {settings['TASK']}")
    spark = start_spark()
    fetch_pipeline(spark, settings)
    options = {key: value for key, value in read_options(spark, settings).items() if key.startswith("hoodie.")}
    if settings["DRY_RUN"] and settings["TASK"] in ("erase", "expire"):  # which only reads, beside any writer
        tasks[settings["TASK"]](spark, settings, options)
        return
    with sole_writer(spark._jvm, *locate(spark, settings["TABLE_PATH"])):
        tasks[settings["TASK"]](spark, settings, options)


if __name__ == "__main__":
    main()
