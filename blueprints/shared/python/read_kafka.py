"""Reads a topic."""

from __future__ import annotations

from typing import Any

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.avro.functions import from_avro
from pyspark.sql.protobuf.functions import from_protobuf

from constants import (
    BY_ID,
    CAPPED,
    CONNECTOR_RUN,
    FORMAT,
    MANY_TABLES,
    NOTICE_VALUE,
    NOTICES,
    PARSE_MODE,
    PLACE_COLUMNS,
    PROTOBUF_MESSAGE,
    READ_OPTIONS,
    SCHEMA,
    SETS_ASIDE,
    WHOLE_MESSAGE,
)
from settings import Settings, read_avro_schema


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    if CAPPED:
        return read_topic(spark.readStream.options(**READ_OPTIONS, maxOffsetsPerTrigger=settings["BATCH_CAP"]), settings, source_options)
    else:
        return read_topic(spark.readStream.options(**READ_OPTIONS), settings, source_options)


def read_topic(reader: Any, settings: Settings, source_options: Settings) -> DataFrame:
    reader = reader.format("kafka").option("subscribe", settings["SOURCE_NAME"])
    reader = reader.option("kafka.bootstrap.servers", settings["KAFKA_BOOTSTRAP_SERVERS"])
    reader = reader.option("kafka.isolation.level", "read_committed")  # by default, aborted messages are read too
    reader = reader.options(**{key if key == "failOnDataLoss" else f"kafka.{key}": value for key, value in source_options.items()})
    if MANY_TABLES:  # noqa: SIM102
        if NOTICE_VALUE:
            reader = reader.option("subscribe", f"{settings['SOURCE_NAME']},{settings['TOPIC_PREFIX']}{NOTICES}")
    messages: DataFrame = reader.load()
    if NOTICE_VALUE:
        if MANY_TABLES:
            # The notifications have a topic of their own, whose partitions must not pass for the table's.
            apart = F.when(messages.topic == settings["SOURCE_NAME"], messages.partition).otherwise(-1 - messages.partition)
            messages = messages.withColumns({"partition": apart, "source_table": F.lit(settings["SOURCE_TABLE"])})
        # The connector's notification of an empty snapshot stands for that snapshot's last row. Its others are dropped.
        messages = messages.withColumn("value", F.expr(NOTICE_VALUE))
    messages = messages.where("value IS NOT NULL")  # a tombstone holds no row
    if CONNECTOR_RUN:
        messages = messages.selectExpr("value", f"{CONNECTOR_RUN} AS _connector_run")
    elif PLACE_COLUMNS:
        messages = messages.selectExpr("value", "partition AS kafka_partition", "offset AS kafka_offset")
    if SETS_ASIDE:
        return messages.selectExpr(WHOLE_MESSAGE)
    elif BY_ID and PLACE_COLUMNS:
        return messages
    elif BY_ID:
        return messages.select("value")
    elif PLACE_COLUMNS:
        return messages.select(parse("value", settings).alias("row"), *PLACE_COLUMNS).select("row.*", *PLACE_COLUMNS)
    else:
        return messages.select(parse("value", settings).alias("row")).select("row.*")


def parse(value: str, settings: Settings) -> Column:
    """Gives the row that a column of bytes holds."""
    if FORMAT == "json":
        return F.from_json(F.col(value).cast("string"), ", ".join(SCHEMA), {"mode": PARSE_MODE})
    elif FORMAT == "avro":
        return from_avro(value, read_avro_schema(), {"mode": PARSE_MODE})
    else:
        options = {"emit.default.values": "true", "mode": PARSE_MODE}  # a 0 or "" is not sent, and would be read as null
        return from_protobuf(value, PROTOBUF_MESSAGE, settings["PROTOBUF_DESCRIPTOR"], options)
