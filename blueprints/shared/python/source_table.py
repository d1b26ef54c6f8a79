"""Reads a mirror's source table over JDBC, with each value as the mirror would hold it."""

from __future__ import annotations

import sys
from collections.abc import Mapping

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from constants import KEY, MANY_TABLES, RENAMED
from rename import STORED_AS
from settings import Settings, read_secrets

CONNECTIONS = 8

# How each database gives a value as the text that the table's value was made from. The drivers' own types lose digits and zones.
AS_TEXT = {
    "postgresql": {
        "": "CASE WHEN {0} IS DISTINCT FROM NULL THEN concat({0}) END",
        "ARRAY": "to_json({0})::text",
        "bytea": "encode({0}, 'hex')",
        "money": "{0}::numeric::text",
        "time with time zone": "replace(({0} AT TIME ZONE 'UTC')::text, '+00', 'Z')",
        "interval": "'P' || extract(year FROM {0}) || 'Y' || extract(month FROM {0}) || 'M' || extract(day FROM {0}) || 'DT' ||"
        " extract(hour FROM {0}) || 'H' || extract(minute FROM {0}) || 'M' || extract(second FROM {0})::float8 || 'S'",
    },
    "mysql": {
        "": "CAST({0} AS CHAR)",
        "float": "CAST({0} + 0e0 AS CHAR)",
        "time": "TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM TIME_FORMAT({0}, '%H:%i:%s.%f')))",
        "bit": "LPAD(BIN({0}), {1}, '0')",
        **dict.fromkeys(("binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob"), "HEX({0})"),
    },
}
IN_UTC = {"postgresql": "SET TIME ZONE 'UTC'", "mysql": "SET time_zone = '+00:00'"}


def quote(name: str, mark: str = "`") -> str:
    return mark + name.replace(mark, mark * 2) + mark


class Source:
    """The source table, over JDBC."""

    def __init__(self, spark: SparkSession, settings: Settings) -> None:
        self.spark = spark
        self.dialect = settings["JDBC_URL"].partition(":")[2].partition(":")[0]
        self.mark = "`" if self.dialect == "mysql" else '"'
        if MANY_TABLES:
            self.home, _, self.name = settings["SOURCE_TABLE"].partition(".")
        else:
            self.home, _, self.name = settings["SOURCE_TABLE"].rpartition(".")
        if not self.home:
            sys.exit("Write SOURCE_TABLE as schema.table.")
        self.table = f"{quote(self.home, self.mark)}.{quote(self.name, self.mark)}"
        secrets = read_secrets(spark, settings)
        self.options = {"driver": settings["JDBC_DRIVER"], "user": settings["JDBC_USER"], "fetchsize": "10000"}
        self.options.update(url=secrets.get("jdbc.url", settings["JDBC_URL"]), password=secrets.get("jdbc.password", ""))
        if self.dialect in IN_UTC:
            self.options["sessionInitStatement"] = IN_UTC[self.dialect]
        if self.dialect == "mysql":
            self.options["useCursorFetch"] = "true"  # or its driver holds the whole result
        self.json: set[str] = set()

    def query(self, sql: str, **more: str) -> DataFrame:
        return self.spark.read.format("jdbc").options(dbtable=f"({sql}) q", **self.options, **more).load()

    def read(self, types: Mapping[str, str]) -> DataFrame:
        """Gives the rows in these columns and types."""
        if self.dialect not in AS_TEXT:
            rows = self.query(f"SELECT * FROM {self.table}")
            return rows.select([F.col(quote(name)).cast(kind).alias(name) for name, kind in types.items()])
        catalog = self.query("SELECT table_schema s, table_name t, column_name c, data_type d, numeric_precision p FROM information_schema.columns")
        found = {row.c.lower(): row for row in catalog.where((F.col("s") == self.home) & (F.col("t") == self.name)).collect()}
        missing = [name for name in types if name.lower() not in found]
        if missing:
            sys.exit(f"{self.table} has no {', '.join(missing)} that JDBC_USER may read.")
        self.json = {name for name in types if found[name.lower()].d == "json"}
        if RENAMED:
            self.json = {STORED_AS.get(("", name.lower()), name) for name in self.json}
        forms = AS_TEXT[self.dialect]
        described = [found[name.lower()] for name in types]
        texts = [forms.get(c.d, forms[""]).format(quote(c.c, self.mark), c.p) + f" AS c{i}" for i, c in enumerate(described)]
        slices: dict[str, str] = {}
        if RENAMED:
            first = next((c for name, c in found.items() if quote(STORED_AS.get(("", name), name)).lower() == KEY[0].lower()), None)
        else:
            first = found.get(KEY[0].strip("`").lower())
        if first and first.d in ("smallint", "int", "integer", "bigint"):
            key = quote(first.c, self.mark)
            low, high = self.query(f"SELECT min({key}) AS low, max({key}) AS high FROM {self.table}").collect()[0]
            if low is not None and high < 2**63:
                texts.append(f"{key} AS slice")
                slices = {"partitionColumn": "slice", "lowerBound": str(low), "upperBound": str(high), "numPartitions": str(CONNECTIONS)}
        rows = self.query(f"SELECT {', '.join(texts)} FROM {self.table}", **slices)
        return rows.select([typed(F.col(f"c{i}"), name, kind, described[i].d) for i, (name, kind) in enumerate(types.items())])


def typed(text: Column, name: str, kind: str, theirs: str) -> Column:
    """Gives a value its type in the table. One that the table cannot hold ends the comparison."""
    if theirs == "bit" and kind != "string":
        text = F.conv(text, 2, 10) if kind != "binary" else F.lpad(F.conv(text, 2, 16), 16, "0").substr(17 - F.ceil(F.length(text) / 8) * 2, F.lit(16))
    if kind == "binary":
        value = F.unhex(text)
    elif kind == "array<binary>":
        value = F.transform(F.from_json(text, "array<string>"), lambda v: F.unhex(F.substring(v, 3, 2**30)))
    elif kind.startswith("array<") and kind.count("<") == 1:
        value = F.from_json(text, "array<string>").cast(kind)
    else:
        value = F.from_json(text, kind) if "<" in kind else text.cast(kind)
    fits = value.isNotNull() | text.isNull() | text.startswith("0000-00-00")
    if kind.startswith("decimal"):
        fits &= text.isNull() | ~text.rlike("[.][0-9]{" + kind[:-1].partition(",")[2] + "}0*[1-9]")
    return F.when(fits, value).otherwise(F.raise_error(f"The source's {name} holds a value that does not fit {kind}.")).alias(name)
