"""The job behind --verify, for a database's tables: bin/lib/verify.py."""

from __future__ import annotations

import sys

from pyspark.sql import SparkSession

from constants import TABLES
from settings import Settings, locate
from source_table import Source
from tables import open_pipeline, succeeds, turn_of
from verify import main


def verify_table(spark: SparkSession, whole: Settings, name: str) -> bool:
    def compare() -> None:
        files, properties = locate(spark, settings["TABLE_PATH"] + "/.hoodie/hoodie.properties")
        if files.exists(properties):
            return main()
        source = Source(spark, settings)
        if source.query(f"SELECT count(*) AS n FROM {source.table}").collect()[0][0]:
            sys.exit(f"{source.table} has rows, and there is no table at {settings['TABLE_PATH']}.")
        print(f"{source.table} is empty, and has no table yet.")

    with turn_of(name, whole) as settings:
        return succeeds(spark, name, compare)


def verify_tables() -> None:
    spark, whole = open_pipeline()
    names = [whole["PIPELINE_TABLE"]] if whole["PIPELINE_TABLE"] else list(TABLES)
    failed = [name for name in names if not verify_table(spark, whole, name)]
    if failed:
        sys.exit(f"{len(failed)} of {len(names)} tables differ from their sources, or could not be compared: {', '.join(failed)}.")
    print(f"Compared {len(names)} tables, and each equals its source.")


if __name__ == "__main__":
    verify_tables()
