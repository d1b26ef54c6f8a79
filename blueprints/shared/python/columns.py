"""Writes the parts of a table's query that list its columns, among them those that the source has gained."""

from __future__ import annotations

import contextlib
import json
import re
from typing import Any

from pyspark.sql import DataFrame

from constants import BITS_TYPE, DECLARED, FORMAT, NESTED, OWN_SQL, TITLES_SENT

# The types that hudigen's --schema would declare, by Debezium's name for a kind of value or else by its plain type.
TYPES = {
    "Date": "date", "MicroTimestamp": "timestamp_ntz", "ZonedTimestamp": "timestamp", "MicroTime": "string", "Bits": BITS_TYPE, "Decimal": "decimal(20,0)",
    "int16": "smallint", "int32": "int", "int": "int", "int64": "bigint", "long": "bigint", "float": "float", "double": "double", "boolean": "boolean", "bytes": "binary",
}  # fmt: skip


def read_field(field: Any) -> dict[str, Any]:
    """Gives a column's schema as Kafka Connect's JSON has it."""
    if FORMAT == "json":
        return dict(field)
    else:
        if isinstance(field, str):
            return {"type": field}
        if isinstance(field, list):
            return {**read_field(next(kind for kind in field if kind != "null")), "optional": True}
        return {key.removeprefix("connect."): value for key, value in field.items()}


def type_of(field: dict[str, Any]) -> str:
    theirs, length, scale = (field.get("parameters", {}).get(f"__debezium.source.column.{fact}", "") for fact in ("type", "length", "scale"))
    if field["type"] == "array":
        return f"array<{type_of({**read_field(field['items']), 'parameters': field.get('parameters', {})}).removesuffix('_ntz')}>"
    if re.match("_?(NUMERIC|DECIMAL)", theirs):
        if int(length or 0) in (0, 131089):  # of no fixed precision
            return "decimal(38,18)"
        return f"decimal({length},{scale or 0})" if 0 <= int(scale or 0) <= int(length) <= 38 else "string"
    if theirs.startswith("BOOL") or theirs.startswith("TINYINT") and length == "1":
        return "boolean"
    return TYPES.get(field.get("name", "").rpartition(".")[2]) or TYPES.get(field["type"], "string")


def find_added(schema: str) -> dict[str, str]:
    """Gives the undeclared columns that are null in all older rows. At any other the query stops, and says what to do."""
    if FORMAT == "json":
        fields = {field["field"]: field for field in json.loads(schema)["fields"][0]["fields"]}
    else:
        fields = {field["name"]: read_field(field["type"]) for field in json.loads(schema)["fields"][0]["type"][1]["fields"]}
    known = {*map(str.lower, DECLARED), *TITLES_SENT}
    return {
        name: type_of(field)
        for name, field in fields.items()
        if name.lower() not in known and field.get("optional") and "default" not in field and re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name)
    }


def follow_columns(messages: DataFrame) -> bool:
    """Fills in the query's blanks for the newest message's columns, and says whether there is any message."""
    count, schema = messages.selectExpr("count(*)", "max_by(schema, bigint(get_json_object(payload, '$.ts_us')))").collect()[0]
    columns = dict(DECLARED)
    with contextlib.suppress(TypeError, LookupError, ValueError):  # the query refuses what is not a change
        columns.update(find_added(schema))
    declared, typed, unfit = [], [], {}
    for name, kind in columns.items():
        texts, element = f"plain['{name.lower()}']", re.sub("^array<(.*)>$", r"\1", kind)
        if name in NESTED:
            kind, element, value = "nested", "nested", NESTED[name]
        elif element == "binary":
            value = f"unbase64({texts}[0])" if kind == element else f"transform({texts}, v -> unbase64(v))"
        else:
            value = f"try_cast({texts}{'[0]' * (kind == element)} AS {kind})"
        declared.append(f"'{name.lower()}', '{element}{'[]' * (kind != element)}'")
        typed.append(f"{value} AS `{name}`")
        if element not in ("nested", "string", "binary"):
            unfit[element] = f"try_cast(v AS {element}) IS NULL"
        if element.startswith("decimal"):  # which would be rounded
            unfit[element] += " OR v RLIKE '[.][0-9]{" + element[:-1].partition(",")[2] + "}0*[1-9]'"
    cases = " ".join(f"WHEN c.type = '{element}' THEN {test}" for element, test in unfit.items())
    OWN_SQL.update(declared=", ".join(declared), typed=", ".join(typed), unfit=f"CASE {cases} ELSE false END" if cases else "false")
    return bool(count)
