"""Decodes Avro messages by the schemas that a registry has for them."""

from __future__ import annotations

import base64
import json
import urllib.error
import urllib.request

from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.avro.functions import from_avro

from constants import (
    AVRO_AS_TEXT,
    NO_ROW,
    NOTICE_ID,
    NOTICE_SCHEMA,
    NOTICE_VALUE,
    PLACE_COLUMNS,
    SCHEMA_ID,
)
from settings import Settings


def fetch_schema(schema_id: int, settings: Settings, source_options: Settings) -> str:
    request = urllib.request.Request(f"{settings['SCHEMA_REGISTRY_URL']}/schemas/ids/{schema_id}")
    if "basic.auth.user.info" in source_options:
        credentials = base64.b64encode(source_options["basic.auth.user.info"].encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {credentials}")
    with urllib.request.urlopen(request, timeout=60) as response:
        return str(json.load(response)["schema"])


def decode(messages: DataFrame, settings: Settings, source_options: Settings) -> DataFrame:
    """Adds each message's row, by the schema that its five-byte header names."""
    header = F.expr(SCHEMA_ID)
    parts, known = [], []
    for (schema_id,) in sorted(messages.select(header.alias("id")).dropna().distinct().collect(), reverse=True):
        try:
            schema = fetch_schema(schema_id, settings, source_options)
        except urllib.error.HTTPError as error:
            if error.code == 404:
                continue
            raise
        row = from_avro(F.expr("substring(message.value, 6)"), schema, {"mode": "PERMISSIVE"})
        parts.append(messages.where(header == schema_id).withColumn("row", row))
        known.append(schema_id)
    rows = messages.where(header.isNull() | ~header.isin(known)).withColumn("row", F.expr(NO_ROW))
    for part in reversed(parts):
        rows = part.unionByName(rows, allowMissingColumns=True)
    return rows


def read_batch(messages: DataFrame, /, settings: Settings, source_options: Settings) -> DataFrame:
    """Decodes each message by the schema that its five-byte header names."""
    header = F.expr("CAST(conv(hex(substring(value, 1, 5)), 16, 10) AS BIGINT)")
    parts = []
    for (schema_id,) in sorted(messages.select(header).distinct().collect(), reverse=True):
        if schema_id is None or schema_id >> 32:
            raise ValueError("A message lacks the registry's header; is source.format right?")
        if NOTICE_VALUE:  # noqa: SIM102
            if schema_id == NOTICE_ID:  # an empty snapshot, from read_topic
                payload = F.expr("string(substring(value, 6))")
                parts.append(messages.where(header == schema_id).select(F.lit(NOTICE_SCHEMA).alias("schema"), payload.alias("payload"), *PLACE_COLUMNS))
                continue
        schema = fetch_schema(schema_id, settings, source_options)
        if AVRO_AS_TEXT:
            # Without logical types, each value is as Connect's JSON would have it, and job/select.sql reads both alike.
            row = from_avro(F.expr("substring(value, 6)"), schema.replace('"logicalType"', '"logical"'))
            payload = F.to_json(row, {"ignoreNullFields": "false"})
            parts.append(messages.where(header == schema_id).select(F.lit(schema).alias("schema"), payload.alias("payload"), *PLACE_COLUMNS))
        else:
            row = from_avro(F.expr("substring(value, 6)"), schema)
            parts.append(messages.where(header == schema_id).select(row.alias("row"), *PLACE_COLUMNS).select("row.*", *PLACE_COLUMNS))
    rows = parts[0]
    for part in parts[1:]:
        rows = rows.unionByName(part, allowMissingColumns=True)
    return rows
