"""Compares the tables of shop-database with their sources, by key and value. It writes nothing.

What is particular to a table is in job/tables and conf/tables.
Generated from hudigen.yaml: change the answers, not this file.
"""

from __future__ import annotations

import argparse
import atexit
import contextlib
import os
import runpy
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

# Each table, with its ingest.job.
TABLES = {
    "orders": "heavy",
    "order_notes": "",
}
SECTION = "VERIFY"
UP_TO_PIPELINE = "../../"
REQUIRED = (
    "TABLE_PATH",
    "JDBC_URL",
    "JDBC_USER",
)
DEFAULTS = {
    "JDBC_DRIVER": "org.postgresql.Driver",
    "VERIFY_WAIT": "660",
    "PIPELINE_TABLE": "",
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
    "spark.sql.codegen.cache.maxEntries": "1000",
}
SESSION_CONF = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.parquet.datetimeRebaseModeInRead": "CORRECTED",
    "spark.sql.parquet.datetimeRebaseModeInWrite": "CORRECTED",
}
# The feed's own columns, which the source lacks.
FEED: dict[str, str] = {
    "_change_operation_type": "CAST('r' AS string)",
    "_event_origin_ts_ms": "CAST(0 AS bigint)",
    "_event_lsn": "CAST(0 AS bigint)",
    "_event_order": "CAST(0 AS bigint)",
}

# These differ between tables. Each is what most have, or else empty; a table's own value replaces it for that table's turn.
# The source's columns and their types.
COLUMNS: dict[str, str] = {}
# From source.headers: the struct that holds it, if any, what the source calls a column, and what the table does.
RENAMED: list[tuple[str, str, str]] = []
COMPUTED: dict[str, str] = {}
KEY: list[str] = []


def open_pipeline() -> tuple[SparkSession, Settings]:
    settings = read_settings()
    if settings["PIPELINE_TABLE"] not in ("", *TABLES):
        sys.exit(f"There is no table {settings['PIPELINE_TABLE']} in job/tables.")
    spark = start_spark()
    fetch_pipeline(spark, settings)
    return spark, settings


@contextlib.contextmanager
def turn_of(name: str, whole: Settings) -> Iterator[Settings]:
    """Puts a table's own constants and paths in place of the pipeline's, and gives its settings."""
    file = read_table_file(name)
    own, source = file[SECTION], file["SOURCE_TABLE"]
    usual = {constant: globals()[constant] for constant in own}
    OF_TABLE.update(PIPELINE_TABLE=name, SOURCE_TABLE=source, PIPELINE_URI="")  # which has been fetched
    OF_TABLE.update({path: f"{whole[path].rstrip('/')}/{name}" for path in ("TABLE_PATH", "CHECKPOINT_PATH") if whole.get(path)})
    globals().update(own)
    if RENAMED:
        STORED_AS.clear()
        STORED_AS.update({(within, title.lower()): stored for within, title, stored in RENAMED})
    try:
        yield read_settings()
    finally:
        globals().update(usual)
        OF_TABLE.clear()


def succeeds(spark: SparkSession, name: str, work: Callable[[], None]) -> bool:
    """Does a table's work. A failure is shown under its name, and ends the job only if Spark has gone."""
    try:
        work()
    except SystemExit as refusal:
        print(f"Table {name} failed. {refusal.code}", file=sys.stderr, flush=True)
    except Exception:
        print(f"Table {name} failed. {traceback.format_exc()}", file=sys.stderr, flush=True)
        if spark._jsc.sc().isStopped():
            raise
    else:
        return True
    return False


PIPELINE = (Path(__file__).resolve().parent / UP_TO_PIPELINE).resolve()
Settings = Mapping[str, str]
# The settings of the table whose turn it is, where they are not the whole pipeline's.
OF_TABLE: dict[str, str] = {}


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
    settings.update(OF_TABLE)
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


def read_table_file(name: str) -> dict[str, Any]:
    return runpy.run_path(str(PIPELINE / f"job/tables/{name}.py"))


def find_team_modules() -> None:
    """Lets a job that lies outside job/ import from there."""
    sys.path.insert(0, str(PIPELINE / "job"))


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


SHOWN = 100
PAUSE_SECONDS = 15


def read_table(spark: SparkSession, settings: Settings) -> DataFrame:
    rows = spark.read.format("hudi").load(settings["TABLE_PATH"])
    return rows.drop(*FEED, *(name for name in rows.columns if name.startswith("_hoodie_")))


def expected(source: Source, table: DataFrame, settings: Settings) -> DataFrame:
    """Gives what the table should hold."""
    rows = source.read(COLUMNS)
    if RENAMED:
        rows = renamed(rows)
    rows = rows.withColumns({name: F.expr(value) for name, value in FEED.items()})
    find_team_modules()
    import logic

    rows = logic.transform(rows, settings)
    if COMPUTED:
        for name, value in COMPUTED.items():
            rows = rows.withColumn(name, F.expr(value))
    return rows


def digests(rows: DataFrame, types: Mapping[str, str], json: set[str], name: str) -> DataFrame:
    """Gives each key with a digest of each of its values. It has several lists if it has several rows."""
    values = [F.get_json_object(quote(c), "$") if c in json else F.col(quote(c)).cast(kind) for c, kind in types.items()]
    exact = {"timestampFormat": "yyyy-MM-dd HH:mm:ss.SSSSSS", "timestampNTZFormat": "yyyy-MM-dd HH:mm:ss.SSSSSS"}
    row = F.array([F.xxhash64(F.to_json(F.struct(value.alias("v")), exact)) for value in values])
    key = F.to_json(F.struct([F.expr(c).alias(c.replace("`", "")) for c in KEY]), exact)
    return rows.groupBy(key.alias("key")).agg(F.collect_list(row).alias(name))


def describe(row: Any, names: list[str]) -> str:
    if not row.held:
        return "is missing from the table"
    if not row.first:
        return "is not in the source"
    if len(row.held) > 1 or len(row.first) > 1:
        return f"has {len(row.held)} rows in the table, and {len(row.first)} in the source"
    return "differs in " + ", ".join(name for name, ours, theirs in zip(names, row.held[0], row.first[0]) if ours != theirs)


def main() -> None:
    settings = read_settings()
    if not settings["VERIFY_WAIT"].isdecimal():
        sys.exit("VERIFY_WAIT must be a number of seconds.")
    spark = start_spark()
    fetch_pipeline(spark, settings)
    source, table = Source(spark, settings), read_table(spark, settings)
    rows = expected(source, table, settings)
    types = {name: kind for name, kind in rows.dtypes if name not in FEED and not name.startswith("_hoodie_")}
    lacking = {name: F.lit(None) for name in types if name.lower() not in map(str.lower, table.columns)}

    def held() -> DataFrame:
        return digests(read_table(spark, settings).withColumns(lacking), types, source.json, "held")

    def still_unlike(keys: DataFrame, other: str) -> DataFrame:
        return keys.drop("held").join(held(), "key", "left").where(f"NOT held <=> {other}").localCheckpoint()

    first = digests(rows, types, source.json, "first").localCheckpoint()
    unlike = first.join(held(), "key", "full").where("NOT held <=> first")
    unlike = unlike.withColumn("held_first", F.col("held")).localCheckpoint()
    # A change may be on its way. A key is cleared once the table has what the source had at the first look.
    deadline = time.monotonic() + int(settings["VERIFY_WAIT"])
    while not unlike.isEmpty() and time.monotonic() < deadline:
        print(f"{unlike.count()} keys differ. Waiting up to {deadline - time.monotonic():.0f} s for the writer to bring them.", flush=True)
        time.sleep(max(0, min(max(PAUSE_SECONDS, int(settings["VERIFY_WAIT"]) / 20), deadline - time.monotonic())))
        unlike = still_unlike(unlike, "first")
    changing = 0
    if not unlike.isEmpty():
        again = digests(expected(source, table, settings), types, source.json, "again")
        unlike = still_unlike(unlike.join(again, "key", "left").localCheckpoint(), "again")
        follows = F.expr("NOT first <=> again AND NOT held <=> held_first")  # both have changed meanwhile
        changing, unlike = unlike.where(follows).count(), unlike.where(~follows)

    differing = unlike.count()
    for row in unlike.orderBy("key").limit(SHOWN).collect():
        print(row.key, describe(row, list(types)))
    if changing:
        print(f"{changing} keys kept changing in the source and in the table, and were not judged.")
    if differing:
        sys.exit(f"{differing} keys differ between the table and {source.table}{f'; the first {SHOWN} are above' if differing > SHOWN else ''}.")
    print(f"The table equals {source.table}, in {first.count() - changing} keys and {len(types)} columns.")


CONNECTIONS = 8
# How each database gives a value as the text that the table's value was made from. The drivers' own types lose digits and zones.
AS_TEXT = {
    "postgresql": {
        "": "CASE WHEN {0} IS DISTINCT FROM NULL THEN concat({0}) END",
        "ARRAY": "to_json({0})::text",
        "bytea": "encode({0}, 'hex')",
        "money": "{0}::numeric::text",
        "time with time zone": "replace(({0} AT TIME ZONE 'UTC')::text, '+00', 'Z')",
        "interval": "'P' || extract(year FROM {0}) || 'Y' || extract(month FROM {0}) || 'M' || extract(day FROM {0}) || 'DT' ||"
        " extract(hour FROM {0}) || 'H' || extract(minute FROM {0}) || 'M' || extract(second FROM {0})::float8 || 'S'",
    },
    "mysql": {
        "": "CAST({0} AS CHAR)",
        "float": "CAST({0} + 0e0 AS CHAR)",
        "time": "TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM TIME_FORMAT({0}, '%H:%i:%s.%f')))",
        "bit": "LPAD(BIN({0}), {1}, '0')",
        **dict.fromkeys(("binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob"), "HEX({0})"),
    },
}
IN_UTC = {"postgresql": "SET TIME ZONE 'UTC'", "mysql": "SET time_zone = '+00:00'"}


def quote(name: str, mark: str = "`") -> str:
    return mark + name.replace(mark, mark * 2) + mark


class Source:
    """The source table, over JDBC."""

    def __init__(self, spark: SparkSession, settings: Settings) -> None:
        self.spark = spark
        self.dialect = settings["JDBC_URL"].partition(":")[2].partition(":")[0]
        self.mark = "`" if self.dialect == "mysql" else '"'
        self.home, _, self.name = settings["SOURCE_TABLE"].partition(".")
        if not self.home:
            sys.exit("Write SOURCE_TABLE as schema.table.")
        self.table = f"{quote(self.home, self.mark)}.{quote(self.name, self.mark)}"
        secrets = read_secrets(spark, settings)
        self.options = {"driver": settings["JDBC_DRIVER"], "user": settings["JDBC_USER"], "fetchsize": "10000"}
        self.options.update(url=secrets.get("jdbc.url", settings["JDBC_URL"]), password=secrets.get("jdbc.password", ""))
        if self.dialect in IN_UTC:
            self.options["sessionInitStatement"] = IN_UTC[self.dialect]
        if self.dialect == "mysql":
            self.options["useCursorFetch"] = "true"  # or its driver holds the whole result
        self.json: set[str] = set()

    def query(self, sql: str, **more: str) -> DataFrame:
        return self.spark.read.format("jdbc").options(dbtable=f"({sql}) q", **self.options, **more).load()

    def read(self, types: Mapping[str, str]) -> DataFrame:
        """Gives the rows in these columns and types."""
        if self.dialect not in AS_TEXT:
            rows = self.query(f"SELECT * FROM {self.table}")
            return rows.select([F.col(quote(name)).cast(kind).alias(name) for name, kind in types.items()])
        catalog = self.query("SELECT table_schema s, table_name t, column_name c, data_type d, numeric_precision p FROM information_schema.columns")
        found = {row.c.lower(): row for row in catalog.where((F.col("s") == self.home) & (F.col("t") == self.name)).collect()}
        missing = [name for name in types if name.lower() not in found]
        if missing:
            sys.exit(f"{self.table} has no {', '.join(missing)} that JDBC_USER may read.")
        self.json = {name for name in types if found[name.lower()].d == "json"}
        if RENAMED:
            self.json = {STORED_AS.get(("", name.lower()), name) for name in self.json}
        forms = AS_TEXT[self.dialect]
        described = [found[name.lower()] for name in types]
        texts = [forms.get(c.d, forms[""]).format(quote(c.c, self.mark), c.p) + f" AS c{i}" for i, c in enumerate(described)]
        slices: dict[str, str] = {}
        if RENAMED:
            first = next((c for name, c in found.items() if quote(STORED_AS.get(("", name), name)).lower() == KEY[0].lower()), None)
        else:
            first = found.get(KEY[0].strip("`").lower())
        if first and first.d in ("smallint", "int", "integer", "bigint"):
            key = quote(first.c, self.mark)
            low, high = self.query(f"SELECT min({key}) AS low, max({key}) AS high FROM {self.table}").collect()[0]
            if low is not None and high < 2**63:
                texts.append(f"{key} AS slice")
                slices = {"partitionColumn": "slice", "lowerBound": str(low), "upperBound": str(high), "numPartitions": str(CONNECTIONS)}
        rows = self.query(f"SELECT {', '.join(texts)} FROM {self.table}", **slices)
        return rows.select([typed(F.col(f"c{i}"), name, kind, described[i].d) for i, (name, kind) in enumerate(types.items())])


def typed(text: Column, name: str, kind: str, theirs: str) -> Column:
    """Gives a value its type in the table. One that the table cannot hold ends the comparison."""
    if theirs == "bit" and kind != "string":
        text = F.conv(text, 2, 10) if kind != "binary" else F.lpad(F.conv(text, 2, 16), 16, "0").substr(17 - F.ceil(F.length(text) / 8) * 2, F.lit(16))
    if kind == "binary":
        value = F.unhex(text)
    elif kind == "array<binary>":
        value = F.transform(F.from_json(text, "array<string>"), lambda v: F.unhex(F.substring(v, 3, 2**30)))
    elif kind.startswith("array<") and kind.count("<") == 1:
        value = F.from_json(text, "array<string>").cast(kind)
    else:
        value = F.from_json(text, kind) if "<" in kind else text.cast(kind)
    fits = value.isNotNull() | text.isNull() | text.startswith("0000-00-00")
    if kind.startswith("decimal"):
        fits &= text.isNull() | ~text.rlike("[.][0-9]{" + kind[:-1].partition(",")[2] + "}0*[1-9]")
    return F.when(fits, value).otherwise(F.raise_error(f"The source's {name} holds a value that does not fit {kind}.")).alias(name)


STORED_AS = {(within, title.lower()): name for within, title, name in RENAMED}


def rename_fields(kind: Any, within: str) -> None:
    if isinstance(kind, dict):
        rename_fields(kind.get("elementType", kind.get("valueType")), within)
        for field in kind.get("fields", []):
            field["name"] = STORED_AS.get((within, field["name"].lower()), field["name"])
            rename_fields(field["type"], within + field["name"] + ".")


def renamed(rows: DataFrame) -> DataFrame:
    """Gives columns and fields the names that the table has for them."""
    schema = rows.schema.jsonValue()
    rename_fields(schema, "")
    fields = rows.schema.fromJson(schema).fields
    rows = rows.toDF(*(f"_{i}" for i in range(len(fields))))
    return rows.select([rows[i].cast(field.dataType).alias(field.name, metadata=field.metadata) for i, field in enumerate(fields)])


def verify_table(spark: SparkSession, whole: Settings, name: str) -> bool:
    def compare() -> None:
        files, properties = locate(spark, settings["TABLE_PATH"] + "/.hoodie/hoodie.properties")
        if files.exists(properties):
            return main()
        source = Source(spark, settings)
        if source.query(f"SELECT count(*) AS n FROM {source.table}").collect()[0][0]:
            sys.exit(f"{source.table} has rows, and there is no table at {settings['TABLE_PATH']}.")
        print(f"{source.table} is empty, and has no table yet.")

    with turn_of(name, whole) as settings:
        return succeeds(spark, name, compare)


def verify_tables() -> None:
    spark, whole = open_pipeline()
    names = [whole["PIPELINE_TABLE"]] if whole["PIPELINE_TABLE"] else list(TABLES)
    failed = [name for name in names if not verify_table(spark, whole, name)]
    if failed:
        sys.exit(f"{len(failed)} of {len(names)} tables differ from their sources, or could not be compared: {', '.join(failed)}.")
    print(f"Compared {len(names)} tables, and each equals its source.")


if __name__ == "__main__":
    verify_tables()
