"""Holds a checkpoint and its table together. Apart, the job would append rows again or miss some."""

from __future__ import annotations

import hashlib
import sys

from pyspark.sql import SparkSession

from constants import CHECKPOINT_AHEAD, CHECKPOINT_LOST, SKIPS_ONLY
from settings import Settings, locate
from timeline import list_commits


def begin_checkpoint(spark: SparkSession, settings: Settings) -> None:
    files, offsets = locate(spark, f"{settings['CHECKPOINT_PATH']}/offsets")
    files.mkdirs(offsets)


def guard_checkpoint(spark: SparkSession, settings: Settings) -> None:
    """Stops if one of the two has started afresh without the other. The table's folder has a file for each checkpoint that it has had."""
    digest = hashlib.sha256(settings["CHECKPOINT_PATH"].rstrip("/").encode()).hexdigest()[:16]
    table, used = locate(spark, f"{settings['TABLE_PATH']}/.hudigen-checkpoint-{digest}")
    files, offsets = locate(spark, f"{settings['CHECKPOINT_PATH']}/offsets")
    if SKIPS_ONLY:
        known = table.exists(used)
    else:
        known = table.exists(used.getParent()) and any(s.getPath().getName().startswith(".hudigen-checkpoint-") for s in table.listStatus(used.getParent()))
    written = list_commits(spark, settings["TABLE_PATH"])
    if known and written and not files.exists(offsets):
        sys.exit(CHECKPOINT_LOST)
    if not known and not written and files.exists(offsets) and len(files.listStatus(offsets)):
        sys.exit(CHECKPOINT_AHEAD)
    begin_checkpoint(spark, settings)
    table.createNewFile(used)
