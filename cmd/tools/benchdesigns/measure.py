"""Loads one table, writes ten rounds to it, reads it, and reports the costs as JSON."""

import json
import os
import runpy
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession

ROUNDS = 10
DAYS = 20  # the load spans this many daily partitions
SHARE = 200  # a round is one row in this many: 0.5%


def start_spark(jar: str) -> SparkSession:
    builder = SparkSession.Builder().master("local[2]")
    for key, value in {
        "spark.jars": jar,
        "spark.driver.memory": "8g",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
        "spark.kryo.registrator": "org.apache.spark.HoodieSparkKryoRegistrar",
        "spark.sql.extensions": "org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.hudi.catalog.HoodieCatalog",
    }.items():
        builder.config(key, value)
    return builder.getOrCreate()


def batch(spark: SparkSession, kind: str, rows: int, number: int) -> DataFrame:
    """Gives the load (number 0) or a round. Row n belongs to a day by its place among the rows."""
    size = rows // SHARE
    if number == 0:
        chosen = spark.range(rows)
    elif kind == "uniform":
        chosen = spark.range(number, rows, SHARE)
    elif kind == "recent":  # within the last two days
        recent = rows * 2 // DAYS
        chosen = spark.range(rows - recent + number, rows, recent // size)
    else:
        chosen = spark.range(rows + (number - 1) * size, rows + number * size)
    return chosen.selectExpr(
        "md5(string(id)) AS id",
        f"string(date_add(date '2030-01-01', int(id * {DAYS} / {rows}))) AS day",
        f"bigint({number}) AS version",
        f"pmod(hash(id, {number}), 100000) AS amount",
        "concat('country ', pmod(hash(id), 50)) AS country",
        f"substring(sha1(concat(id, '/', {number})), 1, 20) AS note",
    )


def write_by_defaults(spark: SparkSession, kind: str, source: Path, table: Path) -> None:
    """States only what Hudi cannot know: the name, key, ordering and partition column."""
    options = {"hoodie.table.name": "bench", "hoodie.datasource.write.recordkey.field": "id"}
    if kind != "appends":
        options["hoodie.table.ordering.fields"] = "version"
    if kind != "uniform":
        options["hoodie.datasource.write.partitionpath.field"] = "day"
    spark.read.parquet(str(source)).write.format("hudi").options(**options).mode("append").save(str(table))


def write_by_design(_spark: SparkSession, _kind: str, source: Path, table: Path) -> None:
    """Runs the generated job, which joins this session."""
    os.environ.update(SOURCE_PATH=str(source), TABLE_PATH=str(table))
    runpy.run_path("pipeline/job/main.py", run_name="__main__")


def timed(work: Callable[[], object]) -> float:
    start = time.monotonic()
    work()
    return time.monotonic() - start


def sizes(table: Path) -> dict[Path, int]:
    return {path: path.stat().st_size for path in table.rglob("*") if path.is_file() and path.suffix != ".crc"}


def main() -> None:
    kind, configuration, rows, jar = sys.argv[1:]
    spark, table = start_spark(jar), Path(configuration).resolve()
    sys.path.insert(0, "pipeline/job")
    write = write_by_design if configuration == "design" else write_by_defaults

    def commit(number: int) -> float:
        source = Path(f"input-{number}").resolve()
        batch(spark, kind, int(rows), number).write.mode("ignore").parquet(str(source))
        return timed(lambda: write(spark, kind, source, table))

    load_seconds = commit(0)
    loaded = sizes(table)
    # Sizes are noted after each round, before the cleaner can remove a file.
    seen, rounds_seconds = dict(loaded), 0.0
    for number in range(1, ROUNDS + 1):
        rounds_seconds += commit(number)
        seen.update(sizes(table))

    def checksum() -> str:
        snapshot = spark.read.format("hudi").load(str(table))
        return str(snapshot.selectExpr("count(*)", "sum(hash(id, day, version, amount, country, note))").collect()[0][:])

    result = {
        "load_seconds": load_seconds,
        "rounds_seconds": rounds_seconds,
        "bytes": sum(seen.values()) - sum(loaded.values()),
        "files": len(spark.read.format("hudi").load(str(table)).inputFiles()),
        "contents": checksum(),
        "read_seconds": statistics.median(timed(checksum) for _ in range(3)),
    }
    Path(f"{configuration}.json").write_text(json.dumps(result), encoding="utf-8")


if __name__ == "__main__":
    main()
