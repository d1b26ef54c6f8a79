"""Writes default.sessions_stream.

Generated from hudigen.yaml: change the answers, not this file. Your own code goes in logic.py.
"""

from __future__ import annotations

import argparse
import atexit
import contextlib
import hashlib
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

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.streaming.readwriter import DataStreamWriter

UP_TO_PIPELINE = "../"
BUNDLE = "conf/hudi.properties"
REQUIRED = (
    "TABLE_PATH",
    "KAFKA_BOOTSTRAP_SERVERS",
    "CHECKPOINT_PATH",
    "DATADOG_API_SITE",
)
DEFAULTS = {
    "SOURCE_NAME": "web.sessions",
    "BATCH_CAP": "190000000",
    "EXTRA_PROPERTIES_FILE": "",
    "PIPELINE_URI": "",
}
STATIC_CONF = {
    "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
    "spark.kryo.registrator": "org.apache.spark.HoodieSparkKryoRegistrar",
    "spark.sql.extensions": "org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.hudi.catalog.HoodieCatalog",
    "spark.kryo.classesToRegister": "org.apache.hudi.metadata.HoodieMetadataPayload",
    "spark.hadoop.parquet.avro.write-old-list-structure": "false",
}
SESSION_CONF = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.parquet.datetimeRebaseModeInRead": "CORRECTED",
    "spark.sql.parquet.datetimeRebaseModeInWrite": "CORRECTED",
}
# The options that take a value from the environment.
BOUND_OPTIONS = {
    "hoodie.datasource.write.streaming.checkpoint.identifier": "{CHECKPOINT_PATH}",
    "hoodie.metrics.datadog.api.site": "{DATADOG_API_SITE}",
}
EVERY_SECONDS = 300
SCHEMA = ["`session_id` string", "`pages` array<string>", "`closed` boolean", "`seen_at` string"]
READ_OPTIONS: dict[str, str] = {"startingOffsets": "earliest", "failOnDataLoss": "true"}
PARSE_MODE = "FAILFAST"
SELECT_SQL = "select.sql"
FINISH_SQL = "finish.sql"
CHECKPOINT_LOST = "Nothing was written: The table's checkpoint is not at CHECKPOINT_PATH any more, and Hudi would skip batches. Put it back, or give the job a new CHECKPOINT_PATH."
CHECKPOINT_AHEAD = "Nothing was written: The table is empty and its checkpoint is not, so the rows up to there would be missed. Correct TABLE_PATH, or remove this table's checkpoint."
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
    options.update({key: value.format_map(settings) for key, value in BOUND_OPTIONS.items()})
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


def begin_checkpoint(spark: SparkSession, settings: Settings) -> None:
    files, offsets = locate(spark, f"{settings['CHECKPOINT_PATH']}/offsets")
    files.mkdirs(offsets)


def guard_checkpoint(spark: SparkSession, settings: Settings) -> None:
    """Stops if one of the two has started afresh without the other. The table's folder has a file for each checkpoint that it has had."""
    digest = hashlib.sha256(settings["CHECKPOINT_PATH"].rstrip("/").encode()).hexdigest()[:16]
    table, used = locate(spark, f"{settings['TABLE_PATH']}/.hudigen-checkpoint-{digest}")
    files, offsets = locate(spark, f"{settings['CHECKPOINT_PATH']}/offsets")
    known = table.exists(used)
    written = list_commits(spark, settings["TABLE_PATH"])
    if known and written and not files.exists(offsets):
        sys.exit(CHECKPOINT_LOST)
    if not known and not written and files.exists(offsets) and len(files.listStatus(offsets)):
        sys.exit(CHECKPOINT_AHEAD)
    begin_checkpoint(spark, settings)
    table.createNewFile(used)


def list_commits(spark: SparkSession, table: str) -> list[str]:
    """Gives the instants of a table's completed commits, the oldest first."""
    names: list[str] = []
    for timeline in (".hoodie", ".hoodie/timeline"):
        files, path = locate(spark, f"{table}/{timeline}")
        if files.exists(path):
            names += [status.getPath().getName() for status in files.listStatus(path)]
    return sorted(re.findall(r"^([0-9]+)(?:_[0-9]+)?\.(?:delta|replace)?commit$", "\n".join(names), re.MULTILINE))


def ingest(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    rows = prepare(read_source(spark, settings, source_options), settings)
    stream = rows.writeStream.format("hudi").options(**options).outputMode("append")
    follow(spark, settings, stream.option("path", settings["TABLE_PATH"]))


def prepare(rows: DataFrame, settings: Settings) -> DataFrame:
    """Turns the source's rows into the table's."""
    rows = select(read_sql(SELECT_SQL), rows)
    import logic  # not at the top: fetch_pipeline may have to bring it first

    rows = logic.transform(rows, settings)
    rows = select(read_sql(FINISH_SQL), rows)
    return rows


def select(query: str, rows: DataFrame) -> DataFrame:
    rows.createOrReplaceTempView("incoming")
    return rows.sparkSession.sql(query)


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    return read_topic(spark.readStream.options(**READ_OPTIONS, maxOffsetsPerTrigger=settings["BATCH_CAP"]), settings, source_options)


def read_topic(reader: Any, settings: Settings, source_options: Settings) -> DataFrame:
    reader = reader.format("kafka").option("subscribe", settings["SOURCE_NAME"])
    reader = reader.option("kafka.bootstrap.servers", settings["KAFKA_BOOTSTRAP_SERVERS"])
    reader = reader.option("kafka.isolation.level", "read_committed")  # by default, aborted messages are read too
    reader = reader.options(**{key if key == "failOnDataLoss" else f"kafka.{key}": value for key, value in source_options.items()})
    messages: DataFrame = reader.load()
    messages = messages.where("value IS NOT NULL")  # a tombstone holds no row
    return messages.select(parse("value", settings).alias("row")).select("row.*")


def parse(value: str, settings: Settings) -> Column:
    """Gives the row that a column of bytes holds."""
    return F.from_json(F.col(value).cast("string"), ", ".join(SCHEMA), {"mode": PARSE_MODE})


def follow(spark: SparkSession, settings: Settings, stream: DataStreamWriter) -> None:
    stream = stream.option("checkpointLocation", settings["CHECKPOINT_PATH"]).trigger(availableNow=True)  # all that has piled up, as one commit
    if "--once" not in sys.argv:
        stream = stream.trigger(processingTime=f"{EVERY_SECONDS} seconds")
    stream.start().awaitTermination()


def run(spark: SparkSession, settings: Settings) -> None:
    every_option = read_options(spark, settings)
    options = {key: value for key, value in every_option.items() if key.startswith("hoodie.")}
    source_options = {key: value for key, value in every_option.items() if key not in options}
    guard_checkpoint(spark, settings)
    ingest(spark, settings, options, source_options)


def main() -> None:
    settings = read_settings()
    spark = start_spark()
    fetch_pipeline(spark, settings)
    with sole_writer(spark._jvm, *locate(spark, settings["TABLE_PATH"])):
        run(spark, settings)


if __name__ == "__main__":
    main()
