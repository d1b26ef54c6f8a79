"""Refuses a file that lacks a column whose values matter."""

from __future__ import annotations

from pyspark.sql import DataFrame

from constants import FOR_TRANSFORM, LACK_ADVICE, ONLY_DELETES, WHILE_UNFILLED
from filled import filled
from settings import Settings


def refuse_absent(rows: DataFrame, absent: list[str], path: str, settings: Settings) -> None:
    """A file may lack a column while the table has no value in it, if the transform passes it on as it is."""
    if not absent:
        return
    copied = {name.lower() for name in absent if name in WHILE_UNFILLED}
    needed = filled(rows.sparkSession, settings, copied.__contains__)
    if FOR_TRANSFORM:
        needed += [name for name in absent if name in FOR_TRANSFORM]
    if ONLY_DELETES:  # noqa: SIM102
        if needed and ONLY_DELETES[0] not in absent and rows.where(f"NOT ({ONLY_DELETES[1]})").isEmpty():
            return  # a delete needs no values
    if needed:
        raise ValueError(f"{path} lacks {needed}. {LACK_ADVICE}")
