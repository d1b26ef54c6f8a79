"""Writes the tables of shop, one after another. Your own code goes in logic.py.

What is particular to a table is in job/tables and conf/tables.
Generated from hudigen.yaml: change the answers, not this file.
"""

from __future__ import annotations

import argparse
import atexit
import contextlib
import hashlib
import json
import os
import re
import runpy
import shutil
import sys
import tempfile
import threading
import time
import traceback
import uuid
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pyspark.errors import StreamingQueryException
from pyspark.sql import Column, DataFrame, SparkSession, Window
from pyspark.sql import functions as F
from pyspark.sql.streaming.readwriter import DataStreamWriter

# Each table, with its ingest.job.
TABLES = {
    "orders": "heavy",
    "order_notes": "",
    "audit_log": "",
}
SECTION = "WRITE"
NOTICES = ".hudigen-notices"
BITS_TYPE = "string"
METRICS_KEY = "hoodie.metrics.on"
METRICS_PREFIX = "hoodie.metrics."
FAILED_GAUGE = "hudigen.failed"
UNDECLARED_GAUGE = "hudigen.undeclaredColumns"
CHECKED_GAUGE = "hudigen.checkedTime"
NESTED: dict[str, str] = {}
UP_TO_PIPELINE = "../"
BUNDLE = "conf/hudi.properties"
REQUIRED = (
    "TABLE_PATH",
    "KAFKA_BOOTSTRAP_SERVERS",
    "CHECKPOINT_PATH",
    "HIVE_METASTORE_URIS",
    "PUSHGATEWAY_HOST",
)
DEFAULTS = {
    "SOURCE_NAME": "shop",
    "CATALOG_DATABASE": "shop",
    "PUSHGATEWAY_PORT": "9091",
    "PIPELINE_JOB": "",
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
# The options that take a value from the environment.
BOUND_OPTIONS = {
    "hoodie.datasource.hive_sync.database": "{CATALOG_DATABASE}",
    "hoodie.datasource.hive_sync.metastore.uris": "{HIVE_METASTORE_URIS}",
    "hoodie.metrics.pushgateway.host": "{PUSHGATEWAY_HOST}",
    "hoodie.metrics.pushgateway.port": "{PUSHGATEWAY_PORT}",
}
EVERY_SECONDS = 300
SCHEMA = ["`schema` string", "`payload` string"]
PARSE_MODE = "FAILFAST"
STOP_PREFIX = "Nothing was written: "
COMMENT_LIMIT = 255
CATALOG_OPTIONS = {"hoodie.datasource.hive_sync.table_properties": "table.owner=data-platform\ntable.tag.cost-centre=data"}
ORDER_COLUMN = "_event_order"
MARKER_COLUMN = "_change_operation_type"
MARKER_VALUE = "d"
IS_DELETE = "CAST(`_change_operation_type` AS STRING) <=> 'd'"
DELETED_FOLDER = ".hoodie/hudigen/deleted"
DELETED_SCHEMA = "hudigen_key string, hudigen_place string, hudigen_ordering array<string>, hudigen_alone boolean, hudigen_row string"
PARTITION_DIGEST = "string(NULL)"
ORDERING_TEXTS = "array(string(`_event_order`))"
MERGE_FILES = 50
SMALL_BYTES = 32000000
NOT_CONTENT = ["_hoodie_is_deleted", "_change_operation_type"]
PARALLELISM_KEY = "hoodie.upsert.shuffle.parallelism"
COMMIT_PREFIX_KEY = "hoodie.datasource.write.commitmeta.key.prefix"
COMMIT_PREFIX = "hoodie.hudigen."
PLACE_KEY = "hoodie.hudigen.place"
LEASE_PREFIX = ".hudigen-writer-"
RENEW_SECONDS = 5
LAPSE_SECONDS = 30
LEASE_TAKEN = "Another run is writing to TABLE_PATH, so this one wrote nothing. Let it end, or stop it, and start again."
LEASE_LOST = "This run stalled and lost its lease on TABLE_PATH, so it stops. Start it again if no other run has taken over."
# The columns of a log that say when and where the database made a change, and those that the job makes up.
LOG_PLACE = ["_event_origin_ts_ms", "_change_operation_type", "_event_lsn"]
MADE_UP: list[str] = []
CHECKPOINT_LOST = "Nothing was written: The table's checkpoint is not under CHECKPOINT_PATH, so its rows would be appended again. Put it back, or correct the path. If its source starts anew, remove the files .hudigen-checkpoint-* from the table's folder."
CHECKPOINT_AHEAD = "Nothing was written: The table is empty and its checkpoint is not, so the rows up to there would be missed. Correct TABLE_PATH, or remove this table's checkpoint."

# These differ between tables. Each is what most have, or else empty; a table's own value replaces it for that table's turn.
# The source's columns, and the SQL for those that come as JSON.
DECLARED: dict[str, str] = {}
TITLES_SENT: dict[str, str] = {}
# What fills the blanks of the shared queries, and any query that one table has alone.
OWN_SQL: dict[str, str] = {}
READ_OPTIONS: dict[str, str] = {"startingOffsets": "earliest", "failOnDataLoss": "true"}
PLACE_COLUMNS: list[str] = ["kafka_partition", "kafka_offset"]
CONNECTOR_RUN: str = ""
NOTICE_VALUE: str = "CASE WHEN get_json_object(string(key), '$.additional_data.connector_name') IS NULL THEN value WHEN get_json_object(string(key), '$.aggregate_type') = 'Initial Snapshot' AND get_json_object(string(key), '$.type') = 'TABLE_SCAN_COMPLETED' AND get_json_object(string(key), '$.additional_data.scanned_collection') = source_table AND get_json_object(string(key), '$.additional_data.total_rows_scanned') = '0' THEN binary(format_string('{\"schema\": {\"fields\": [{\"fields\": [], \"type\": [\"null\", {\"fields\": []}]}]}, \"payload\": {\"op\": \"r\", \"ts_ms\": %1$s, \"source\": {\"snapshot\": \"last\", \"ts_ms\": %1$s, \"lsn\": 0, \"file\": \"none\", \"pos\": 0, \"row\": 0}}}', get_json_object(string(key), '$.timestamp'))) END"
SELECT_SQL: str = ""
FINISH_SQL: str = "finish"
MARKS_SQL: str = ""
COMMENTS: dict[str, str] = {}
REMEMBERS_DELETES: bool = True
KEY_DIGEST: str = ""
SKIPS_REPLAYS: bool = False
GUARDS_CHECKPOINT: bool = False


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
    OF_TABLE.update(TOPIC_PREFIX=whole["SOURCE_NAME"], SOURCE_NAME=re.sub(r"[^A-Za-z0-9._-]", "_", f"{whole['SOURCE_NAME']}.{source}"))
    globals().update(own)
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
    if not (PIPELINE / BUNDLE).is_file():
        sys.exit(f"{uri or PIPELINE} has no {BUNDLE}; set PIPELINE_URI to a copy of what bin/submit.sh --stage wrote.")


def read_sql(name: str) -> str:
    # Tables share a file by filling in its blanks.
    query = OWN_SQL.get(name) or (PIPELINE / "job" / name).read_text(encoding="utf-8")
    return re.sub(r"\$\{(\w+)\}", lambda blank: OWN_SQL.get(blank[1], blank[0]), query)


def read_table_file(name: str) -> dict[str, Any]:
    return runpy.run_path(str(PIPELINE / f"job/tables/{name}.py"))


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
    options.update(parse_properties((PIPELINE / f"conf/tables/{settings['PIPELINE_TABLE']}.properties").read_text(encoding="utf-8")))
    options.update({key: value.format_map(settings) for key, value in BOUND_OPTIONS.items()})
    options.update(read_secrets(spark, settings))
    return options


# Gives a text that changes whenever a table's source does. It is empty until the source has had a row.
Look = Callable[[Settings], str]


@contextlib.contextmanager
def watch(spark: SparkSession, whole: Settings) -> Iterator[Look]:
    jvm: Any = spark._jvm
    kafka, options = jvm.org.apache.kafka, jvm.java.util.Properties()
    options.putAll({"bootstrap.servers": whole["KAFKA_BOOTSTRAP_SERVERS"], "isolation.level": "read_committed", "allow.auto.create.topics": "false"})
    options.putAll({key: value for key, value in read_secrets(spark, whole).items() if not key.startswith("hoodie.")})
    as_bytes = kafka.common.serialization.ByteArrayDeserializer()

    def ends(topic: str) -> str:
        partitions = [kafka.common.TopicPartition(topic, i) for i in range(len(consumer.partitionsFor(topic) or []))]
        return " ".join(sorted(consumer.endOffsets(partitions).toString()[1:-1].split(", ")))

    def look(settings: Settings) -> str:
        own = ends(settings["SOURCE_NAME"])
        if not notices:
            sys.exit(f"Kafka has no topic {whole['SOURCE_NAME']}{NOTICES}. Start the connector, or set SOURCE_NAME to its topic.prefix.")
        if NOTICE_VALUE:
            own = own and f"{own} {notices}"
        return own

    with contextlib.closing(kafka.clients.consumer.KafkaConsumer(options, as_bytes, as_bytes)) as consumer:
        notices = ends(whole["SOURCE_NAME"] + NOTICES)
        yield look


def read_note(spark: SparkSession, settings: Settings, name: str) -> str:
    files, path = locate(spark, f"{settings['CHECKPOINT_PATH']}/hudigen-{name}")
    if not files.exists(path):
        return ""
    with contextlib.closing(files.open(path)) as stream:
        return bytes(stream.readAllBytes()).decode()


def write_note(spark: SparkSession, settings: Settings, name: str, text: str) -> None:
    files, path = locate(spark, f"{settings['CHECKPOINT_PATH']}/hudigen-{name}")
    with contextlib.closing(files.create(path)) as stream:
        stream.write(text.encode())


def run(spark: SparkSession, settings: Settings) -> None:
    every_option = read_options(spark, settings)
    options = {key: value for key, value in every_option.items() if key.startswith("hoodie.")}
    options.update(CATALOG_OPTIONS)
    source_options = {key: value for key, value in every_option.items() if key not in options}
    if GUARDS_CHECKPOINT:
        guard_checkpoint(spark, settings)
    ingest(spark, settings, options, source_options)


def main() -> None:
    settings = read_settings()
    spark = start_spark()
    fetch_pipeline(spark, settings)
    with sole_writer(spark._jvm, *locate(spark, settings["TABLE_PATH"])):
        run(spark, settings)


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
    known = table.exists(used.getParent()) and any(s.getPath().getName().startswith(".hudigen-checkpoint-") for s in table.listStatus(used.getParent()))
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
    def write_batch(batch: DataFrame, number: int) -> None:
        # After a crash Spark offers its last batch again, which may be in the table already.
        query = str(spark.sparkContext.getLocalProperty("sql.streaming.queryId"))
        if SKIPS_REPLAYS:
            if read_place(spark, settings, query) == str(number):
                return
        else:
            written, _, marks = (read_place(spark, settings, query) or " []").partition(" ")
            if written == str(number):
                return
        cached, batch = batch, gathered(batch)
        with shuffles_into(batch.sparkSession, 1):
            if not follow_columns(batch, settings):
                return
        if MARKS_SQL:
            batch.sparkSession.range(1, numPartitions=1).select(F.lit(marks).alias("marks")).createOrReplaceTempView("earlier")
            with shuffles_into(batch.sparkSession, 1):
                seen = select(read_sql(MARKS_SQL), batch).collect()[0]
            rows = prepare(batch, settings)
            swept = int(read_place(spark, settings, "swept") or 0)  # when the table's last full snapshot began
            rows = rows.where(f"({ORDER_COLUMN} < {swept}) IS NOT TRUE")  # a new checkpoint reads older changes again
            if (seen.cut or 0) > swept and has_passed(batch.sparkSession, settings, source_options, number, seen.cut):
                rows, swept = with_vanished(rows, settings, seen.cut), seen.cut
            with computed(rows, options) as (rows, sized):  # a message that is refused stops the job before the table is touched
                write(rows, settings, with_place(sized, query, f"{number} {seen.marks}", swept=str(swept)))
            cached.unpersist()
        else:
            rows, ahead = without_resent(prepare(batch, settings), settings, read_place(spark, settings, f"{query} runs") or "")
            write(rows, settings, with_place(options, query, str(number), **{f"{query} runs": ahead}))

    stream = read_source(spark, settings, source_options).writeStream.foreachBatch(write_batch)
    try:
        follow(spark, settings, stream)
    except StreamingQueryException as error:
        refusal = re.search(f"Runtime(?:Exception|Error): ({STOP_PREFIX}.*)", str(error))
        if refusal:
            sys.exit(refusal[1])
        raise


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


# A task reads this many in a few seconds.
MESSAGES_A_TASK = 5000


def gathered(messages: DataFrame) -> DataFrame:
    """Reads the messages once, for all that follows. A few become one partition, which needs no shuffle."""
    return messages.coalesce(messages.persist().count() // MESSAGES_A_TASK + 1)


@contextlib.contextmanager
def shuffles_into(spark: SparkSession, partitions: int) -> Iterator[None]:
    key = "spark.sql.shuffle.partitions"
    usual = str(spark.conf.get(key))
    spark.conf.set(key, str(partitions))
    try:
        yield
    finally:
        spark.conf.set(key, usual)


@contextlib.contextmanager
def computed(rows: DataFrame, options: Settings) -> Iterator[tuple[DataFrame, Settings]]:
    """Computes every row, and gives them without their query, which Spark would go through again at each further step."""
    spark: Any = rows.sparkSession
    parts = rows._jdf.queryExecution().toRdd()  # unlike a local checkpoint, this outlives an executor
    rows = DataFrame(spark._jsparkSession.internalCreateDataFrame(parts, rows._jdf.schema(), False), spark)
    rows.persist().count()
    tasks = max(parts.getNumPartitions(), spark.sparkContext.defaultParallelism)  # a few keys may be sought in many files
    with shuffles_into(spark, tasks):
        yield rows, {PARALLELISM_KEY: str(tasks), **options}
    rows.unpersist()


# The types that hudigen's --schema would declare, by Debezium's name for a kind of value or else by its plain type.
TYPES = {
    "Date": "date", "MicroTimestamp": "timestamp_ntz", "ZonedTimestamp": "timestamp", "MicroTime": "string", "Bits": BITS_TYPE, "Decimal": "decimal(20,0)",
    "int16": "smallint", "int32": "int", "int": "int", "int64": "bigint", "long": "bigint", "float": "float", "double": "double", "boolean": "boolean", "bytes": "binary",
}  # fmt: skip


def read_field(field: Any) -> dict[str, Any]:
    """Gives a column's schema as Kafka Connect's JSON has it."""
    return dict(field)


def type_of(field: dict[str, Any]) -> str:
    theirs, length, scale = (field.get("parameters", {}).get(f"__debezium.source.column.{fact}", "") for fact in ("type", "length", "scale"))
    if field["type"] == "array":
        return f"array<{type_of({**read_field(field['items']), 'parameters': field.get('parameters', {})}).removesuffix('_ntz')}>"
    if re.match("_?(NUMERIC|DECIMAL)", theirs):
        if int(length or 0) in (0, 131089):  # of no fixed precision
            return "decimal(38,18)"
        return f"decimal({length},{scale or 0})" if 0 <= int(scale or 0) <= int(length) <= 38 else "string"
    if theirs.startswith("BOOL") or theirs.startswith("TINYINT") and length == "1":
        return "boolean"
    return TYPES.get(field.get("name", "").rpartition(".")[2]) or TYPES.get(field["type"], "string")


def read_fields(schema: str) -> dict[str, Any]:
    try:
        return {field["field"]: field for field in json.loads(schema)["fields"][0]["fields"]}
    except (TypeError, LookupError, ValueError):  # the query refuses what is not a change
        return {}


def find_undeclared(spark: SparkSession, settings: Settings) -> set[str]:
    """Gives the columns that the job has taken in, and that hudigen.yaml still lacks."""
    declared = {TITLES_SENT.get(name, name).lower() for name in DECLARED}
    return {title for title in read_note(spark, settings, "added").split() if title.lower() not in declared}


def find_columns(spark: SparkSession, settings: Settings, schemas: list[dict[str, Any]]) -> dict[str, str]:
    """Gives the columns to read from messages of these schemas, the newest last. At any other difference the query stops, and says what to do."""
    columns, titles = dict(DECLARED), {name: TITLES_SENT.get(name, name).lower() for name in DECLARED}
    sent = {title.lower() for fields in schemas for title in fields}
    if sent and not sent.issuperset(titles.values()):
        # A column may be declared before its first change comes. One that the table has was dropped or renamed.
        files, properties = locate(spark, settings["TABLE_PATH"] + "/.hoodie/hoodie.properties")
        stored = spark.read.format("hudi").load(settings["TABLE_PATH"]).columns if files.exists(properties) else []
        columns = {name: kind for name, kind in columns.items() if titles[name] in sent or name in stored}
    newest: dict[str, Any] = next(filter(None, reversed(schemas)), {})
    taken = find_undeclared(spark, settings)
    renamed = not newest.keys() >= taken  # or so it may be, if there is a new one too
    for title, field in newest.items():
        null_so_far = field.get("optional") and "default" not in field and not renamed
        if title in taken or null_so_far and title.lower() not in titles.values() and re.fullmatch("[A-Za-z][A-Za-z0-9_]*", title):
            columns[title] = type_of(field)
    if added := columns.keys() - DECLARED.keys() - taken:
        print(f"Table {settings['PIPELINE_TABLE']} gains {', '.join(sorted(added))}. Declare that, by hudigen regen --schema.", file=sys.stderr, flush=True)
        write_note(spark, settings, "added", " ".join(sorted(taken | added)))
    elif renamed and newest and {*map(str.lower, newest)} <= {*titles.values(), *map(str.lower, taken)}:  # it was dropped, or its new name is declared
        write_note(spark, settings, "added", " ".join(sorted(taken & newest.keys())))
    return columns


def follow_columns(messages: DataFrame, settings: Settings) -> bool:
    """Fills in the query's blanks for these messages, and says whether there are any."""
    last_sent = messages.groupBy("schema").agg(F.expr("coalesce(max(bigint(get_json_object(payload, '$.ts_us'))), 0)")).collect()
    columns = find_columns(messages.sparkSession, settings, [read_fields(row[0]) for row in sorted(last_sent, key=lambda row: row[1])])
    declared, typed, unfit = [], [], {}
    for name, kind in columns.items():
        texts, element = f"plain['{name.lower()}']", re.sub("^array<(.*)>$", r"\1", kind)
        if name in NESTED:
            kind, element, value = "nested", "nested", NESTED[name]
        elif element == "binary":
            value = f"unbase64({texts}[0])" if kind == element else f"transform({texts}, v -> unbase64(v))"
        else:
            value = f"try_cast({texts}{'[0]' * (kind == element)} AS {kind})"
        declared.append(f"'{name.lower()}', '{element}{'[]' * (kind != element)}'")
        typed.append(f"{value} AS `{name}`")
        if element not in ("nested", "string", "binary"):
            unfit[element] = f"try_cast(v AS {element}) IS NULL"
        if element.startswith("decimal"):  # which would be rounded
            unfit[element] += " OR v RLIKE '[.][0-9]{" + element[:-1].partition(",")[2] + "}0*[1-9]'"
    cases = " ".join(f"WHEN c.type = '{element}' THEN {test}" for element, test in unfit.items())
    OWN_SQL.update(declared=", ".join(declared), typed=", ".join(typed), unfit=f"CASE {cases} ELSE false END" if cases else "false")
    return bool(last_sent)


def select(query: str, rows: DataFrame) -> DataFrame:
    rows.createOrReplaceTempView("incoming")
    return rows.sparkSession.sql(query)


def with_comments(rows: DataFrame) -> DataFrame:
    """The sync copies each column's comment to the catalog, and fails on a long one."""
    columns = []
    for field in rows.schema:
        comment = COMMENTS.get(field.name.lower()) or field.metadata.get("comment", "")[:COMMENT_LIMIT]
        metadata = {**field.metadata, "comment": comment} if comment else None
        columns.append(rows[field.name].alias(field.name, metadata=metadata))
    return rows.select(columns)


def prepare(rows: DataFrame, settings: Settings) -> DataFrame:
    """Turns the source's rows into the table's."""
    rows = select(read_sql(SELECT_SQL), rows)
    import logic  # not at the top: fetch_pipeline may have to bring it first

    rows = logic.transform(rows, settings)
    if FINISH_SQL:
        rows = select(read_sql(FINISH_SQL), rows)
    if COMMENTS:
        rows = with_comments(rows)
    return rows


def read_unread(spark: SparkSession, settings: Settings, source_options: Settings, number: int) -> DataFrame | None:
    """Gives the messages after this batch, if there are any."""
    files, path = locate(spark, f"{settings['CHECKPOINT_PATH']}/offsets/{number}")
    with contextlib.closing(files.open(path)) as stream:
        offsets = bytes(stream.readAllBytes()).decode().splitlines()[-1]
    unread = read_topic(spark.read.options(**READ_OPTIONS).option("startingOffsets", offsets), settings, source_options)
    if unread.isEmpty():
        return None
    return unread


def has_passed(spark: SparkSession, settings: Settings, source_options: Settings, number: int, cut: int) -> bool:
    """Says whether this batch takes every partition past the snapshot, and past all that came before it."""
    unread = read_unread(spark, settings, source_options, number)
    return unread is None or bool(select(read_sql(MARKS_SQL), unread).collect()[0].oldest >= cut)


def with_vanished(rows: DataFrame, settings: Settings, cut: int) -> DataFrame:
    """Deletes each row that was last sent before a full snapshot began. The database no longer has it."""
    vanished, marker = F.col(ORDER_COLUMN).between(1, cut - 1), F.col(MARKER_COLUMN)  # a row of --load has 0
    files, path = locate(rows.sparkSession, settings["TABLE_PATH"] + "/.hoodie/hoodie.properties")
    if files.exists(path):
        stored = rows.sparkSession.read.format("hudi").load(settings["TABLE_PATH"])
        if ORDER_COLUMN in stored.columns:
            stored = stored.where(vanished & (marker != MARKER_VALUE)).drop(*(name for name in stored.columns if name.startswith("_hoodie_")))
            rows = rows.unionByName(stored, allowMissingColumns=True)
    return rows.withColumn(MARKER_COLUMN, F.when(vanished, MARKER_VALUE).otherwise(marker))


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    return read_topic(spark.readStream.options(**READ_OPTIONS), settings, source_options)


def read_topic(reader: Any, settings: Settings, source_options: Settings) -> DataFrame:
    reader = reader.format("kafka").option("subscribe", settings["SOURCE_NAME"])
    reader = reader.option("kafka.bootstrap.servers", settings["KAFKA_BOOTSTRAP_SERVERS"])
    reader = reader.option("kafka.isolation.level", "read_committed")  # by default, aborted messages are read too
    reader = reader.options(**{key if key == "failOnDataLoss" else f"kafka.{key}": value for key, value in source_options.items()})
    if NOTICE_VALUE:
        reader = reader.option("subscribe", f"{settings['SOURCE_NAME']},{settings['TOPIC_PREFIX']}{NOTICES}")
    messages: DataFrame = reader.load()
    if NOTICE_VALUE:
        # The notifications have a topic of their own, whose partitions must not pass for the table's.
        apart = F.when(messages.topic == settings["SOURCE_NAME"], messages.partition).otherwise(-1 - messages.partition)
        messages = messages.withColumns({"partition": apart, "source_table": F.lit(settings["SOURCE_TABLE"])})
        # The connector's notification of an empty snapshot stands for that snapshot's last row. Its others are dropped.
        messages = messages.withColumn("value", F.expr(NOTICE_VALUE))
    messages = messages.where("value IS NOT NULL")  # a tombstone holds no row
    if CONNECTOR_RUN:
        messages = messages.selectExpr("value", f"{CONNECTOR_RUN} AS _connector_run")
    else:
        messages = messages.selectExpr("value", "partition AS kafka_partition", "offset AS kafka_offset")
    return messages.select(parse("value", settings).alias("row"), *PLACE_COLUMNS).select("row.*", *PLACE_COLUMNS)


def parse(value: str, settings: Settings) -> Column:
    """Gives the row that a column of bytes holds."""
    return F.from_json(F.col(value).cast("string"), ", ".join(SCHEMA), {"mode": PARSE_MODE})


def commit(rows: DataFrame, settings: Settings, options: Settings) -> None:
    """Makes one commit. Save mode append also creates the table; overwrite would delete it."""
    if not rows.isEmpty():
        rows.write.format("hudi").options(**options).mode("append").save(settings["TABLE_PATH"])


def write(rows: DataFrame, settings: Settings, options: Settings) -> None:
    if REMEMBERS_DELETES:
        keep_deleted(rows, settings, lambda kept: commit(kept, settings, options))
    else:
        commit(rows, settings, options)


def keep_deleted(rows: DataFrame, settings: Settings, write_rows: Callable[[DataFrame], None]) -> None:
    """Writes the rows, and lists the keys that they delete. Hudi forgets those, so an older version would bring one back."""
    spark, folder = rows.sparkSession, f"{settings['TABLE_PATH']}/{DELETED_FOLDER}"
    files, properties = locate(spark, settings["TABLE_PATH"] + "/.hoodie/hoodie.properties")
    key, place, marked = F.expr(KEY_DIGEST), F.expr(PARTITION_DIGEST), F.expr(IS_DELETE)
    content = F.sha2(F.to_json(F.struct(*sorted(rows.drop(*NOT_CONTENT).columns))), 256)
    reader = spark.read.schema(DELETED_SCHEMA).option("recursiveFileLookup", "true")

    def add(deletes: DataFrame) -> None:
        deletes.repartition(1).write.parquet(f"{folder}/{uuid.uuid4()}")

    parts = files.globStatus(locate(spark, folder + "/*/part-*")[1]) or []
    small = [part.getPath() for part in parts if part.getLen() < SMALL_BYTES]
    if len(small) >= MERGE_FILES:
        add(reader.parquet(*(path.toString() for path in small)).distinct())
        for path in small:
            files.delete(path.getParent(), True)

    kept = rows.persist()
    # A delete that is not alone came with a version of the same ordering value, as half of an update may.
    versions = rows.groupBy(key.alias("hudigen_key"), place.alias("hudigen_place"), F.expr(ORDERING_TEXTS).alias("hudigen_ordering"))
    deletes = versions.agg(F.min(marked).alias("hudigen_alone"), F.max(F.when(marked, content)).alias("hudigen_row")).where("hudigen_row IS NOT NULL")
    if rows.where(marked).isEmpty():
        write_rows(kept)
    elif files.exists(properties):
        add(deletes)
        write_rows(kept)
    else:  # Hudi would take the list's folder for a table that exists
        write_rows(kept)
        add(deletes)
    rows.unpersist()


def numbered(rows: DataFrame, names: list[str]) -> DataFrame:
    """Gives each change a digest, and numbers those that are alike: one statement may add the same row twice."""
    digest = F.sha2(F.to_json(F.struct(*names)), 256)
    return rows.withColumn("_change", F.struct(digest.alias("digest"), F.row_number().over(Window.partitionBy(digest).orderBy(F.lit(0))).alias("n")))


def without_resent(rows: DataFrame, settings: Settings, ahead: str) -> tuple[DataFrame, str]:
    """Gives the rows that the table lacks, and the connector's runs that have sent something new, as ahead has them so far.

    Each run starts by replaying the log. Once it is past that, the table need not be read.
    """
    if not {*LOG_PLACE, "_connector_run"} <= set(rows.columns):  # a transform has dropped what tells a change from its like
        return rows.drop("_connector_run"), ""
    run, past = F.col("_connector_run"), ahead.split()
    starts = {row[0]: row[1] for row in rows.persist().groupBy(run).agg(F.min(LOG_PLACE[0])).collect()}
    kept = rows.where(run.isin(past))
    names = sorted(set(rows.columns).difference(MADE_UP, ["_connector_run"]))
    files, properties = locate(rows.sparkSession, settings["TABLE_PATH"] + "/.hoodie/hoodie.properties")
    for name in sorted(starts.keys() - past):
        known = kept
        if files.exists(properties):
            stored = rows.sparkSession.read.format("hudi").load(settings["TABLE_PATH"])
            known = known.unionByName(stored.where(F.col(LOG_PLACE[0]) >= starts[name]), allowMissingColumns=True)
        new = numbered(rows.where(run == name), names).join(numbered(known, names).select("_change"), "_change", "anti").drop("_change").localCheckpoint()
        if not new.isEmpty():
            kept, past = kept.unionByName(new), [*past, name]
    return kept.drop(run), " ".join(name for name in past if name in starts)


def follow(spark: SparkSession, settings: Settings, stream: DataStreamWriter) -> None:
    stream = stream.option("checkpointLocation", settings["CHECKPOINT_PATH"]).trigger(availableNow=True)  # all that has piled up, as one commit
    stream.start().awaitTermination()


LONGEST_PAUSE_SECONDS = 900


def catch_up(spark: SparkSession, settings: Settings, look: Look) -> None:
    """Writes a table if its source has changed since its last turn."""
    now = look(settings)
    if now == read_note(spark, settings, "seen"):
        return
    if not now:
        sys.exit("Its topic is gone, with whatever was not read yet. Rebuild the table, or take it out of hudigen.yaml.")
    print(f"Table {settings['PIPELINE_TABLE']}: reading what is new.", flush=True)
    try:
        main()
    finally:
        spark.catalog.clearCache()
        spark.streams.resetTerminated()
    write_note(spark, settings, "seen", now)


def report(spark: SparkSession, settings: Settings, failed: bool) -> None:
    """Says how a table's turn went, by way of Hudi's own metrics."""
    options = {key: value for key, value in read_options(spark, settings).items() if key.startswith(METRICS_PREFIX)}
    if options.get(METRICS_KEY) == "true":
        jvm: Any = spark._jvm
        hudi, properties, name = jvm.org.apache.hudi, jvm.java.util.Properties(), settings["PIPELINE_TABLE"]
        properties.putAll(options)
        config = hudi.config.HoodieWriteConfig.newBuilder().withProperties(properties).forTable(name).withPath(settings["TABLE_PATH"]).build(False)
        storage = hudi.storage.hadoop.HoodieHadoopStorage(settings["TABLE_PATH"], spark._jsc.hadoopConfiguration())
        metrics = hudi.metrics.Metrics.getInstance(config.getMetricsConfig(), storage)
        metrics.registerGauge(f"{name}.{FAILED_GAUGE}", int(failed))
        metrics.registerGauge(f"{name}.{CHECKED_GAUGE}", int(time.time() * 1000))
        metrics.registerGauge(f"{name}.{UNDECLARED_GAUGE}", len(find_undeclared(spark, settings)))
        hudi.metrics.Metrics.shutdownAllMetrics()  # which sends them


def take_turn(spark: SparkSession, whole: Settings, name: str, look: Look) -> bool:
    with turn_of(name, whole) as settings:
        done = succeeds(spark, name, lambda: catch_up(spark, settings, look))
        done &= succeeds(spark, name, lambda: report(spark, settings, not done))
        return done


def write_round(spark: SparkSession, whole: Settings, names: list[str]) -> list[str]:
    """Gives the tables that failed. They take turns, since each of Hudi's writes ends by closing the metrics of all tables."""
    with watch(spark, whole) as look:
        return [name for name in names if not take_turn(spark, whole, name, look)]


def stay_up(spark: SparkSession, whole: Settings, names: list[str]) -> None:
    """Starts a round every EVERY_SECONDS. A table that fails waits twice as long each time."""
    failing: dict[str, tuple[float, float]] = {}  # since when, and the next try
    while True:
        began = time.monotonic()
        due = [name for name in names if failing.get(name, (began, began))[1] <= began]
        failed = write_round(spark, whole, due)
        for name in due:
            since = failing.pop(name, (began, began))[0]
            if name in failed:
                failing[name] = since, began + min(began - since, LONGEST_PAUSE_SECONDS)
                print(f"Table {name} keeps its place, and is tried again later.", file=sys.stderr, flush=True)
        time.sleep(max(0, began + EVERY_SECONDS - time.monotonic()))


def write_tables() -> None:
    spark, whole = open_pipeline()
    names = [whole["PIPELINE_TABLE"]] if whole["PIPELINE_TABLE"] else [name for name, job in TABLES.items() if job == whole["PIPELINE_JOB"]]
    if whole["PIPELINE_JOB"] not in ("", *TABLES.values()):
        sys.exit(f"No table has {whole['PIPELINE_JOB']} as its ingest.job.")
    if "--once" not in sys.argv:
        stay_up(spark, whole, names)
    failed = write_round(spark, whole, names)
    if failed:
        sys.exit(f"{len(failed)} of {len(names)} tables failed, and keep their places in the source: {', '.join(failed)}. The others are up to date.")


if __name__ == "__main__":
    write_tables()
