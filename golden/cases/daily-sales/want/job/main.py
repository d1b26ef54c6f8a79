"""Writes dws.daily_sales.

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

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

UP_TO_PIPELINE = "../"
BUNDLE = "conf/hudi.properties"
REQUIRED = (
    "TABLE_PATH",
    "SOURCE_PATH",
    "RUN_DATE",
    "HIVE_METASTORE_URIS",
)
DEFAULTS = {
    "CATALOG_DATABASE": "dws",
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
# The options that take a value from the environment.
BOUND_OPTIONS = {
    "hoodie.datasource.hive_sync.database": "{CATALOG_DATABASE}",
    "hoodie.datasource.hive_sync.metastore.uris": "{HIVE_METASTORE_URIS}",
}
SELECT_SQL = "select.sql"
CATALOG_OPTIONS = {"hoodie.datasource.hive_sync.table_properties": "table.owner=finance-data"}
DAY_COLUMN = "`dt`"
LEVELS = ["`dt`"]
UNNAMEABLE = "Nothing was written: These partitions have no rows any more, and Hudi cannot drop a name with , or *. Remove them by hand: "
OPERATION_KEY = "hoodie.datasource.write.operation"
PATHS_KEY = "hoodie.datasource.write.partitions.to.delete"
TABLE_NAME = "`daily_sales`"
# job/create.sql states these, and the table keeps them.
DURABLE = [
    "hoodie.table.name",
    "hoodie.datasource.write.table.type",
    "hoodie.table.type",
    "hoodie.write.table.version",
    "hoodie.write.auto.upgrade",
    "hoodie.datasource.write.partitionpath.field",
    "hoodie.datasource.write.hive_style_partitioning",
]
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
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", settings["RUN_DATE"]):
        sys.exit(f"RUN_DATE must be YYYY-MM-DD, not {settings['RUN_DATE']}")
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


def replace_day(rows: DataFrame, settings: Settings, options: Settings) -> None:
    """Hudi's overwrite leaves a partition for which it gets no row, so this drops those of RUN_DATE."""
    spark, rows, table = rows.sparkSession, rows.persist(), settings["TABLE_PATH"]
    files, properties = locate(spark, table + "/.hoodie/hoodie.properties")
    stale = []
    if files.exists(properties):
        levels = [f"string({name}) AS level{i}" for i, name in enumerate(LEVELS)]
        stored = spark.read.format("hudi").load(table).where(F.col(DAY_COLUMN) == settings["RUN_DATE"])
        filled = {tuple(row) for row in rows.selectExpr(levels).distinct().collect()}
        places = stored.selectExpr("_hoodie_partition_path", *levels).distinct().collect()
        stale = [row[0] for row in places if row[1:] not in filled]
    if any(mark in path for path in stale for mark in (",", "*", "%2A")):  # Hudi takes the escaped * for a wildcard too
        sys.exit(f"{UNNAMEABLE}{stale}")
    write(rows, settings, options)
    if stale:
        dropping = {OPERATION_KEY: "delete_partition", PATHS_KEY: ",".join(stale)}
        rows.limit(0).write.format("hudi").options(**options).options(**dropping).mode("append").save(table)
    rows.unpersist()


def ingest(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    rows = read_source(spark, settings, source_options)
    replace_day(prepare(rows, settings), settings, options)


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    """Gives the upstream table's rows, without its bookkeeping columns."""
    rows = spark.read.format("hudi").options(**source_options).load(settings["SOURCE_PATH"])
    return rows.drop(*(name for name in rows.columns if name.startswith("_hoodie_")))


def write(rows: DataFrame, settings: Settings, options: Settings) -> None:
    commit(rows, settings, options)


def open_table(rows: DataFrame, settings: Settings) -> str:
    """Creates the table if need be, gives it any column that it lacks, and returns its name."""
    spark = rows.sparkSession
    database = quote(settings["CATALOG_DATABASE"])
    table = f"{database}.{TABLE_NAME}"
    columns = {field.name: f"{quote(field.name)} {field.dataType.simpleString()}" for field in rows.schema}
    jvm: Any = spark._jvm
    path = jvm.org.apache.hadoop.fs.Path(settings["TABLE_PATH"])
    files = path.getFileSystem(spark._jsc.hadoopConfiguration())
    location = files.makeQualified(path).toString()

    spark.sql(f"CREATE DATABASE IF NOT EXISTS {database}")
    create = read_sql("create.sql").replace("${TABLE}", table).replace("${COLUMNS}", ", ".join(columns.values()))
    spark.sql(create.replace("${TABLE_PATH}", location.replace("\\", "\\\\").replace("'", "\\'")))
    found = spark.sql(f"DESCRIBE TABLE EXTENDED {table}").where("col_name = 'Location'").collect()[-1].data_type
    if not jvm.org.apache.hadoop.fs.Path(found).equals(files.makeQualified(path)):
        raise ValueError(f"The catalog has {table} at {found}, not at TABLE_PATH; set CATALOG_DATABASE for this environment.")

    stored = {name.lower() for name in spark.table(table).columns}
    added = [column for name, column in columns.items() if name.lower() not in stored]
    if added:
        spark.sql(f"ALTER TABLE {table} ADD COLUMNS ({', '.join(added)})")
    return table


def commit(rows: DataFrame, settings: Settings, options: Settings) -> None:
    """Makes one commit, by job/write.sql."""
    if rows.isEmpty():
        return
    spark = rows.sparkSession
    for key, value in options.items():
        if key not in DURABLE:
            spark.conf.set(key, value)
    table = open_table(rows, settings)
    # INSERT matches columns by position, so they are named in the table's order.
    have = {name.lower() for name in rows.columns}
    names = [name for name in spark.table(table).columns if name.lower() in have or not name.startswith("_hoodie_")]
    columns = ", ".join(quote(name) if name.lower() in have else f"NULL AS {quote(name)}" for name in names)
    rows.createOrReplaceTempView("prepared")
    spark.sql(read_sql("write.sql").replace("${TABLE}", table).replace("${COLUMNS}", columns))


def quote(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def select(query: str, rows: DataFrame) -> DataFrame:
    rows.createOrReplaceTempView("incoming")
    return rows.sparkSession.sql(query)


def prepare(rows: DataFrame, settings: Settings) -> DataFrame:
    """Turns the source's rows into the table's."""
    rows = select(read_sql(SELECT_SQL).replace("${RUN_DATE}", settings["RUN_DATE"]), rows)
    return rows


def run(spark: SparkSession, settings: Settings) -> None:
    every_option = read_options(spark, settings)
    options = {key: value for key, value in every_option.items() if key.startswith("hoodie.")}
    options.update(CATALOG_OPTIONS)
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
