"""Writes by CREATE TABLE and INSERT, for the Spark SQL writer."""

from __future__ import annotations

from typing import Any

from pyspark.sql import DataFrame

from constants import DURABLE, PARTITION_ORDER, TABLE_NAME
from queries import quote
from settings import Settings, read_sql


def open_table(rows: DataFrame, settings: Settings) -> str:
    """Creates the table if need be, gives it any column that it lacks, and returns its name."""
    spark = rows.sparkSession
    database = quote(settings["CATALOG_DATABASE"])
    table = f"{database}.{TABLE_NAME}"
    columns = {field.name: f"{quote(field.name)} {field.dataType.simpleString()}" for field in rows.schema}
    if PARTITION_ORDER:
        for name in PARTITION_ORDER:  # Hudi wants them in the order of PARTITIONED BY
            columns[name] = columns.pop(name)
    jvm: Any = spark._jvm
    path = jvm.org.apache.hadoop.fs.Path(settings["TABLE_PATH"])
    files = path.getFileSystem(spark._jsc.hadoopConfiguration())
    location = files.makeQualified(path).toString()

    spark.sql(f"CREATE DATABASE IF NOT EXISTS {database}")
    create = read_sql("create.sql").replace("${TABLE}", table).replace("${COLUMNS}", ", ".join(columns.values()))
    spark.sql(create.replace("${TABLE_PATH}", location.replace("\\", "\\\\").replace("'", "\\'")))
    found = spark.sql(f"DESCRIBE TABLE EXTENDED {table}").where("col_name = 'Location'").collect()[-1].data_type
    if not jvm.org.apache.hadoop.fs.Path(found).equals(files.makeQualified(path)):
        raise ValueError(f"The catalog has {table} at {found}, not at TABLE_PATH; set CATALOG_DATABASE for this environment.")

    stored = {name.lower() for name in spark.table(table).columns}
    added = [column for name, column in columns.items() if name.lower() not in stored]
    if added:
        spark.sql(f"ALTER TABLE {table} ADD COLUMNS ({', '.join(added)})")
    return table


def commit(rows: DataFrame, settings: Settings, options: Settings) -> None:
    """Makes one commit, by job/write.sql."""
    if rows.isEmpty():
        return
    spark = rows.sparkSession
    for key, value in options.items():
        if key not in DURABLE:
            spark.conf.set(key, value)
    table = open_table(rows, settings)
    # INSERT matches columns by position, so they are named in the table's order.
    have = {name.lower() for name in rows.columns}
    names = [name for name in spark.table(table).columns if name.lower() in have or not name.startswith("_hoodie_")]
    columns = ", ".join(quote(name) if name.lower() in have else f"NULL AS {quote(name)}" for name in names)
    rows.createOrReplaceTempView("prepared")
    spark.sql(read_sql("write.sql").replace("${TABLE}", table).replace("${COLUMNS}", columns))
