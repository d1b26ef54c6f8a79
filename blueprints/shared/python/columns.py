"""Writes the parts of a table's query that list its columns, among them those that the source has gained."""

from __future__ import annotations

import json
import re
import sys
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from constants import BITS_TYPE, DECLARED, FORMAT, NESTED, OWN_SQL, TITLES_SENT
from notes import read_note, write_note
from settings import Settings, locate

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


def read_fields(schema: str) -> dict[str, Any]:
    try:
        if FORMAT == "json":
            return {field["field"]: field for field in json.loads(schema)["fields"][0]["fields"]}
        else:
            return {field["name"]: read_field(field["type"]) for field in json.loads(schema)["fields"][0]["type"][1]["fields"]}
    except (TypeError, LookupError, ValueError):  # the query refuses what is not a change
        return {}


def find_undeclared(spark: SparkSession, settings: Settings) -> set[str]:
    """Gives the columns that the job has taken in, and that hudigen.yaml still lacks."""
    declared = {TITLES_SENT.get(name, name).lower() for name in DECLARED}
    return {title for title in read_note(spark, settings, "added").split() if title.lower() not in declared}


def find_columns(spark: SparkSession, settings: Settings, schemas: list[dict[str, Any]]) -> dict[str, str]:
    """Gives the columns to read from messages of these schemas, the newest last. At any other difference the query stops, and says what to do."""
    columns, titles = dict(DECLARED), {name: TITLES_SENT.get(name, name).lower() for name in DECLARED}
    sent = {title.lower() for fields in schemas for title in fields}
    if sent and not sent.issuperset(titles.values()):
        # A column may be declared before its first change comes. One that the table has was dropped or renamed.
        files, properties = locate(spark, settings["TABLE_PATH"] + "/.hoodie/hoodie.properties")
        stored = spark.read.format("hudi").load(settings["TABLE_PATH"]).columns if files.exists(properties) else []
        columns = {name: kind for name, kind in columns.items() if titles[name] in sent or name in stored}
    newest: dict[str, Any] = next(filter(None, reversed(schemas)), {})
    taken = find_undeclared(spark, settings)
    renamed = not newest.keys() >= taken  # or so it may be, if there is a new one too
    for title, field in newest.items():
        null_so_far = field.get("optional") and "default" not in field and not renamed
        if title in taken or null_so_far and title.lower() not in titles.values() and re.fullmatch("[A-Za-z][A-Za-z0-9_]*", title):
            columns[title] = type_of(field)
    if added := columns.keys() - DECLARED.keys() - taken:
        print(f"Table {settings['PIPELINE_TABLE']} gains {', '.join(sorted(added))}. Declare that, by hudigen regen --schema.", file=sys.stderr, flush=True)
        write_note(spark, settings, "added", " ".join(sorted(taken | added)))
    elif renamed and newest and {*map(str.lower, newest)} <= {*titles.values(), *map(str.lower, taken)}:  # it was dropped, or its new name is declared
        write_note(spark, settings, "added", " ".join(sorted(taken & newest.keys())))
    return columns


def follow_columns(messages: DataFrame, settings: Settings) -> bool:
    """Fills in the query's blanks for these messages, and says whether there are any."""
    last_sent = messages.groupBy("schema").agg(F.expr("coalesce(max(bigint(get_json_object(payload, '$.ts_us'))), 0)")).collect()
    columns = find_columns(messages.sparkSession, settings, [read_fields(row[0]) for row in sorted(last_sent, key=lambda row: row[1])])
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
    return bool(last_sent)
