"""Writes default.sifted_readings.

Generated from hudigen.yaml: change the answers, not this file. Your own code goes in logic.py.
"""

from __future__ import annotations

import argparse
import atexit
import base64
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
import urllib.error
import urllib.request
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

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
    "SET_ASIDE_PATH",
    "PUSHGATEWAY_HOST",
)
DEFAULTS = {
    "SOURCE_NAME": "readings",
    "BATCH_CAP": "140000000",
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
    "hoodie.metrics.pushgateway.host": "{PUSHGATEWAY_HOST}",
    "hoodie.metrics.pushgateway.port": "{PUSHGATEWAY_PORT}",
}
EVERY_SECONDS = 300
READ_OPTIONS: dict[str, str] = {"startingOffsets": "earliest", "failOnDataLoss": "true", "includeHeaders": "true"}
WHOLE_MESSAGE = "struct(topic, partition, offset, unix_millis(timestamp) AS timestamp, key, value, headers) AS message"
SCHEMA_ID = "IF(hex(substring(message.value, 1, 5)) RLIKE '^00.{8}$', bigint(conv(hex(substring(message.value, 1, 5)), 16, 10)), NULL)"
NO_ROW = "CAST(NULL AS struct<>)"
REASON = "CASE WHEN row IS NULL THEN 'It names no schema that the registry has' WHEN row IS NULL OR to_json(row) = '{}' THEN 'It does not fit its schema, or holds no value' END"
# The same messages get the same folder, so a batch that comes again adds none.
FOLDER_NAME = "concat(min(timestamp), '-', hex(bit_xor(xxhash64(topic, partition, offset, value))))"
KEPT_SCHEMA = "topic string, partition int, offset bigint, timestamp bigint, key binary, value binary, headers array<struct<key: string, value: binary>>"
IS_WHOLE = "assert_true(value IS NOT NULL AND offset IS NOT NULL, 'Nothing was written: SET_ASIDE_PATH/replay holds a line that is not a message as the job sets it aside.') IS NULL"
GAUGE = "sifted_readings.hudigen.setAside"
METRICS_KEY = "hoodie.metrics.on"
COMMIT_PREFIX_KEY = "hoodie.datasource.write.commitmeta.key.prefix"
COMMIT_PREFIX = "hoodie.hudigen."
CHECKPOINT_LOST = "Nothing was written: The table's checkpoint is not at CHECKPOINT_PATH, so its rows would be appended again. Put it back, or correct the path. If the source is a new one, use a new CHECKPOINT_PATH and remove the files .hudigen-checkpoint-* from the table's folder."
CHECKPOINT_AHEAD = "Nothing was written: The table is empty and its checkpoint is not, so the rows up to there would be missed. Correct TABLE_PATH, or remove this table's checkpoint."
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
        if read_place(spark, settings, query) == str(number):
            return
        if batch.isEmpty():
            return
        batch = read_batch(batch, settings, source_options)
        report_set_aside(spark, settings, options)
        if batch.isEmpty():
            return
        write(prepare(batch, settings), settings, with_place(options, query, str(number)))

    replay(spark, settings, options, source_options)
    report_set_aside(spark, settings, options)
    stream = read_source(spark, settings, source_options).writeStream.foreachBatch(write_batch)
    follow(spark, settings, stream)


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


def read_batch(messages: DataFrame, /, settings: Settings, source_options: Settings) -> DataFrame:
    """Gives the good messages' rows, once the bad ones are kept under SET_ASIDE_PATH/waiting."""
    decoded = decode(messages, settings, source_options)
    judged = decoded.withColumn("reason", F.expr(REASON))
    bad = judged.where("reason IS NOT NULL").select("reason", "message.*")
    count, name = bad.selectExpr("count(*)", FOLDER_NAME).collect()[0]
    if count:
        folder = f"{settings['SET_ASIDE_PATH']}/waiting/{name}"
        bad.repartition(1).write.mode("overwrite").json(folder)
        print(f"Set aside {count} of this batch's messages in {folder}", file=sys.stderr, flush=True)
    return judged.where("reason IS NULL").select("row.*")


def replay(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    """Writes the messages that were moved to SET_ASIDE_PATH/replay. Those that are still bad go back to waiting."""
    files, folder = locate(spark, settings["SET_ASIDE_PATH"] + "/replay")
    reader = spark.read.schema(KEPT_SCHEMA)
    for entry in files.listStatus(folder) if files.exists(folder) else []:
        path = entry.getPath()
        kept = reader.options(mode="FAILFAST", recursiveFileLookup="true").json(path.toString()).distinct()
        messages = kept.where(IS_WHOLE).selectExpr("struct(*) AS message")
        rows = read_batch(messages, settings, source_options)
        count = rows.count()
        name = f"{kept.selectExpr(FOLDER_NAME).collect()[0][0]}-{count}"
        if count and read_place(spark, settings, "replay") != name:  # a crash may have come after the commit
            write(prepare(rows, settings), settings, with_place(options, "replay", name))
        done = locate(spark, f"{settings['SET_ASIDE_PATH']}/replayed/{name}")[1]
        files.delete(done, True)
        files.mkdirs(done)
        files.rename(path, done)


def report_set_aside(spark: SparkSession, settings: Settings, options: Settings) -> None:
    """Counts the messages that wait."""
    files, folder = locate(spark, settings["SET_ASIDE_PATH"] + "/waiting")
    count = spark.read.option("recursiveFileLookup", "true").text(folder.toString()).count() if files.exists(folder) else 0
    if count:
        print(f"Messages that wait in {folder.toString()}: {count}", file=sys.stderr, flush=True)
    if options.get(METRICS_KEY) == "true":  # the count goes the way of Hudi's own metrics
        jvm: Any = spark._jvm
        hudi, properties = jvm.org.apache.hudi, jvm.java.util.Properties()
        properties.putAll(dict(options))
        config = hudi.config.HoodieWriteConfig.newBuilder().withProperties(properties).withPath(settings["TABLE_PATH"]).build(False)
        storage = hudi.storage.hadoop.HoodieHadoopStorage(settings["TABLE_PATH"], spark._jsc.hadoopConfiguration())
        hudi.metrics.Metrics.getInstance(config.getMetricsConfig(), storage).registerGauge(GAUGE, count)
        hudi.metrics.Metrics.shutdownAllMetrics()  # which sends it


def fetch_schema(schema_id: int, settings: Settings, source_options: Settings) -> str:
    request = urllib.request.Request(f"{settings['SCHEMA_REGISTRY_URL']}/schemas/ids/{schema_id}")
    if "basic.auth.user.info" in source_options:
        credentials = base64.b64encode(source_options["basic.auth.user.info"].encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {credentials}")
    with urllib.request.urlopen(request, timeout=60) as response:
        return str(json.load(response)["schema"])


def decode(messages: DataFrame, settings: Settings, source_options: Settings) -> DataFrame:
    """Adds each message's row, by the schema that its five-byte header names."""
    header = F.expr(SCHEMA_ID)
    parts, known = [], []
    for (schema_id,) in sorted(messages.select(header.alias("id")).dropna().distinct().collect(), reverse=True):
        try:
            schema = fetch_schema(schema_id, settings, source_options)
        except urllib.error.HTTPError as error:
            if error.code == 404:
                continue
            raise
        row = from_avro(F.expr("substring(message.value, 6)"), schema, {"mode": "PERMISSIVE"})
        parts.append(messages.where(header == schema_id).withColumn("row", row))
        known.append(schema_id)
    rows = messages.where(header.isNull() | ~header.isin(known)).withColumn("row", F.expr(NO_ROW))
    for part in reversed(parts):
        rows = part.unionByName(rows, allowMissingColumns=True)
    return rows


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
    return rows


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    return read_topic(spark.readStream.options(**READ_OPTIONS, maxOffsetsPerTrigger=settings["BATCH_CAP"]), settings, source_options)


def read_topic(reader: Any, settings: Settings, source_options: Settings) -> DataFrame:
    reader = reader.format("kafka").option("subscribe", settings["SOURCE_NAME"])
    reader = reader.option("kafka.bootstrap.servers", settings["KAFKA_BOOTSTRAP_SERVERS"])
    reader = reader.option("kafka.isolation.level", "read_committed")  # by default, aborted messages are read too
    reader = reader.options(**{key if key == "failOnDataLoss" else f"kafka.{key}": value for key, value in source_options.items()})
    messages: DataFrame = reader.load()
    messages = messages.where("value IS NOT NULL")  # a tombstone holds no row
    return messages.selectExpr(WHOLE_MESSAGE)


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
