"""Spark SQL over a job's rows."""

from __future__ import annotations

from pyspark.sql import DataFrame


def quote(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def select(query: str, rows: DataFrame) -> DataFrame:
    rows.createOrReplaceTempView("incoming")
    return rows.sparkSession.sql(query)
