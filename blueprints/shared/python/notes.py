"""What a database's job keeps of a table beside Spark's checkpoint."""

from __future__ import annotations

import contextlib

from pyspark.sql import SparkSession

from settings import Settings, locate


def read_note(spark: SparkSession, settings: Settings, name: str) -> str:
    files, path = locate(spark, f"{settings['CHECKPOINT_PATH']}/hudigen-{name}")
    if not files.exists(path):
        return ""
    with contextlib.closing(files.open(path)) as stream:
        return bytes(stream.readAllBytes()).decode()


def write_note(spark: SparkSession, settings: Settings, name: str, text: str) -> None:
    files, path = locate(spark, f"{settings['CHECKPOINT_PATH']}/hudigen-{name}")
    with contextlib.closing(files.create(path)) as stream:
        stream.write(text.encode())
