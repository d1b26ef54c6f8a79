"""Where XTable keeps other formats' metadata."""

from __future__ import annotations

import sys

from pyspark.sql import SparkSession

from settings import locate

FORMAT_FOLDERS = {"ICEBERG": "metadata", "DELTA": "_delta_log"}


def drop_format(spark: SparkSession, table: str, target: str) -> None:
    """The next sync writes it anew, from the table as it is then."""
    files, path = locate(spark, f"{table}/{FORMAT_FOLDERS[target]}")
    if not files.exists(path):
        return
    inside = files.listFiles(path, True)
    while inside.hasNext():
        if inside.next().getPath().getName().startswith(".hoodie_partition_metadata"):
            sys.exit(f"{path} is a partition, and XTable writes there too. Remove XTable's files from it, take its readers out of reads.engines, and run this again.")
    if not files.delete(path, True):
        sys.exit(f"Cannot delete {path}, which is out of date. Give this job the right to, and run it again.")
