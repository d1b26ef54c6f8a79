"""Your own logic. hudigen writes this file once and never changes it."""

from __future__ import annotations

from collections.abc import Mapping

from pyspark.sql import DataFrame


def transform(rows: DataFrame, settings: Mapping[str, str]) -> DataFrame:
    """Gives the rows to write. Keep the columns that the decision record names.

    Drop no row: the stored one would stay. Filter in source.transform.

    settings holds the job's environment values by name.
    """
    return rows
