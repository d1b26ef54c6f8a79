"""Loads one table, writes rounds to it, reads it after each, and reports every cost as JSON."""

import json
import os
import runpy
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pyspark
from pyspark.sql import DataFrame, SparkSession

DAYS = 20  # the load spans this many daily partitions
AMOUNTS = 100_000
FILTERED = 100  # a filter finds one row in a thousand
COLUMNS = "id, day, version, amount, country, note"

Query = tuple[dict[str, str], str]  # the reader's options, and a condition


@dataclass
class Plan:
    """What to measure. measure.go has the meaning of each field."""

    name: str
    kind: str
    rows: int
    batches: list[int]
    reads: int
    note_hashes: int
    jar: str
    options: dict[str, str] | None
    source_format: str = "parquet"
    cluster: str = ""


def start_spark(plan: Plan) -> SparkSession:
    builder = SparkSession.Builder().master("local[2]")
    for key, value in {
        "spark.jars": plan.jar,
        "spark.driver.memory": "6g",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
        "spark.kryo.registrator": "org.apache.spark.HoodieSparkKryoRegistrar",
        "spark.sql.extensions": "org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.hudi.catalog.HoodieCatalog",
    }.items():
        builder.config(key, value)
    return builder.getOrCreate()


def batch(spark: SparkSession, plan: Plan, number: int) -> DataFrame:
    """Gives the load (number 0) or a round. Row n belongs to a day by its place among the rows."""
    rows, size = plan.rows, plan.batches[number - 1] if number else 0
    if number == 0:
        chosen = spark.range(rows)
    elif plan.kind == "appends":
        first = rows + sum(plan.batches[: number - 1])
        chosen = spark.range(first, first + size)
    else:  # recent ones fall within the last two days
        span = rows * 2 // DAYS if plan.kind == "recent" else rows
        chosen = spark.range(rows - span + number % (span // size), rows, span // size)
    hashes = ", ".join(f"substring(sha1(concat(id, '/{number}/{i}')), 1, 20)" for i in range(plan.note_hashes))
    return chosen.selectExpr(
        "md5(string(id)) AS id",
        f"string(date_add(date '2030-01-01', int(id * {DAYS} / {rows}))) AS day",
        f"bigint({number}) AS version",
        f"pmod(hash(id, {number}), {AMOUNTS}) AS amount",
        "concat('country ', pmod(hash(id), 50)) AS country",
        f"concat({hashes}) AS note",
    )


def submit(plan: Plan, first: bool) -> None:
    """Runs the pipeline's script, with a driver and executors in processes of their own."""
    home = Path("spark").resolve()  # under which the workers keep their logs
    if first:
        home.mkdir()
        for name in ("bin", "jars", "python"):
            (home / name).symlink_to(Path(pyspark.__file__).parent / name)
        (home / "RELEASE").touch()
    given = {"SPARK_HOME": str(home), "SPARK_SCALA_VERSION": "2.12", "SPARK_MASTER": plan.cluster, "HUDI_JARS": plan.jar}
    flags = ["--load", os.environ["SOURCE_PATH"]] if first else []
    subprocess.run(["pipeline/bin/submit.sh", *flags], env={**os.environ, **given}, check=True)


def write(spark: SparkSession, plan: Plan, source: Path, table: Path) -> None:
    os.environ.update(SOURCE_PATH=str(source), TABLE_PATH=str(table), CHECKPOINT_PATH=f"{table}-checkpoint")
    if plan.options is not None:
        spark.read.parquet(str(source)).write.format("hudi").options(**plan.options).mode("append").save(str(table))
    elif plan.cluster:
        submit(plan, not table.exists())
    else:  # the generated job, which joins this session
        runpy.run_path("pipeline/job/main.py", run_name="__main__")


def last_completion(table: Path) -> str:
    return max(path.stem.partition("_")[2] for path in (table / ".hoodie/timeline").glob("*commit"))


def queries(plan: Plan, number: int, since: str) -> dict[str, Query]:
    """Each round asks for another key and another range."""
    low = number * 7919 % (AMOUNTS - FILTERED)
    return {
        "full": ({}, "true"),
        "lookup": ({}, f"id = md5('{number * 104729 % plan.rows}')"),
        "filter": ({}, f"amount >= {low} AND amount < {low + FILTERED}"),
        "incremental": ({"hoodie.datasource.query.type": "incremental", "hoodie.datasource.read.begin.instanttime": since}, "true"),
    }


def read(spark: SparkSession, table: Path, query: Query, answers: list[str]) -> None:
    options, condition = query
    rows = spark.read.format("hudi").options(**options).load(str(table)).where(condition)
    count, checksum = rows.selectExpr("count(*)", f"sum(hash({COLUMNS}))").collect()[0]
    if not count:
        raise ValueError(f"no row for {query}")
    answers.append(f"{count} rows, {checksum}")


def timed(work: Callable[[], object]) -> float:
    start = time.monotonic()
    work()
    return time.monotonic() - start


def sizes(table: Path) -> dict[Path, int]:
    return {path: path.stat().st_size for path in table.rglob("*") if path.is_file() and path.suffix != ".crc"}


def measure(spark: SparkSession, plan: Plan) -> dict[str, Any]:
    table, rounds = Path(plan.name).resolve(), []
    answers: list[str] = []

    def commit(number: int) -> float:
        source = Path(f"input-{number}" if plan.source_format == "parquet" else "landing").resolve()
        batch(spark, plan, number).write.mode("ignore" if plan.source_format == "parquet" else "append").save(str(source), plan.source_format)
        return timed(lambda: write(spark, plan, source, table))

    load = commit(0)
    seen = sizes(table)
    stored = sum(size for path, size in seen.items() if ".hoodie" not in path.parts)
    for query in queries(plan, 0, "0").values() if plan.reads else []:  # a reader's JVM is warm
        read(spark, table, query, [])
    for number in range(1, len(plan.batches) + 1):
        since, before = last_completion(table), sum(seen.values())
        costs = {"write": commit(number)}
        seen.update(sizes(table))  # before the cleaner can remove a file
        costs["bytes"] = sum(seen.values()) - before
        for name, query in queries(plan, number, since).items() if number <= plan.reads else []:
            costs[name] = timed(partial(read, spark, table, query, answers))
        rounds.append(costs)
    read(spark, table, queries(plan, 0, "0")["full"], answers)
    return {"load": load, "stored": stored, "rounds": rounds, "answers": answers}


if __name__ == "__main__":
    given = Plan(**json.loads(sys.argv[1]))
    sys.path.insert(0, "pipeline/job")
    Path(f"{given.name}.json").write_text(json.dumps(measure(start_spark(given), given)), encoding="utf-8")
