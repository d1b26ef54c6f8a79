"""Loads and backfills default.kubernetes_scala, and keeps its savepoints. bin/submit.sh --help lists the tasks.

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
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pyspark.sql import Column, DataFrame, SparkSession, Window
from pyspark.sql import functions as F

UP_TO_PIPELINE = "../../"
BUNDLE = "conf/hudi.properties"
REQUIRED = (
    "TABLE_PATH",
    "SOURCE_PATH",
)
DEFAULTS = {
    "TASK": "load",
    "LOAD_PATH": "",
    "INSTANT": "",
    "CHECKPOINT_PATH": "",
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
NEEDED: list[str] = []
# What stands for those that an export lacks. Every change from the source is newer than these.
STAND_INS: dict[str, str] = {}
# The columns that do not tell one row from another.
MADE_UP: list[str] = []
ROW_DIGEST = "sha2(to_json(_same, map(\n    'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')), 256)"
OPERATION = "bulk_insert"
OPERATION_KEY = "hoodie.datasource.write.operation"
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
    return rows


def write(rows: DataFrame, settings: Settings, options: Settings, operation: str) -> None:
    options = {**options, OPERATION_KEY: operation}
    if rows.isEmpty():
        return
    rows.write.format("hudi").options(**options).mode("append").save(settings["TABLE_PATH"])


def read_rows(spark: SparkSession, settings: Settings) -> DataFrame:
    rows = read_data(spark, settings["LOAD_PATH"])
    if rows.isEmpty():
        sys.exit(f"{settings['LOAD_PATH']} holds no rows.")
    if list_commits(spark, settings["TABLE_PATH"]):
        return lacking(conform(rows), rows.columns, settings)
    return conform(rows)


def load(spark: SparkSession, settings: Settings, options: Settings) -> None:
    early = not list_commits(spark, settings["TABLE_PATH"])
    early = early and has_files(spark, settings["SOURCE_PATH"])
    if early:
        sys.exit(
            "The writer's first run appends all that the source holds, which would store the same rows twice. Let it catch up, stop it, "
            "and run --load again: that adds what the table lacks. If the source holds none of these rows, --backfill takes them now."
        )
    rows = read_rows(spark, settings)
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


def lacking(rows: DataFrame, given: list[str], settings: Settings) -> DataFrame:
    """Leaves out the table's keys, or with no key as many of each row as it has. given names the columns that the data came with."""
    telling = set(map(str.lower, given)).difference(map(str.lower, MADE_UP))
    names = [quote(name) for name in rows.columns if name.lower() in telling]

    def digested(these: DataFrame) -> DataFrame:
        same = F.struct(*(F.col(name).alias(f"_{i}") for i, name in enumerate(names)))
        return these.withColumn("_same", same).withColumn("_digest", F.expr(ROW_DIGEST)).drop("_same")

    stored = rows.sparkSession.read.format("hudi").load(settings["TABLE_PATH"])
    held = digested(stored.unionByName(rows.limit(0), allowMissingColumns=True)).groupBy("_digest").agg(F.count("*").alias("_held"))
    numbered = digested(rows).withColumn("_number", F.row_number().over(Window.partitionBy("_digest").orderBy(F.lit(0))))
    new = numbered.join(held, "_digest", "left").where("_number > nvl(_held, 0)").drop("_digest", "_number", "_held").persist()
    print(f"The table lacks {new.count()} of the data's {rows.count()} rows.")
    return new


def has_files(spark: SparkSession, uri: str) -> bool:
    files, path = locate(spark, uri)
    return bool(files.exists(path) and files.listFiles(path, True).hasNext())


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
    begin_checkpoint(spark, settings)  # one from before the first run is empty, and not lost
    print(f"So is the job's place in the source. The checkpoint that it had reached is now {replaced}.")


def drop_savepoint(spark: SparkSession, settings: Settings, options: Settings) -> None:
    files, kept = locate(spark, kept_checkpoint(settings, settings["INSTANT"]))
    call(spark, settings, options, "delete_savepoint", "instant_time", settings["INSTANT"])
    files.delete(kept, True)
    print(f"Dropped the savepoint {settings['INSTANT']}.")


def begin_checkpoint(spark: SparkSession, settings: Settings) -> None:
    files, offsets = locate(spark, f"{settings['CHECKPOINT_PATH']}/offsets")
    files.mkdirs(offsets)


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
