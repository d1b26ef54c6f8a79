"""Drive tables through Hudi's actions, and note after each step what Hudi itself sees.

    history.py FOLDER STORY...

The table of a story is FOLDER/STORY/live. Each step leaves a copy, NN-STEP, and Hudi's account of it, NN-STEP.json.
"""

import json
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JJavaError
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
jvm: Any = spark._jvm
hudi = jvm.org.apache.hudi

SHORT_MEMORY = {
    "hoodie.cleaner.commits.retained": "1",
    "hoodie.keep.min.commits": "2",
    "hoodie.keep.max.commits": "3",
    "hoodie.commits.archival.batch": "1",
}
MERGE_ON_READ = {
    "hoodie.datasource.write.table.type": "MERGE_ON_READ",
    "hoodie.table.type": "MERGE_ON_READ",
    "hoodie.compact.inline": "false",
    "hoodie.compact.inline.max.delta.commits": "1",
    "hoodie.parquet.small.file.limit": "0",
}
NO_METADATA = {"hoodie.metadata.enable": "false"}


def validator(query: str) -> dict[str, str]:
    """Options under which a write commits only if the query, run after its files are written, gives 1."""
    return {
        "hoodie.precommit.validators": "org.apache.hudi.client.validator.SqlQuerySingleResultPreCommitValidator",
        "hoodie.precommit.validators.single.value.sql.queries": f"{query}#1",
    }


def account(path: Path) -> dict[str, object]:
    """Give a table's instants, and the file slices that a snapshot query reads, from Hudi's own classes."""
    conf = hudi.hadoop.fs.HadoopFSUtils.getStorageConf(spark._jsc.hadoopConfiguration())
    client = hudi.common.table.HoodieTableMetaClient.builder().setConf(conf).setBasePath(str(path)).build()
    timeline = client.getCommitsAndCompactionTimeline().filterCompletedAndCompactionInstants()
    by_listing = hudi.common.config.HoodieMetadataConfig.newBuilder().enable(False).build()
    view = hudi.common.table.view.FileSystemViewManager.createInMemoryFileSystemViewWithTimeline(
        hudi.common.engine.HoodieLocalEngineContext(conf), client, by_listing, timeline
    )
    marked = ["/".join(mark.relative_to(path).parts[:-1]) for mark in path.rglob(".hoodie_partition_metadata*")]
    files = []
    for partition in (folder for folder in marked if not folder.startswith(".hoodie/")):
        for one in view.getLatestMergedFileSlicesBeforeOrOn(partition, "9" * 20).toArray():
            members = [one.getBaseFile().get()] if one.getBaseFile().isPresent() else []
            members += [log for log in one.getLogFiles().toArray() if not log.getFileName().endswith(".cdc")]
            files += [f"{partition} {one.getFileId()} {file.getFileName()} {file.getFileSize()}" for file in members]
    view.close()

    instants, writes = [], {}
    for instant in client.getActiveTimeline().getInstants():
        began = instant.requestedTime() if "requestedTime" in dir(instant) else instant.getTimestamp()
        instants.append(f"{began} {instant.getAction()} {instant.getState().name().lower()}")
        if instant.isCompleted() and instant.getAction().endswith("commit"):
            said = hudi.common.table.timeline.TimelineUtils.getCommitMetadata(instant, timeline)
            writes[began] = (
                f"{said.getOperationType().name()} bytes={said.fetchTotalBytesWritten()} rows={said.fetchTotalRecordsWritten()}"
                f" updates={said.fetchTotalUpdateRecordsWritten()} deletes={said.getTotalRecordsDeleted()}"
                f" files={said.getWriteStats().size()}"
            )
    return {"files": files, "instants": instants, "writes": writes}


class Table:
    """A table whose every step is noted."""

    def __init__(self, folder: Path, options: dict[str, str]) -> None:
        self.folder, self.path, self.steps = folder, folder / "live", 0
        self.options = {
            "hoodie.table.name": folder.name.replace("-", "_"),
            "hoodie.datasource.write.recordkey.field": "id",
            "hoodie.datasource.write.precombine.field": "version",
            "hoodie.datasource.write.partitionpath.field": "region",
            "hoodie.metadata.index.column.stats.enable": "false",
            "hoodie.metadata.compact.max.delta.commits": "4",
            "hoodie.embed.timeline.server": "false",
            **options,
        }

    def note(self, step: str) -> None:
        """Keep the table as it is now."""
        self.steps += 1
        copy = self.folder / f"{self.steps:02}-{step}"
        shutil.copytree(self.path, copy)
        seen = account(copy)
        if (copy / ".hoodie/metadata").exists():
            seen["metadata"] = account(copy / ".hoodie/metadata")
        copy.with_suffix(".json").write_text(json.dumps(seen, indent=1), encoding="utf-8")

    def save(self, ids: range, options: dict[str, str]) -> None:
        """Write a new version of some rows."""
        rows = spark.range(ids.start, ids.stop, ids.step, 1).selectExpr(
            "id", f"{self.steps}L AS version", "if(id % 2 = 0, 'eu', 'são paulo') AS region", "'01' AS day", "md5(string(id)) AS note"
        )
        rows.write.format("hudi").options(**self.options | options).mode("append").save(str(self.path))

    def write(self, step: str, ids: range, operation: str = "upsert", options: dict[str, str] | None = None) -> None:
        """Write and note."""
        self.save(ids, {"hoodie.datasource.write.operation": operation, **(options or {})})
        self.note(step)

    def fail(self, ids: range) -> None:
        """Write files that are never committed."""
        try:
            self.save(ids, validator("select 0 from <TABLE_NAME> limit 1"))
        except Py4JJavaError:
            self.note("failed")
        else:
            raise AssertionError("the write did not fail")

    @contextmanager
    def writing(self, ids: range) -> Iterator[None]:
        """Hold a write between its files and its commit."""
        gate = self.folder / "gate"

        def wait() -> int:
            gate.touch()
            while gate.exists():
                time.sleep(0.05)
            return 1

        spark.udf.register("wait", wait, "int")
        with ThreadPoolExecutor() as pool:
            write = pool.submit(self.save, ids, validator("select wait()"))
            while not gate.exists() and not write.done():
                time.sleep(0.05)
            try:
                yield
            finally:
                gate.unlink(missing_ok=True)
                write.result()

    def call(self, step: str, procedure: str, **arguments: str) -> None:
        """Run a procedure with the writer's options, and note."""
        for key, value in self.options.items():
            spark.conf.set(key, value)
        given = ", ".join(f"{name} => '{value}'" for name, value in {"path": self.path, **arguments}.items())
        spark.sql(f"CALL {procedure}({given})").collect()
        for key in self.options:
            spark.conf.unset(key)
        self.note(step)

    def last_write(self) -> str:
        """Name the newest commit."""
        writes = account(self.path)["writes"]
        assert isinstance(writes, dict)
        return str(max(writes))


def merging(folder: Path) -> None:
    """Merge-on-read, with two levels of partitions and a record index."""
    table = Table(
        folder,
        MERGE_ON_READ
        | {
            "hoodie.datasource.write.partitionpath.field": "region,day",
            "hoodie.datasource.write.hive_style_partitioning": "true",
            "hoodie.index.type": "RECORD_INDEX",
            "hoodie.metadata.record.index.enable": "true",
            "hoodie.metadata.record.index.min.filegroup.count": "2",
            "hoodie.metadata.record.index.max.filegroup.count": "2",
        },
    )
    table.write("inserted", range(20))
    table.write("updated", range(10, 30))
    table.fail(range(25, 35))
    table.write("rolled-back", range(4), "delete")
    table.call("compaction-planned", "run_compaction", op="schedule")
    table.write("updated-beside-the-plan", range(4, 8))
    table.call("compacted", "run_compaction", op="run")
    table.call("clustering-planned", "run_clustering", op="schedule")
    table.call("clustered", "run_clustering", op="execute")
    table.options |= SHORT_MEMORY
    for _ in range(3):
        table.write("cleaned", range(4, 12))
    table.call("compaction-planned", "run_compaction", op="schedule")
    table.call("compacted", "run_compaction", op="run")
    table.write("archived", range(4, 12, 2))


def copying(folder: Path) -> None:
    """Copy-on-write, with no partitions, no metadata table, and change-data files."""
    table = Table(folder, NO_METADATA | {"hoodie.datasource.write.partitionpath.field": "", "hoodie.table.cdc.enabled": "true"})
    table.write("inserted", range(20))
    kept = table.last_write()
    table.call("saved", "create_savepoint", commit_time=kept, user="ann", comments="before the change")
    table.write("updated", range(10))
    table.call("restored", "rollback_to_savepoint", instant_time=kept)
    table.write("updated", range(10))
    table.fail(range(5))
    table.write("overwritten", range(30), "insert_overwrite_table")
    table.call("released", "delete_savepoint", instant_time=kept)
    table.options |= SHORT_MEMORY
    for _ in range(3):
        table.write("archived", range(5))


def saving(folder: Path) -> None:
    """Archival past a savepoint, which hides later files from Hudi's readers and brings replaced ones back."""
    table = Table(folder, NO_METADATA | {"hoodie.archive.beyond.savepoint": "true"})
    table.write("inserted", range(10))
    table.call("saved", "create_savepoint", commit_time=table.last_write())
    table.write("overwritten", range(0, 10, 2), "insert_overwrite")
    table.write("appended", range(10, 20), "bulk_insert")
    table.options |= SHORT_MEMORY
    for _ in range(3):
        table.write("archived", range(1))


def logging(folder: Path) -> None:
    """Groups that begin with a log, and a dropped partition."""
    table = Table(folder, MERGE_ON_READ | NO_METADATA | {"hoodie.index.type": "INMEMORY"})
    table.write("inserted", range(10))
    table.call("compaction-planned", "run_compaction", op="schedule")
    table.write("updated-beside-the-plan", range(5))
    table.call("compacted", "run_compaction", op="run")
    table.write("dropped", range(1), "delete_partition", {"hoodie.datasource.write.partitions.to.delete": "eu"})


def overlapping(folder: Path) -> None:
    """A write that begins before a compaction and ends after it. Before 1.2.0, the validator that holds it fails."""
    table = Table(
        folder,
        MERGE_ON_READ
        | NO_METADATA
        | {
            "hoodie.index.type": "BUCKET",
            "hoodie.index.bucket.engine": "SIMPLE",
            "hoodie.bucket.index.num.buckets": "1",
            "hoodie.write.concurrency.mode": "NON_BLOCKING_CONCURRENCY_CONTROL",
            "hoodie.write.lock.provider": "org.apache.hudi.client.transaction.lock.InProcessLockProvider",
            "hoodie.cleaner.policy.failed.writes": "LAZY",
        },
    )
    table.write("inserted", range(10))
    with table.writing(range(4)):
        table.note("writing")
        table.call("compaction-planned", "run_compaction", op="schedule")
        table.call("compacted-meanwhile", "run_compaction", op="run")
    table.note("written")
    table.options |= SHORT_MEMORY
    for _ in range(5):
        table.write("archived", range(0, 4, 2))


def upgrading(folder: Path) -> None:
    """A table of version 6 that a later release writes, and then upgrades."""
    table = Table(folder, MERGE_ON_READ | {"hoodie.write.table.version": "6", "hoodie.write.auto.upgrade": "false"})
    table.write("inserted", range(10))
    table.write("updated", range(5))
    del table.options["hoodie.write.table.version"], table.options["hoodie.write.auto.upgrade"]
    table.write("upgraded", range(5))


def bootstrapping(folder: Path) -> None:
    """A table whose first files only point at Parquet files elsewhere."""
    source = str(folder / "source")
    rows = spark.range(10).selectExpr("id", "0L AS version", "'01' AS day", "'' AS note", "if(id % 2 = 0, 'eu', 'us') AS region")
    rows.write.partitionBy("region").parquet(source)
    table = Table(folder, NO_METADATA | {"hoodie.datasource.write.hive_style_partitioning": "true", "hoodie.bootstrap.base.path": source})
    table.write("bootstrapped", range(0), "bootstrap")


STORIES: dict[str, Callable[[Path], None]] = {
    story.__name__: story for story in (merging, copying, saving, logging, overlapping, upgrading, bootstrapping)
}

for name in sys.argv[2:]:
    STORIES[name](Path(sys.argv[1], name))
