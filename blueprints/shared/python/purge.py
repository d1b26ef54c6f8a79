"""Takes rows out of a table, and then their bytes: Hudi's delete leaves them in old files, logs and the metadata table."""

from __future__ import annotations

import contextlib
import re
import sys
import time
import uuid
from collections.abc import Iterator
from typing import Any

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from constants import (
    BATCH_LAPSE_SECONDS,
    BATCH_PREFIX,
    CLEANING,
    CLUSTERING,
    COMPACTING,
    DELETING,
    KEYED,
    LEASED,
    LOCKS_BY_FILE_SYSTEM,
    OPERATION_KEY,
    OWED_FILE,
    PARTITION_COLUMNS,
    PURGE_COST,
    PURGE_OPTIONS,
    REPEATS_KEYS,
    SYNC_LEASES,
    WATCHES_OTHERS,
)
from erased import list_erased
from formats import FORMAT_FOLDERS, drop_format
from settings import Settings, locate, parse_properties

HEARTBEAT_SECONDS = 130  # Hudi takes a writer for dead after two minutes
PATIENCE_SECONDS = 600
STILL_BUSY = "Another job keeps working on the table. Stop it, and run this again to finish."


def adding(options: Settings, lines: list[str]) -> Settings:
    return {**options, **parse_properties("\n".join(lines))}


def read_stored(spark: SparkSession, settings: Settings) -> DataFrame:
    return spark.read.format("hudi").load(settings["TABLE_PATH"])


def list_folder(spark: SparkSession, uri: str) -> dict[str, Any]:
    files, path = locate(spark, uri)
    return {status.getPath().getName(): status for status in files.listStatus(path)} if files.exists(path) else {}


def list_files(spark: SparkSession, uri: str) -> dict[str, Any]:
    """Gives the status of each file at any depth, by its path from there."""
    found = {}
    for name, status in list_folder(spark, uri).items():
        if status.isDirectory():
            found.update({f"{name}/{path}": inner for path, inner in list_files(spark, f"{uri}/{name}").items()})
        else:
            found[name] = status
    return found


def list_instants(spark: SparkSession, settings: Settings) -> list[tuple[str, str, str]]:
    """Gives the time, action and state of each file of the timeline. The state of a completed one is empty."""
    names = [name for folder in (".hoodie", ".hoodie/timeline") for name in list_folder(spark, f"{settings['TABLE_PATH']}/{folder}")]
    return re.findall(r"^([0-9]+)(?:_[0-9]+)?(?:\.([a-z]+))??(?:\.(requested|inflight))?$", "\n".join(sorted(names)), re.MULTILINE)


def list_pending(spark: SparkSession, settings: Settings) -> dict[str, str]:
    """Gives the action of each write, compaction and clustering that has begun and not ended."""
    instants = list_instants(spark, settings)
    ended = {at for at, _, state in instants if not state}
    return {at: action for at, action, _ in instants if at not in ended and re.search("commit|compaction|clustering", action)}


def touch_owed(spark: SparkSession, settings: Settings) -> int:
    """Notes that a purge is owed, and gives the storage's time."""
    files, path = locate(spark, f"{settings['TABLE_PATH']}/{OWED_FILE}")
    files.create(path).close()
    return int(files.getFileStatus(path).getModificationTime())


def owes_purge(spark: SparkSession, settings: Settings) -> bool:
    """Says whether a run has ended between settle and the end of purge."""
    files, path = locate(spark, f"{settings['TABLE_PATH']}/{OWED_FILE}")
    return bool(files.exists(path))


def announce(spark: SparkSession, settings: Settings) -> None:
    """Says what a purge costs, and stops if a savepoint would keep the bytes."""
    print(PURGE_COST, flush=True)
    savepoints = sorted({at for at, action, _ in list_instants(spark, settings) if action == "savepoint"})
    if savepoints:
        sys.exit(f"A savepoint keeps old files, and a rollback would bring their rows back, so nothing was changed. First give --drop-savepoint each of: {' '.join(savepoints)}")


def commit_nothing(spark: SparkSession, settings: Settings, options: Settings) -> None:
    """Makes an empty commit, around which Hudi runs the services that the options ask for."""
    read_stored(spark, settings).limit(0).write.format("hudi").options(**{**options, OPERATION_KEY: "delete"}).mode("append").save(settings["TABLE_PATH"])


def storage_time(spark: SparkSession, settings: Settings) -> int:
    """Reads the one clock that all jobs share."""
    files, path = locate(spark, f"{settings['TABLE_PATH']}/.hudigen-clock-{uuid.uuid4()}")
    files.create(path).close()
    now = int(files.getFileStatus(path).getModificationTime())
    files.delete(path, False)
    return now


def wait_for_others(spark: SparkSession, settings: Settings) -> None:
    """Waits until all that is under way now has ended, or lost its heartbeat."""
    begun, deadline = set(list_pending(spark, settings)), time.monotonic() + PATIENCE_SECONDS
    while begun:
        now, beats = storage_time(spark, settings), list_folder(spark, settings["TABLE_PATH"] + "/.hoodie/.heartbeat")
        begun = {at for at in begun & beats.keys() & list_pending(spark, settings).keys() if now - beats[at].getModificationTime() < HEARTBEAT_SECONDS * 1000}
        if time.monotonic() > deadline:
            sys.exit(STILL_BUSY)
        time.sleep(1)


def wait_for_batches(spark: SparkSession, settings: Settings) -> None:
    """Waits out each batch that is under way now, and so may not know which rows stay out from now on. Any later one does."""
    files, deadline = locate(spark, settings["TABLE_PATH"])[0], time.monotonic() + PATIENCE_SECONDS

    def list_batches() -> set[str]:
        now, alive = storage_time(spark, settings), set()
        for name, status in list_folder(spark, settings["TABLE_PATH"]).items():
            if name.startswith(BATCH_PREFIX):
                if now - status.getModificationTime() > (BATCH_LAPSE_SECONDS + 10) * 1000:  # its job has crashed, or stops itself
                    files.delete(status.getPath(), False)
                else:
                    alive.add(name)
        return alive

    begun = list_batches()
    if begun:
        print("Waiting for the batches that are under way. One whose job was killed counts for two minutes.", flush=True)
    while begun:
        if time.monotonic() > deadline:
            sys.exit("A batch that began before this run is still under way, and could write the rows again. None was removed. Let it end or stop its job, and run this again.")
        time.sleep(1)
        begun &= list_batches()
    wait_for_others(spark, settings)  # the streamer's batch leaves its file once it has an instant


def settle(spark: SparkSession, settings: Settings, options: Settings) -> Settings:
    """Ends what is pending, since Hudi neither deletes from nor cleans the files that it involves. Gives the options for each later commit."""
    if WATCHES_OTHERS:
        options = list_erased(spark, settings, options)  # while the history still shows them
    options = adding(options, PURGE_OPTIONS)
    touch_owed(spark, settings)
    pending = list_pending(spark, settings)
    if not LEASED:
        wait_for_others(spark, settings)
    actions = {action for at, action in list_pending(spark, settings).items() if at in pending}
    if actions:  # a failed write is rolled back by any commit
        finishing = (COMPACTING if "compaction" in actions else []) + (CLUSTERING if actions & {"clustering", "replacecommit"} else [])
        commit_nothing(spark, settings, adding(options, finishing))
    return options


def sharing(rows: DataFrame, others: DataFrame, columns: list[str]) -> DataFrame:
    """Gives the rows that agree with one of the others in these columns."""
    values = F.struct(F.lit(0).alias("_"), *(F.col(name).alias(f"_{i}") for i, name in enumerate(columns)))
    return rows.join(others.select(values.alias("_shared")).distinct(), values == F.col("_shared"), "semi")


def find_twins(spark: SparkSession, settings: Settings, doomed: Column) -> DataFrame | None:
    """Gives the rows that stay and share a key with one that goes, if there are any. Hudi deletes by key, so it takes writing their partitions again."""
    rows = read_stored(spark, settings)
    twins = sharing(rows.where(~doomed.eqNullSafe(True)), rows.where(doomed), KEYED)
    if twins.isEmpty():
        return None
    if LEASED:
        return twins
    else:
        sys.exit("Rows that stay share a key with rows that go, and writing their partitions again could lose another writer's rows. No row was deleted. Erase by the key, which takes both.")


def delete_rows(spark: SparkSession, settings: Settings, options: Settings, doomed: Column) -> int:
    """Deletes the table's rows that meet the condition, and counts them."""
    table, doomed = settings["TABLE_PATH"], doomed.eqNullSafe(True)
    count = read_stored(spark, settings).where(doomed).count()
    if REPEATS_KEYS:  # noqa: SIM102
        if (twins := find_twins(spark, settings, doomed)) is not None:
            print("Rows that stay share a key with rows that go, so their partitions are written again. Incremental readers get those rows twice.")
            kept = sharing(read_stored(spark, settings).where(~doomed), twins, PARTITION_COLUMNS)
            kept = kept.drop(*(name for name in kept.columns if name.startswith("_hoodie_")))
            kept.write.format("hudi").options(**{**options, OPERATION_KEY: "insert_overwrite"}).mode("append").save(table)
    if count:
        read_stored(spark, settings).where(doomed).write.format("hudi").options(**adding(options, DELETING)).mode("append").save(table)
    if REPEATS_KEYS and COMPACTING:  # noqa: SIM102
        # A delete in a log takes one row of its key.
        if 0 < read_stored(spark, settings).where(doomed).count() < count:
            commit_nothing(spark, settings, adding(options, COMPACTING))
            delete_rows(spark, settings, options, doomed)
    return count


@contextlib.contextmanager
def between_writes(spark: SparkSession, settings: Settings, options: Settings) -> Iterator[None]:
    """Holds the table's lock, from a moment at which no other job is at work."""
    jvm: Any = spark._jvm
    hudi, properties, table = jvm.org.apache.hudi, jvm.java.util.Properties(), settings["TABLE_PATH"]
    properties.putAll(dict(options))
    config = hudi.config.HoodieWriteConfig.newBuilder().withProperties(properties).withPath(table).build()
    if LOCKS_BY_FILE_SYSTEM:
        storage = locate(spark, table)[0]
    else:
        storage = hudi.storage.hadoop.HoodieHadoopStorage(table, spark._jsc.hadoopConfiguration())
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        wait_for_others(spark, settings)
        lock = hudi.client.transaction.lock.LockManager(config, storage)
        lock.lock()
        try:
            if not list_pending(spark, settings).keys() & list_folder(spark, table + "/.hoodie/.heartbeat").keys():
                yield
                return
        finally:
            lock.unlock()
        time.sleep(1)
    sys.exit(STILL_BUSY)


def drop_metadata_table(spark: SparkSession, settings: Settings) -> None:
    """Its indexes and statistics keep keys and values for hundreds of commits. The next commit builds it afresh."""
    jvm: Any = spark._jvm
    hudi = jvm.org.apache.hudi
    hudi.metadata.HoodieTableMetadataUtil.deleteMetadataTable(settings["TABLE_PATH"], hudi.client.common.HoodieSparkEngineContext(spark._jsc))


def drop_other_formats(spark: SparkSession, settings: Settings) -> None:
    """XTable's metadata keeps each file's least and greatest values, for removed files too. No sync starts while a purge is owed."""
    table, deadline = settings["TABLE_PATH"], time.monotonic() + PATIENCE_SECONDS
    while any(touch_owed(spark, settings) - lease.getModificationTime() < HEARTBEAT_SECONDS * 1000 for lease in list_folder(spark, f"{table}/{SYNC_LEASES}").values()):
        if time.monotonic() > deadline:
            sys.exit(STILL_BUSY)
        time.sleep(1)
    for target in FORMAT_FOLDERS:
        drop_format(spark, table, target)


def purge(spark: SparkSession, settings: Settings, options: Settings) -> None:
    """Leaves the table with the newest version of each file and nothing else, or stops and names what is left."""
    table, began = settings["TABLE_PATH"], touch_owed(spark, settings)
    files, owed = locate(spark, f"{table}/{OWED_FILE}")
    if not LEASED:
        wait_for_others(spark, settings)
    if SYNC_LEASES:
        drop_other_formats(spark, settings)
    if COMPACTING:
        commit_nothing(spark, settings, adding(options, COMPACTING))
    # Cleaning up to a commit makes Hudi refuse to travel behind it. Cleaning by file versions would give such a read no rows.
    commit_nothing(spark, settings, adding(options, CLEANING))
    if not LEASED:
        # Hudi cleans no further than a write that is pending. The next such write begins after the commit above.
        wait_for_others(spark, settings)
        commit_nothing(spark, settings, adding(options, CLEANING))
    for path, status in list_files(spark, table).items():
        if re.search(r"\.log\.[^/]*\.cdc$", path):
            files.delete(status.getPath(), False)  # it has rows as they were before a change, and belongs to the newest version
    if LEASED:
        drop_metadata_table(spark, settings)
    else:
        with between_writes(spark, settings, options):
            drop_metadata_table(spark, settings)
    commit_nothing(spark, settings, options)

    older = re.compile(r"^\.hoodie/\.?metadata|(^|/)\.[^/]*\.log\.[^/]*$")
    left = [path for path, status in list_files(spark, table).items() if older.search(path) and status.getModificationTime() <= began]
    if left:
        sys.exit(f"Hudi has kept {len(left)} logs or index files from before the purge, such as {left[0]}. Stop the table's other jobs, and run this again.")
    files.delete(owed, False)
