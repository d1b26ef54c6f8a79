"""Loads and backfills default.accounts_pull, and keeps its savepoints. bin/submit.sh --help lists the tasks.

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
from pathlib import Path
from typing import Any

from pyspark.sql import Column, DataFrame, SparkSession, Window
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
    "EXTRA_PROPERTIES_FILE": "",
    "PIPELINE_URI": "",
}
STATIC_CONF = {
    "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
    "spark.kryo.registrator": "org.apache.spark.HoodieSparkKryoRegistrar",
    "spark.sql.extensions": "org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.hudi.catalog.HoodieCatalog",
    "spark.kryo.classesToRegister": "org.apache.hudi.metadata.HoodieMetadataPayload",
}
SESSION_CONF = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.parquet.datetimeRebaseModeInRead": "CORRECTED",
    "spark.sql.parquet.datetimeRebaseModeInWrite": "CORRECTED",
}
# The table's columns and their types, as far as the answers tell them.
COLUMNS: dict[str, str] = {}
# Those that the data must have.
NEEDED: list[str] = ["id", "updated_at"]
# What stands for those that an export lacks. Every change from the source is newer than these.
STAND_INS: dict[str, str] = {}
CHECKS = [
    "assert_true(`id` IS NOT NULL, 'The column id is null') IS NULL",
    "assert_true(`updated_at` IS NOT NULL, 'The column updated_at is null') IS NULL",
]
UNIQUE = ["`id`"]
ORDERING = ["`updated_at`"]
# The columns from which Hudi makes a row's directory and key.
KEYED = ["`id`"]
OPERATION = "upsert"
OPERATION_KEY = "hoodie.datasource.write.operation"
ROW_WRITER_KEY = "hoodie.datasource.write.row.writer.enable"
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
    sys.exit("CSV and JSON tell no types; declare the table's columns in hudigen.yaml, or load Parquet.")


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


def load(spark: SparkSession, settings: Settings, options: Settings) -> None:
    if list_commits(spark, settings["TABLE_PATH"]):
        sys.exit(f"{settings['TABLE_PATH']} has commits, and --load is for an empty table; use --backfill, or a new TABLE_PATH")
    rows = read_rows(spark, settings)
    rows = one_row_a_key(rows)
    rows = rows.repartitionByRange(*KEYED).sortWithinPartitions(*KEYED)  # so that a task writes few files, and each holds neighbours
    write(rows, settings, options, "bulk_insert")
    print(f"Loaded {settings['LOAD_PATH']} into {settings['TABLE_PATH']}.")


def backfill(spark: SparkSession, settings: Settings, options: Settings) -> None:
    """Writes as the writer does, and leaves its place in the source alone."""
    rows = read_rows(spark, settings)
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


def filled(spark: SparkSession, settings: Settings, wanted: Callable[[str], bool]) -> list[str]:
    """Gives the columns in which the table has a value, of those whose names in lower case are wanted."""
    if not list_commits(spark, settings["TABLE_PATH"]):
        return []
    stored = spark.read.format("hudi").load(settings["TABLE_PATH"])
    return [name for name in stored.columns if wanted(name.lower()) and not stored.where(f"{quote(name)} IS NOT NULL").isEmpty()]


def quote(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def call(spark: SparkSession, settings: Settings, options: Settings, procedure: str, parameter: str, instant: str) -> None:
    """Calls one of Hudi's procedures. Each logs a failure and returns false, where one would expect an exception."""
    if not re.fullmatch(r"[0-9]+", instant):
        sys.exit("Set INSTANT to what --savepoint printed.")
    for key, value in options.items():  # without the index keys, a procedure would drop the index
        spark.conf.set(key, value)
    path = settings["TABLE_PATH"].replace("\\", "\\\\").replace("'", "\\'")
    if not spark.sql(f"CALL {procedure}(path => '{path}', {parameter} => '{instant}')").collect()[0][0]:
        sys.exit(f"Hudi's {procedure} failed for {instant}; its warning above says why.")


def savepoint(spark: SparkSession, settings: Settings, options: Settings) -> None:
    commits = list_commits(spark, settings["TABLE_PATH"])
    if not commits:
        sys.exit(f"{settings['TABLE_PATH']} has no commit to keep.")
    call(spark, settings, options, "create_savepoint", "commit_time", commits[-1])
    print(f"Savepoint {commits[-1]}")


def rollback(spark: SparkSession, settings: Settings, options: Settings) -> None:
    call(spark, settings, options, "rollback_to_savepoint", "instant_time", settings["INSTANT"])
    print(f"The table is back at {settings['INSTANT']}.")


def drop_savepoint(spark: SparkSession, settings: Settings, options: Settings) -> None:
    call(spark, settings, options, "delete_savepoint", "instant_time", settings["INSTANT"])
    print(f"Dropped the savepoint {settings['INSTANT']}.")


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
    if settings["TASK"] not in tasks:
        sys.exit(f"TASK must be one of {', '.join(tasks)}, not {settings['TASK']}")
    spark = start_spark()
    fetch_pipeline(spark, settings)
    options = {key: value for key, value in read_options(spark, settings).items() if key.startswith("hoodie.")}
    with sole_writer(spark._jvm, *locate(spark, settings["TABLE_PATH"])):
        tasks[settings["TASK"]](spark, settings, options)


if __name__ == "__main__":
    main()
