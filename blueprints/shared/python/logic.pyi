"""The team's job/logic.py."""

from collections.abc import Mapping

from pyspark.sql import DataFrame

def transform(rows: DataFrame, settings: Mapping[str, str]) -> DataFrame: ...
