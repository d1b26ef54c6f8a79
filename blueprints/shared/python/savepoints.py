"""Makes, restores and drops savepoints, together with what the writer keeps beside the table."""

from __future__ import annotations

import re
import sys
import time
from typing import Any

from pyspark.sql import SparkSession

from checkpoint import begin_checkpoint
from constants import (
    DELETED_FOLDER,
    GUARDS_CHECKPOINT,
    KEEPS_CHECKPOINT,
    REMEMBERS_DELETES,
)
from settings import Settings, locate
from timeline import list_commits


def call(spark: SparkSession, settings: Settings, options: Settings, procedure: str, parameter: str, instant: str) -> None:
    """Calls one of Hudi's procedures. Each logs a failure and returns false, where one would expect an exception."""
    if not re.fullmatch(r"[0-9]+", instant):
        sys.exit("Set INSTANT to what --savepoint printed.")
    for key, value in options.items():  # without the index keys, a procedure would drop the index
        spark.conf.set(key, value)
    path = settings["TABLE_PATH"].replace("\\", "\\\\").replace("'", "\\'")
    if not spark.sql(f"CALL {procedure}(path => '{path}', {parameter} => '{instant}')").collect()[0][0]:
        sys.exit(f"Hudi's {procedure} failed for {instant}; its warning above says why.")


def kept_checkpoint(settings: Settings, name: str) -> str:
    if not settings["CHECKPOINT_PATH"]:
        sys.exit("Set CHECKPOINT_PATH, since the job's place in the source belongs to a savepoint.")
    return f"{settings['CHECKPOINT_PATH'].rstrip('/')}.savepoints/{name}"


def copy_folder(spark: SparkSession, source: str, target: str) -> None:
    """Replaces one folder by another. One that is absent counts as empty."""
    jvm: Any = spark._jvm
    files, old = locate(spark, source)
    new = locate(spark, target)[1]
    files.delete(new, True)
    if files.exists(old):
        jvm.org.apache.hadoop.fs.FileUtil.copy(files, old, files, new, False, spark._jsc.hadoopConfiguration())
    else:
        files.mkdirs(new)


def savepoint(spark: SparkSession, settings: Settings, options: Settings) -> None:
    commits = list_commits(spark, settings["TABLE_PATH"])
    if not commits:
        sys.exit(f"{settings['TABLE_PATH']} has no commit to keep.")
    if KEEPS_CHECKPOINT:
        kept = kept_checkpoint(settings, commits[-1])
    call(spark, settings, options, "create_savepoint", "commit_time", commits[-1])
    if KEEPS_CHECKPOINT:
        copy_folder(spark, settings["CHECKPOINT_PATH"], kept)
    if REMEMBERS_DELETES:
        deleted = f"{settings['TABLE_PATH']}/{DELETED_FOLDER}"
        copy_folder(spark, deleted, f"{deleted}-{commits[-1]}")
    print(f"Savepoint {commits[-1]}")


def rollback(spark: SparkSession, settings: Settings, options: Settings) -> None:
    if KEEPS_CHECKPOINT:
        kept = kept_checkpoint(settings, settings["INSTANT"])
    call(spark, settings, options, "rollback_to_savepoint", "instant_time", settings["INSTANT"])
    if REMEMBERS_DELETES:
        deleted = f"{settings['TABLE_PATH']}/{DELETED_FOLDER}"
        copy_folder(spark, f"{deleted}-{settings['INSTANT']}", deleted)
    print(f"The table is back at {settings['INSTANT']}.")
    if KEEPS_CHECKPOINT:
        files, path = locate(spark, kept)
        if not files.exists(path):
            sys.exit(f"There is no {kept}, so the job would skip what was rolled back; give it a new CHECKPOINT_PATH.")
        replaced = kept_checkpoint(settings, f"replaced-{int(time.time())}")
        copy_folder(spark, settings["CHECKPOINT_PATH"], replaced)
        copy_folder(spark, kept, settings["CHECKPOINT_PATH"])
        if GUARDS_CHECKPOINT:
            begin_checkpoint(spark, settings)  # one from before the first run is empty, and not lost
        print(f"So is the job's place in the source. The checkpoint that it had reached is now {replaced}.")


def drop_savepoint(spark: SparkSession, settings: Settings, options: Settings) -> None:
    if KEEPS_CHECKPOINT:
        files, kept = locate(spark, kept_checkpoint(settings, settings["INSTANT"]))
    call(spark, settings, options, "delete_savepoint", "instant_time", settings["INSTANT"])
    if KEEPS_CHECKPOINT:
        files.delete(kept, True)
    if REMEMBERS_DELETES:
        storage, deleted = locate(spark, f"{settings['TABLE_PATH']}/{DELETED_FOLDER}-{settings['INSTANT']}")
        storage.delete(deleted, True)
    print(f"Dropped the savepoint {settings['INSTANT']}.")
