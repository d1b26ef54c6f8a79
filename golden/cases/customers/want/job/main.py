"""Writes crm.customers.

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
import urllib.parse
import uuid
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.streaming.readwriter import DataStreamWriter

UP_TO_PIPELINE = "../"
BUNDLE = "conf/hudi.properties"
REQUIRED = (
    "TABLE_PATH",
    "SOURCE_PATH",
    "CHECKPOINT_PATH",
    "AWS_REGION",
)
DEFAULTS = {
    "CATALOG_DATABASE": "crm",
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
    "hoodie.write.lock.dynamodb.region": "{AWS_REGION}",
    "hoodie.datasource.hive_sync.database": "{CATALOG_DATABASE}",
    "hoodie.aws.glue.region": "{AWS_REGION}",
}
READ_OPTIONS: dict[str, str] = {"mergeSchema": "true"}
# The columns that a header calls something else, from source.headers.
TITLES: dict[str, str] = {}
# A file may lack these while the table has no value in them.
WHILE_UNFILLED: list[str] = ["customer_id", "email", "country", "op", "updated_at"]
ONLY_DELETES = ["op", "CAST(`op` AS STRING) <=> 'D'"]
LACK_ADVICE = "Add each to the file, empty if that is meant; or if the source has dropped one, take it out of columns in hudigen.yaml."
FINISH_SQL = "finish.sql"
CHANGED_FILE = "Nothing was written: A file has changed since it was read, and each name is read only once. Take it out of SOURCE_PATH, and put any new rows there under a new name. If only the dates have changed, make an empty file same-rows beside the checkpoint's offsets. "
COMMENTS = {
    "customer_id": "A UUID",
}
COMMENT_LIMIT = 255
CATALOG_OPTIONS = {"hoodie.datasource.hive_sync.table_properties": "table.owner=crm-data\ntable.tag.classification=personal"}
IS_DELETE = "CAST(`op` AS STRING) <=> 'D'"
ORDERING = ["`updated_at`"]
DELETED_FOLDER = ".hoodie/hudigen/deleted"
DELETED_SCHEMA = "hudigen_key string, hudigen_place string, hudigen_ordering array<string>, hudigen_alone boolean, hudigen_row string"
KEY_DIGEST = "sha2(concat_ws(',', hex(string(`customer_id`))), 256)"
PARTITION_DIGEST = "string(NULL)"
ORDERING_TEXTS = "array(string(`updated_at`))"
MERGE_FILES = 50
SMALL_BYTES = 32000000
NOT_CONTENT = ["_hoodie_is_deleted", "op"]
TIED_WITH_DELETE = "Nothing was written: A row has the ordering value of its key's delete and other values, so it may be an old version or a new one. If the source sends its changes in order, set records.late_by to 0. If the key is to stay deleted, hand --backfill a delete with a larger value."
LOOKED_KEY = "hoodie.hudigen.looked"
LOOKED_OPTIONS = {"hoodie.datasource.write.commitmeta.key.prefix": "hoodie.hudigen."}
AS_OF_KEY = "as.of.instant"
# The operations that take rows away uncounted, and those that count the deletes of earlier commits.
REMOVING = "DELETE|OVERWRITE"
TIDYING = "COMPACT|CLUSTER"
ERASED_ENTRY = [
    "sha2(concat_ws(',', hex(string(`customer_id`))), 256) AS hudigen_key",
    "string(NULL) AS hudigen_place",
    "array(string(`updated_at`)) AS hudigen_ordering",
    "true AS hudigen_alone",
]
SAME_ENTRY = "was.hudigen_key = has.hudigen_key AND was.hudigen_place <=> has.hudigen_place"
WATCHED_FILE = ".hoodie/hudigen/watched"
ERASURES_LAPSED = "Nothing was written: Another writer may have deleted rows since this job's last commit, and the table's history no longer shows which. Hand those deletes to --backfill, or any row that the table has if there were none, and the job goes on."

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


def ingest(spark: SparkSession, settings: Settings, options: Settings, source_options: Settings) -> None:
    def write_batch(batch: DataFrame, number: int) -> None:
        if batch.isEmpty():
            return
        batch = read_batch(batch, settings, source_options)
        write(prepare(batch, settings), settings, options)

    stream = read_source(spark, settings, source_options).writeStream.foreachBatch(write_batch)
    follow(spark, settings, stream)


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    """Follows the names of new files, however old their dates."""
    files = spark.readStream.format("binaryFile").options(recursiveFileLookup="true", maxFileAge="36500d")
    files = files.schema("path string, modificationTime timestamp, length long, content binary")
    return files.options(**source_options).load(settings["SOURCE_PATH"]).select("path")


def read_batch(files: DataFrame, /, settings: Settings, source_options: Settings) -> DataFrame:
    """Reads the files by their own columns, so that one added upstream comes through."""
    paths = [row.path for row in files.collect()]
    reader = files.sparkSession.read.options(**{**READ_OPTIONS, **source_options})
    reader = reader.option("basePath", settings["SOURCE_PATH"])
    for path in paths if list_commits(files.sparkSession, settings["TABLE_PATH"]) else []:
        file = reader.parquet(path)
        have = {name.lower() for name in file.columns}
        refuse_absent(file, [name for name in WHILE_UNFILLED if TITLES.get(name, name).lower() not in have], path, settings)
    rows = reader.parquet(*paths)
    return rows


def list_commits(spark: SparkSession, table: str) -> list[str]:
    """Gives the instants of a table's completed commits, the oldest first."""
    names: list[str] = []
    for timeline in (".hoodie", ".hoodie/timeline"):
        files, path = locate(spark, f"{table}/{timeline}")
        if files.exists(path):
            names += [status.getPath().getName() for status in files.listStatus(path)]
    return sorted(re.findall(r"^([0-9]+)(?:_[0-9]+)?\.(?:delta|replace)?commit$", "\n".join(names), re.MULTILINE))


def refuse_absent(rows: DataFrame, absent: list[str], path: str, settings: Settings) -> None:
    """A file may lack a column while the table has no value in it, if the transform passes it on as it is."""
    if not absent:
        return
    copied = {name.lower() for name in absent if name in WHILE_UNFILLED}
    needed = filled(rows.sparkSession, settings, copied.__contains__)
    if needed and ONLY_DELETES[0] not in absent and rows.where(f"NOT ({ONLY_DELETES[1]})").isEmpty():
        return  # a delete needs no values
    if needed:
        raise ValueError(f"{path} lacks {needed}. {LACK_ADVICE}")


def filled(spark: SparkSession, settings: Settings, wanted: Callable[[str], bool]) -> list[str]:
    """Gives the columns in which the table has a value, of those whose names in lower case are wanted."""
    if not list_commits(spark, settings["TABLE_PATH"]):
        return []
    stored = spark.read.format("hudi").load(settings["TABLE_PATH"])
    return [name for name in stored.columns if wanted(name.lower()) and not stored.where(f"{quote(name)} IS NOT NULL").isEmpty()]


def quote(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def select(query: str, rows: DataFrame) -> DataFrame:
    rows.createOrReplaceTempView("incoming")
    return rows.sparkSession.sql(query)


def commit(rows: DataFrame, settings: Settings, options: Settings) -> None:
    """Makes one commit. Save mode append also creates the table; overwrite would delete it."""
    if not rows.isEmpty():
        rows.write.format("hudi").options(**options).mode("append").save(settings["TABLE_PATH"])


def write(rows: DataFrame, settings: Settings, options: Settings) -> None:
    options = list_erased(rows.sparkSession, settings, options)
    keep_deleted(rows, settings, lambda kept: commit(kept, settings, options))


def list_erased(spark: SparkSession, settings: Settings, options: Settings) -> Settings:
    """Lists the keys that other writers have deleted. The options that it gives mark a commit as ours, and say how far it has looked."""
    jvm: Any = spark._jvm
    hudi, table = jvm.org.apache.hudi, settings["TABLE_PATH"]
    files, properties = locate(spark, table + "/.hoodie/hoodie.properties")
    if not files.exists(properties):
        return {**options, **LOOKED_OPTIONS, LOOKED_KEY: "0"}
    storage = hudi.hadoop.fs.HadoopFSUtils.getStorageConf(spark._jsc.hadoopConfiguration())
    client = hudi.common.table.HoodieTableMetaClient.builder().setBasePath(table).setConf(storage).build()
    timeline, reading = client.getCommitsTimeline(), hudi.common.table.timeline.TimelineUtils
    instants = list(timeline.getInstants())
    times = ["0", *(re.findall(r"\d+", instant.toString())[0] for instant in instants)]
    settled = times[[*(instant.isCompleted() for instant in instants), False].index(False)]  # no read goes past a pending commit

    looked, ours, moments = "", "", {}  # for each of our commits, the moment before the deletes that came ahead of it
    for instant, earlier, own in reversed(list(zip(instants, times, times[1:]))):
        if own > looked and instant.isCompleted():
            metadata = reading.getCommitMetadata(instant, timeline)
            mark, operation = metadata.getExtraMetadata().get(LOOKED_KEY), str(metadata.getOperationType())
            if mark:
                looked, ours = looked or mark, own
            elif re.search(REMOVING, operation) or not re.search(TIDYING, operation) and metadata.getTotalRecordsDeleted():
                moments[ours] = min(earlier, settled)

    def entries(when: dict[str, str]) -> DataFrame:
        return spark.read.format("hudi").options(**when).load(table).selectExpr(*ERASED_ENTRY)

    watched = locate(spark, f"{table}/{WATCHED_FILE}")[1]
    lapsed = not looked and files.exists(watched)
    for moment in sorted(set(moments.values()) - {"0"}) if looked else []:
        try:
            reading.validateTimestampAsOf(client, moment)
        except Exception as error:
            if "Cleaner cleaned up" not in str(error):
                raise
            lapsed = True
            continue
        gone = entries({AS_OF_KEY: moment}).alias("was").join(entries({}).alias("has"), F.expr(SAME_ENTRY), "anti")
        gone.repartition(1).write.parquet(f"{table}/{DELETED_FOLDER}/{uuid.uuid4()}")
    if lapsed:
        raise ValueError(ERASURES_LAPSED)
    if looked and not files.exists(watched):
        files.create(watched).close()
    return {**options, **LOOKED_OPTIONS, LOOKED_KEY: settled}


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
    if parts:
        deleted = reader.parquet(folder)
        now = F.struct(*(F.col(name).alias(str(i)) for i, name in enumerate(ORDERING)))
        then = F.struct(*(F.col("hudigen_ordering")[i].cast(field.dataType).alias(str(i)) for i, field in enumerate(rows.select(*ORDERING).schema)))
        same = (key == F.col("hudigen_key")) & ~(place == F.col("hudigen_place")).eqNullSafe(False)
        outdated = same & ~marked & ((now < then) | (now == then) & F.col("hudigen_alone"))
        if not rows.join(deleted, outdated).isEmpty():
            kept = rows.join(deleted, outdated, "anti")
            # With its delete's own ordering value, a row is old if the delete had its values or comes again beside it.
            tied = rows.join(deleted, outdated & (now == then) & (content != F.col("hudigen_row")), "semi").join(deleted, same & (now < then), "anti")
            if not tied.select(key, now).subtract(rows.where(marked).select(key, now)).isEmpty():
                raise ValueError(TIED_WITH_DELETE)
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
    import logic  # not at the top: fetch_pipeline may have to bring it first

    rows = logic.transform(rows, settings)
    rows = select(read_sql(FINISH_SQL), rows)
    rows = with_comments(rows)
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
    options.update(CATALOG_OPTIONS)
    source_options = {key: value for key, value in every_option.items() if key not in options}
    ingest(spark, settings, options, source_options)


def main() -> None:
    settings = read_settings()
    spark = start_spark()
    fetch_pipeline(spark, settings)
    run(spark, settings)


if __name__ == "__main__":
    main()
