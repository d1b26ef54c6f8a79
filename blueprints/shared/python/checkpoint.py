"""Notices a checkpoint that has been lost. Without it the job would append rows again, or Hudi's sink would skip batches."""

from __future__ import annotations

import hashlib
import sys

from pyspark.sql import SparkSession

from constants import CHECKPOINT_LOST
from settings import Settings, locate


def begin_checkpoint(spark: SparkSession, settings: Settings) -> None:
    files, token = locate(spark, f"{settings['CHECKPOINT_PATH']}/hudigen")
    files.createNewFile(token)


def guard_checkpoint(spark: SparkSession, settings: Settings) -> None:
    """Stops if the table has been written from this checkpoint, and it is gone. A file in the table's folder remembers each one."""
    digest = hashlib.sha256(settings["CHECKPOINT_PATH"].rstrip("/").encode()).hexdigest()[:16]
    table, used = locate(spark, f"{settings['TABLE_PATH']}/.hudigen-checkpoint-{digest}")
    files, folder = locate(spark, settings["CHECKPOINT_PATH"])
    if not table.exists(used):
        begin_checkpoint(spark, settings)
        table.createNewFile(used)
    elif not (files.exists(folder) and len(files.listStatus(folder))):
        sys.exit(CHECKPOINT_LOST)
