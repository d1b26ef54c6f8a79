"""Writes default.accounts_pull.

Generated from hudigen.yaml: change the answers, not this file. Your own code goes in logic.py.
"""

from __future__ import annotations

import argparse
import atexit
import contextlib
import json
import os
import shutil
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

UP_TO_PIPELINE = "../"
BUNDLE = "conf/hudi.properties"
REQUIRED = (
    "TABLE_PATH",
    "JDBC_URL",
    "JDBC_DRIVER",
    "JDBC_USER",
)
DEFAULTS = {
    "SOURCE_NAME": "crm.accounts",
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
CURSOR = "updated_at"
CURSOR_SQL = "`updated_at`"
FINISH_SQL = "finish.sql"
OVERLAP_SECONDS = 3600
PULL_DIGEST = "string(sum(CAST(xxhash64(*) AS decimal(38, 0))))"
COMMIT_PREFIX_KEY = "hoodie.datasource.write.commitmeta.key.prefix"
COMMIT_PREFIX = "hoodie.hudigen."
PLACE_KEY = "hoodie.hudigen.place"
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
            write(prepare(rows, settings), settings, with_place(options, f"overlap {source}", place))
        rows.unpersist()

    pull(look_back=True)


def with_place(options: Settings, reader: str, place: str, **more: str) -> Settings:
    """Has Hudi store the job's place in the source in the same commit as the rows."""
    return {**options, COMMIT_PREFIX_KEY: COMMIT_PREFIX, PLACE_KEY: json.dumps({reader: place, **more})}


def read_place(spark: SparkSession, settings: Settings, reader: str) -> str | None:
    """Gives the place that the job's last commit stored."""
    jvm: Any = spark._jvm
    hudi, hadoop = jvm.org.apache.hudi, spark._jsc.hadoopConfiguration()
    properties = jvm.org.apache.hadoop.fs.Path(settings["TABLE_PATH"], ".hoodie/hoodie.properties")
    if not properties.getFileSystem(hadoop).exists(properties):
        return None
    table = hudi.common.table.HoodieTableMetaClient.builder().setBasePath(settings["TABLE_PATH"])
    timeline = table.setConf(hudi.hadoop.fs.HadoopFSUtils.getStorageConf(hadoop)).build().getCommitsTimeline()
    place = hudi.common.util.CommitUtils.getValidCheckpointForCurrentWriter(timeline, PLACE_KEY, reader)
    return str(place.get()) if place.isPresent() else None


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    reader = spark.read.format("jdbc").options(
        url=settings["JDBC_URL"],
        driver=settings["JDBC_DRIVER"],
        user=settings["JDBC_USER"],
        dbtable=settings["SOURCE_NAME"],
        fetchsize="10000",  # some drivers would otherwise hold every row in memory
    )
    return reader.options(**source_options).load()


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
