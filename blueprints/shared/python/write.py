"""How a writer's rows reach the table."""

from __future__ import annotations

from pyspark.sql import DataFrame

from constants import LISTS_ERASURES, REMEMBERS_DELETES, WRITES_SQL
from deleted import keep_deleted
from erased import list_erased
from settings import Settings

if WRITES_SQL:
    from write_sql import commit
else:

    def commit(rows: DataFrame, settings: Settings, options: Settings) -> None:
        """Makes one commit. Save mode append also creates the table; overwrite would delete it."""
        if not rows.isEmpty():
            rows.write.format("hudi").options(**options).mode("append").save(settings["TABLE_PATH"])


def write(rows: DataFrame, settings: Settings, options: Settings) -> None:
    if REMEMBERS_DELETES:
        if LISTS_ERASURES:
            options = list_erased(rows.sparkSession, settings, options)
        keep_deleted(rows, settings, lambda kept: commit(kept, settings, options))
    else:
        commit(rows, settings, options)
