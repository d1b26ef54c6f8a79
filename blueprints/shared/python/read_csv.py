"""Reads CSV files, whose headers need not agree."""

from __future__ import annotations

import unicodedata
import urllib.parse

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from absent import refuse_absent
from constants import (
    HEADER_ADVICE,
    MANY_TABLES,
    READ_OPTIONS,
    SCHEMA,
    STOP_PREFIX,
    STREAMS,
    TITLES,
)
from settings import Settings


def read_source(spark: SparkSession, settings: Settings, source_options: Settings) -> DataFrame:
    """Gives the name of each row's file."""
    if STREAMS:
        stream = spark.readStream.options(maxFileAge="36500d")  # a new file counts, however old its date
        rows = stream.schema(", ".join(SCHEMA)).options(**READ_OPTIONS).options(**source_options).csv(settings["SOURCE_PATH"])
    else:
        rows = spark.read.schema(", ".join(SCHEMA)).options(**READ_OPTIONS).options(**source_options).csv(settings["SOURCE_PATH"])
    return rows.select(F.input_file_name())


def read_batch(files: DataFrame, /, settings: Settings, source_options: Settings) -> DataFrame:
    """Reads each file by its own header."""
    spark = files.sparkSession
    options = {**READ_OPTIONS, "mode": "FAILFAST", "basePath": settings["SOURCE_PATH"], "__globPaths__": "false", **source_options}
    by_header: dict[tuple[str, ...], list[str]] = {}
    for (uri,) in sorted(files.distinct().collect()):
        path = urllib.parse.unquote(uri)
        wraps = set(path).isdisjoint("[{*?\\,")  # for a header of several lines, Spark takes the path for a pattern
        by_header.setdefault(tuple(spark.read.options(**options).csv(path, multiLine=wraps).columns), []).append(path)
    rows = spark.read.schema(", ".join(SCHEMA)).csv([])
    for header, paths in by_header.items():
        places = find_columns(rows.columns, header, paths[0])
        cells = spark.read.options(**options).csv(paths, ", ".join(f"`{title.replace('`', '``')}` string" for title in header))
        cells = cells.toDF(*(f"_{i}" for i in range(len(header))))
        cells = cells.select([F.lit(None) if i is None else F.col(f"_{i}") for i in places]).toDF(*rows.columns)
        refuse_absent(cells, [name for name, place in zip(rows.columns, places) if place is None], paths[0], settings)
        rows = rows.union(cells)
    return rows


def letters(title: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", title.lower()) if c.isalnum())


def find_columns(names: list[str], header: tuple[str, ...], path: str) -> list[int | None]:
    """Gives each column's place in a header. One may be absent, unless it may have been renamed."""
    titles = [TITLES.get(name, name).lower() for name in names]
    exact = {title.lower(): i for i, title in enumerate(header)}
    near: dict[str, int | None] = {}
    for title in exact.keys() - titles:
        near[letters(title)] = None if letters(title) in near else exact[title]
    places = [exact[title] if title in exact else near.pop(letters(title), None) for title in titles]
    missing = [name for name, place in zip(names, places) if place is None]
    unknown = [header[i] for i in sorted(set(range(len(header))).difference(places)) if header[i] != f"_c{i}"]
    if missing and (unknown or missing == names):
        raise ValueError(f"The header of {path} lacks {missing} and has {unknown}. {HEADER_ADVICE}")
    if MANY_TABLES:  # noqa: SIM102
        # A header tells no type, so a column that the database has gained can only wait. DMS adds its own to every table.
        if added := [title for title in unknown if not title.startswith("dms_")]:
            raise RuntimeError(f"{STOP_PREFIX}{path} has columns that hudigen.yaml lacks: {', '.join(added)}. Add them, by hudigen regen --schema.")
    return places
