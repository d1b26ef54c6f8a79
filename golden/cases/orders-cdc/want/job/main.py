"""Writes sales.orders.

Generated from hudigen.yaml: change the answers, not this file. Your own code goes in logic.py.
"""

from __future__ import annotations

import argparse
import atexit
import base64
import contextlib
import json
import os
import re
import shutil
import sys
import tempfile
import threading
import time
import urllib.request
import uuid
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pyspark.errors import StreamingQueryException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.avro.functions import from_avro
from pyspark.sql.streaming.readwriter import DataStreamWriter

UP_TO_PIPELINE = "../"
BUNDLE = "conf/hudi.properties"
REQUIRED = (
    "TABLE_PATH",
    "KAFKA_BOOTSTRAP_SERVERS",
    "SCHEMA_REGISTRY_URL",
    "CHECKPOINT_PATH",
    "HIVE_METASTORE_URIS",
    "PUSHGATEWAY_HOST",
)
DEFAULTS = {
    "SOURCE_NAME": "shop.public.orders",
    "BATCH_CAP": "5000000",
    "CATALOG_DATABASE": "sales",
    "PUSHGATEWAY_PORT": "9091",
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
    "hoodie.metrics.pushgateway.host": "{PUSHGATEWAY_HOST}",
    "hoodie.metrics.pushgateway.port": "{PUSHGATEWAY_PORT}",
}
EVERY_SECONDS = 300
READ_OPTIONS: dict[str, str] = {"startingOffsets": "earliest", "failOnDataLoss": "true"}
PLACE_COLUMNS: list[str] = ["kafka_partition", "kafka_offset"]
NOTICE_VALUE = "CASE WHEN get_json_object(string(key), '$.additional_data.connector_name') IS NULL THEN value WHEN get_json_object(string(key), '$.aggregate_type') = 'Initial Snapshot' AND get_json_object(string(key), '$.type') = 'TABLE_SCAN_COMPLETED' AND lower(get_json_object(string(key), '$.additional_data.scanned_collection')) = 'public.orders' AND get_json_object(string(key), '$.additional_data.total_rows_scanned') = '0' THEN X'00FFFFFFFF' || binary(format_string('{\"op\": \"r\", \"ts_ms\": %1$s, \"source\": {\"snapshot\": \"last\", \"ts_ms\": %1$s, \"lsn\": 0, \"file\": \"none\", \"pos\": 0, \"row\": 0}}', get_json_object(string(key), '$.timestamp'))) END"
NOTICE_ID = 4294967295
NOTICE_SCHEMA = "{\"fields\": [{\"fields\": [], \"type\": [\"null\", {\"fields\": []}]}]}"
SELECT_SQL = "select.sql"
FINISH_SQL = "finish.sql"
MARKS_SQL = "marks.sql"
STOP_PREFIX = "Nothing was written: "
CATALOG_OPTIONS = {"hoodie.datasource.hive_sync.table_properties": "comment=One row for each order, kept current from the shop's database.\ntable.owner=data-platform"}
ORDER_COLUMN = "_event_order"
MARKER_COLUMN = "_change_operation_type"
MARKER_VALUE = "d"
IS_DELETE = "CAST(`_change_operation_type` AS STRING) <=> 'd'"
DELETED_FOLDER = ".hoodie/hudigen/deleted"
DELETED_SCHEMA = "hudigen_key string, hudigen_place string, hudigen_ordering array<string>, hudigen_alone boolean, hudigen_row string"
KEY_DIGEST = "sha2(concat_ws(',', hex(string(`order_id`))), 256)"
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


def ingest(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    def write_batch(batch: DataFrame, number: int) -> None:
        # After a crash Spark offers its last batch again, which may be in the table already.
        query = str(spark.sparkContext.getLocalProperty("sql.streaming.queryId"))
        written, _, marks = (read_place(spark, settings, query) or " []").partition(" ")
        if written == str(number):
            return
        if batch.isEmpty():
            return
        batch = read_batch(batch, settings, source_options)
        cached, batch = batch, gathered(batch)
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


def fetch_schema(schema_id: int, settings: Settings, source_options: Settings) -> str:
    request = urllib.request.Request(f"{settings['SCHEMA_REGISTRY_URL']}/schemas/ids/{schema_id}")
    if "basic.auth.user.info" in source_options:
        credentials = base64.b64encode(source_options["basic.auth.user.info"].encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {credentials}")
    with urllib.request.urlopen(request, timeout=60) as response:
        return str(json.load(response)["schema"])


def read_batch(messages: DataFrame, /, settings: Settings, source_options: Settings) -> DataFrame:
    """Decodes each message by the schema that its five-byte header names."""
    header = F.expr("CAST(conv(hex(substring(value, 1, 5)), 16, 10) AS BIGINT)")
    parts = []
    for (schema_id,) in sorted(messages.select(header).distinct().collect(), reverse=True):
        if schema_id is None or schema_id >> 32:
            raise ValueError("A message lacks the registry's header; is source.format right?")
        if schema_id == NOTICE_ID:  # an empty snapshot, from read_topic
            payload = F.expr("string(substring(value, 6))")
            parts.append(messages.where(header == schema_id).select(F.lit(NOTICE_SCHEMA).alias("schema"), payload.alias("payload"), *PLACE_COLUMNS))
            continue
        schema = fetch_schema(schema_id, settings, source_options)
        # Without logical types, each value is as Connect's JSON would have it, and job/select.sql reads both alike.
        row = from_avro(F.expr("substring(value, 6)"), schema.replace('"logicalType"', '"logical"'))
        payload = F.to_json(row, {"ignoreNullFields": "false"})
        parts.append(messages.where(header == schema_id).select(F.lit(schema).alias("schema"), payload.alias("payload"), *PLACE_COLUMNS))
    rows = parts[0]
    for part in parts[1:]:
        rows = rows.unionByName(part, allowMissingColumns=True)
    return rows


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


def select(query: str, rows: DataFrame) -> DataFrame:
    rows.createOrReplaceTempView("incoming")
    return rows.sparkSession.sql(query)


def prepare(rows: DataFrame, settings: Settings) -> DataFrame:
    """Turns the source's rows into the table's."""
    rows = select(read_sql(SELECT_SQL), rows)
    import logic  # not at the top: fetch_pipeline may have to bring it first

    rows = logic.transform(rows, settings)
    rows = select(read_sql(FINISH_SQL), rows)
    return rows


def read_unread(spark: SparkSession, settings: Settings, source_options: Settings, number: int) -> DataFrame | None:
    """Gives the messages after this batch, if there are any."""
    files, path = locate(spark, f"{settings['CHECKPOINT_PATH']}/offsets/{number}")
    with contextlib.closing(files.open(path)) as stream:
        offsets = bytes(stream.readAllBytes()).decode().splitlines()[-1]
    unread = read_topic(spark.read.options(**READ_OPTIONS).option("startingOffsets", offsets), settings, source_options)
    if unread.isEmpty():
        return None
    unread = read_batch(unread, settings, source_options)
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
    return read_topic(spark.readStream.options(**READ_OPTIONS, maxOffsetsPerTrigger=settings["BATCH_CAP"]), settings, source_options)


def read_topic(reader: Any, settings: Settings, source_options: Settings) -> DataFrame:
    reader = reader.format("kafka").option("subscribe", settings["SOURCE_NAME"])
    reader = reader.option("kafka.bootstrap.servers", settings["KAFKA_BOOTSTRAP_SERVERS"])
    reader = reader.option("kafka.isolation.level", "read_committed")  # by default, aborted messages are read too
    reader = reader.options(**{key if key == "failOnDataLoss" else f"kafka.{key}": value for key, value in source_options.items()})
    messages: DataFrame = reader.load()
    # The connector's notification of an empty snapshot stands for that snapshot's last row. Its others are dropped.
    messages = messages.withColumn("value", F.expr(NOTICE_VALUE))
    messages = messages.where("value IS NOT NULL")  # a tombstone holds no row
    messages = messages.selectExpr("value", "partition AS kafka_partition", "offset AS kafka_offset")
    return messages


def commit(rows: DataFrame, settings: Settings, options: Settings) -> None:
    """Makes one commit. Save mode append also creates the table; overwrite would delete it."""
    if not rows.isEmpty():
        rows.write.format("hudi").options(**options).mode("append").save(settings["TABLE_PATH"])


def write(rows: DataFrame, settings: Settings, options: Settings) -> None:
    keep_deleted(rows, settings, lambda kept: commit(kept, settings, options))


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


def follow(spark: SparkSession, settings: Settings, stream: DataStreamWriter) -> None:
    stream = stream.option("checkpointLocation", settings["CHECKPOINT_PATH"]).trigger(availableNow=True)  # all that has piled up, as one commit
    if "--once" not in sys.argv:
        stream = stream.trigger(processingTime=f"{EVERY_SECONDS} seconds")
    stream.start().awaitTermination()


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
