"""Gives columns the names that source.headers has for them."""

from __future__ import annotations

from typing import Any

from pyspark.sql import DataFrame

from constants import RENAMED

STORED_AS = {(within, title.lower()): name for within, title, name in RENAMED}


def rename_fields(kind: Any, within: str) -> None:
    if isinstance(kind, dict):
        rename_fields(kind.get("elementType", kind.get("valueType")), within)
        for field in kind.get("fields", []):
            field["name"] = STORED_AS.get((within, field["name"].lower()), field["name"])
            rename_fields(field["type"], within + field["name"] + ".")


def renamed(rows: DataFrame) -> DataFrame:
    """Gives columns and fields the names that the table has for them."""
    schema = rows.schema.jsonValue()
    rename_fields(schema, "")
    fields = rows.schema.fromJson(schema).fields
    rows = rows.toDF(*(f"_{i}" for i in range(len(fields))))
    return rows.select([rows[i].cast(field.dataType).alias(field.name, metadata=field.metadata) for i, field in enumerate(fields)])
