"""Your own logic. hudigen writes this file once and never changes it."""

from __future__ import annotations

from collections.abc import Mapping

from pyspark.sql import DataFrame


def transform(rows: DataFrame, settings: Mapping[str, str]) -> DataFrame:
    """Gives the rows to write to the table settings["PIPELINE_TABLE"]. Keep the columns that its design names.

    Drop no row of a mirror: the stored one would stay. Filter in the table's source.transform.

    settings also holds the job's environment values by name.
    """
    return rows
