"""A Spark session for tests: one JSON request a line on descriptor 3, one reply a line on 4."""

import contextlib
import io
import json
import os
import runpy
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession

REQUESTS, REPLIES = 3, 4


@dataclass
class Job:
    """A Python file to run as __main__."""

    file: str
    args: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    dir: str = "."
    conf: dict[str, str] = field(default_factory=dict)


@dataclass
class Request:
    """Each action uses only some of the fields."""

    action: str
    sql: str = ""
    path: str = ""
    format: str = ""
    options: dict[str, str] = field(default_factory=dict)
    job: Job | None = None


@dataclass
class Reply:
    """What an action gave, or why it failed."""

    rows: list[list[str]] = field(default_factory=list)
    text: str = ""
    error: str = ""


def strings(frame: DataFrame) -> list[list[str]]:
    """Collect a frame as text. Columns are renamed first, since a result may repeat a name."""
    names = [f"c{i}" for i in range(len(frame.columns))]
    cast = frame.toDF(*names).selectExpr(*(f"cast({name} as string)" for name in names))
    return [["NULL" if value is None else value for value in row] for row in cast.collect()]


def sql(spark: SparkSession, request: Request) -> Reply:
    """Run one statement."""
    frame = spark.sql(request.sql)
    return Reply(rows=strings(frame) if frame.columns else [])


def write_file(spark: SparkSession, request: Request) -> Reply:
    """Write elsewhere and rename, so that a running reader never sees half a file."""
    target = Path(request.path, f"input-{time.time_ns()}.{request.format}")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=".") as staging:
        writer = spark.sql(request.sql).coalesce(1).write.format(request.format)
        writer.options(**request.options).mode("overwrite").save(os.path.abspath(staging))
        (part,) = Path(staging).glob("part-*")
        part.touch()
        shutil.move(part, target)
    return Reply(text=str(target))


def write_table(spark: SparkSession, request: Request) -> Reply:
    """Write through Hudi's DataSource."""
    writer = spark.sql(request.sql).write.format("hudi").options(**request.options)
    writer.mode("append").save(request.path)
    return Reply()


def read_table(spark: SparkSession, request: Request) -> Reply:
    """Query a table as the view t."""
    table = spark.read.format("hudi").options(**request.options).load(request.path)
    table.createOrReplaceTempView("t")
    try:
        return sql(spark, request)
    finally:
        spark.catalog.dropTempView("t")


@contextlib.contextmanager
def as_main(job: Job) -> Iterator[None]:
    """Give the interpreter a job's arguments, environment and import path, then take them back."""
    home = Path(job.file).resolve().parent
    argv, path, environ, cwd = sys.argv, sys.path[:], dict(os.environ), os.getcwd()
    try:
        sys.argv = [job.file, *job.args]
        sys.path.insert(0, str(home))
        os.environ.update(job.env)
        os.chdir(job.dir)
        yield
    finally:
        os.chdir(cwd)
        sys.argv, sys.path[:] = argv, path
        os.environ.clear()
        os.environ.update(environ)
        for name, module in list(sys.modules.items()):
            file = vars(module).get("__file__")
            if file and Path(file).resolve().is_relative_to(home):
                del sys.modules[name]


def settings(spark: SparkSession) -> dict[str, str]:
    """Read the session's SQL settings. SET would mask secrets."""
    pairs = spark._jsparkSession.conf().getAll().toList()
    return {pair._1(): pair._2() for pair in (pairs.apply(i) for i in range(pairs.size()))}


def temporary_views(spark: SparkSession) -> set[str]:
    """Name the session's temporary views."""
    return {row.viewName for row in spark.sql("SHOW VIEWS").collect() if row.isTemporary}


@contextlib.contextmanager
def restored(spark: SparkSession) -> Iterator[None]:
    """Undo what a job does to the session."""
    before, views, database = settings(spark), temporary_views(spark), spark.catalog.currentDatabase()
    try:
        yield
    finally:
        if SparkSession.getActiveSession() is None:
            raise RuntimeError("the job stopped a session that it had not started")
        for query in spark.streams.active:
            query.stop()
        spark.catalog.setCurrentDatabase(database)
        for view in temporary_views(spark) - views:
            spark.catalog.dropTempView(view)
        after = settings(spark)
        # Spark's own interface refuses to unset the static settings that a job's builder passes.
        conf = spark._jsparkSession.sessionState().conf()
        for key in after.keys() - before.keys():
            conf.unsetConf(key)
        for key, value in before.items() - after.items():
            conf.setConfString(key, value)


def run(spark: SparkSession, request: Request) -> Reply:
    """Run a job as spark-submit would, but in this session."""
    job, reply, printed = request.job, Reply(), io.StringIO()
    if job is None:
        raise ValueError("the request names no job")
    with restored(spark), as_main(job), contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        for key, value in job.conf.items():
            spark.conf.set(key, value)
        try:
            runpy.run_path(job.file, run_name="__main__")
        except SystemExit as stop:
            if stop.code:
                reply.error = f"the job exited with: {stop.code}\n{printed.getvalue()}"
        except Exception:  # noqa: BLE001 - the test decides what a failure means
            reply.error = traceback.format_exc()
    reply.text = printed.getvalue()
    return reply


ACTIONS: dict[str, Callable[[SparkSession, Request], Reply]] = {
    action.__name__: action for action in (sql, write_file, write_table, read_table, run)
}


def answer(line: str) -> Reply:
    """Carry out one request, in a new session if a job has stopped the last."""
    fields = json.loads(line)
    if "job" in fields:
        fields["job"] = Job(**fields["job"])
    request = Request(**fields)
    try:
        return ACTIONS[request.action](SparkSession.builder.getOrCreate(), request)
    except Exception:  # noqa: BLE001 - the test decides what a failure means
        return Reply(error=traceback.format_exc())


def main() -> None:
    """Answer until the test closes the pipe."""
    with open(REQUESTS, encoding="utf-8") as requests, open(REPLIES, "w", encoding="utf-8") as replies:
        for line in requests:
            print(json.dumps(asdict(answer(line))), file=replies, flush=True)


if __name__ == "__main__":
    main()
