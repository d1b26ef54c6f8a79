"""Writes default.students.

Generated from hudigen.yaml: change the answers, not this file. Your own code goes in logic.py.
"""

from __future__ import annotations

import argparse
import atexit
import contextlib
import hashlib
import json
import os
import re
import shutil
import sys
import tempfile
import threading
import time
import urllib.parse
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.streaming.readwriter import DataStreamWriter

UP_TO_PIPELINE = "../"
BUNDLE = "conf/hudi.properties"
REQUIRED = (
    "TABLE_PATH",
    "SOURCE_PATH",
    "CHECKPOINT_PATH",
)
DEFAULTS = {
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
FORMAT = "json"
SCHEMA = ["`student_id` bigint", "`name` string", "`created` string", "`updated_ts` bigint"]
READ_OPTIONS: dict[str, str] = {"mode": "FAILFAST"}
FINISH_SQL = "finish.sql"
CHANGED_FILE = "Nothing was written: A file has changed since it was read, and each name is read only once. Take it out of SOURCE_PATH, and put any new rows there under a new name. If only the dates have changed, make an empty file same-rows beside the checkpoint's offsets. "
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


def read_sql(name: str) -> str:
    return (PIPELINE / "job" / name).read_text(encoding="utf-8")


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


def ingest(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    def write_batch(batch: DataFrame, number: int) -> None:
        write(prepare(batch, settings), settings, options)

    stream = read_source(spark, settings, source_options).writeStream.foreachBatch(write_batch)
    follow(spark, settings, stream)


def commit(rows: DataFrame, settings: Settings, options: Settings) -> None:
    """Makes one commit. Save mode append also creates the table; overwrite would delete it."""
    if not rows.isEmpty():
        rows.write.format("hudi").options(**options).mode("append").save(settings["TABLE_PATH"])


def write(rows: DataFrame, settings: Settings, options: Settings) -> None:
    commit(rows, settings, options)


def prepare(rows: DataFrame, settings: Settings) -> DataFrame:
    """Turns the source's rows into the table's."""
    import logic  # not at the top: fetch_pipeline may have to bring it first

    rows = logic.transform(rows, settings)
    rows = select(read_sql(FINISH_SQL), rows)
    return rows


def select(query: str, rows: DataFrame) -> DataFrame:
    rows.createOrReplaceTempView("incoming")
    return rows.sparkSession.sql(query)


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    options = {**READ_OPTIONS, **source_options}
    stream = spark.readStream.schema(", ".join(SCHEMA))
    stream = stream.options(maxFileAge="36500d")  # a new file counts, however old its date
    rows = stream.format(FORMAT).options(**options).load(settings["SOURCE_PATH"])
    return rows


def follow(spark: SparkSession, settings: Settings, stream: DataStreamWriter) -> None:
    stream = stream.option("checkpointLocation", settings["CHECKPOINT_PATH"]).trigger(availableNow=True)  # all that has piled up, as one commit
    refuse_changed(spark, settings, starting=True)
    stream.start().awaitTermination()


def list_source(spark: SparkSession, settings: Settings) -> dict[str, int]:
    """Gives each file's time, from Spark's own listing, which asks the store nothing for a single file."""
    files, folder = locate(spark, settings["SOURCE_PATH"])
    if not files.globStatus(folder):  # on an object store, a folder goes with its last file
        return {}
    found: Any = spark.read.format("binaryFile").option("recursiveFileLookup", "true").load(settings["SOURCE_PATH"])._jdf
    listing = found.queryExecution().analyzed().relation().location().allFiles().mkString("\n")
    return {re.sub(":/+", ":/", path): int(time) for path, time in re.findall(r"{path=(.*); isDirectory=.*; modification_time=(\d+)", listing)}


def newest_first(spark: SparkSession, log: str) -> list[str]:
    files, path = locate(spark, log)
    names = [status.getPath().getName() for status in files.listStatus(path)] if files.exists(path) else []
    return sorted(filter(re.compile(r"\d+(\.compact)?").fullmatch, names), key=lambda name: -int(name.removesuffix(".compact")))


def read_entries(spark: SparkSession, file: str) -> list[Any]:
    files, path = locate(spark, file)
    with contextlib.closing(files.open(path)) as stream:
        return [json.loads(line) for line in bytes(stream.readAllBytes()).splitlines()[1:]]


def refuse_changed(spark: SparkSession, settings: Settings, starting: bool) -> None:
    checkpoint, seen = settings["CHECKPOINT_PATH"], []
    files, same = locate(spark, f"{checkpoint}/same-rows")
    commits = newest_first(spark, f"{checkpoint}/commits")
    done = read_entries(spark, f"{checkpoint}/offsets/{commits[0]}")[-1]["logOffset"] if commits else -1
    for name in newest_first(spark, f"{checkpoint}/sources/0"):
        seen += read_entries(spark, f"{checkpoint}/sources/0/{name}")
        if name.endswith(".compact"):  # which has all before it
            break
    times = list_source(spark, settings) if seen else {}
    changed = []
    for entry in seen:
        path = urllib.parse.unquote(entry["path"])
        time = times.get(re.sub(":/+", ":/", path), entry["timestamp"])
        if time != entry["timestamp"]:
            # A file that is mended after its batch has failed is read as it is then.
            _, known = locate(spark, f"{checkpoint}/hudigen-known/{hashlib.sha256(path.encode()).hexdigest()[:16]}-{time}")
            if starting and (entry["batchId"] > done or files.exists(same)):
                files.createNewFile(known)
            if entry["batchId"] <= done and not files.exists(known):
                changed.append(path)
    if starting:
        files.delete(same, False)
    if changed:
        sys.exit(f"{CHANGED_FILE}{len(changed)} in all: {' '.join(changed[:20])}")


def run(spark: SparkSession, settings: Settings) -> None:
    every_option = read_options(spark, settings)
    options = {key: value for key, value in every_option.items() if key.startswith("hoodie.")}
    source_options = {key: value for key, value in every_option.items() if key not in options}
    ingest(spark, settings, options, source_options)


def main() -> None:
    settings = read_settings()
    spark = start_spark()
    fetch_pipeline(spark, settings)
    with sole_writer(spark._jvm, *locate(spark, settings["TABLE_PATH"])):
        run(spark, settings)


if __name__ == "__main__":
    main()
