"""Lets the code of one table serve each of a database's tables in turn."""

from __future__ import annotations

import contextlib
import re
import sys
import traceback
from collections.abc import Callable, Iterator

from pyspark.sql import SparkSession

from constants import RENAMED, SECTION, SOURCE, TABLES
from rename import STORED_AS
from settings import (
    OF_TABLE,
    Settings,
    fetch_pipeline,
    read_settings,
    read_table_file,
    start_spark,
)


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
    if SECTION == "WRITE" and SOURCE == "kafka":
        OF_TABLE.update(TOPIC_PREFIX=whole["SOURCE_NAME"], SOURCE_NAME=re.sub(r"[^A-Za-z0-9._-]", "_", f"{whole['SOURCE_NAME']}.{source}"))
    elif SOURCE == "files":
        OF_TABLE.update(SOURCE_PATH=f"{whole.get('SOURCE_PATH', '').rstrip('/')}/{source.replace('.', '/', 1)}")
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
