"""How a writer's rows reach the table."""

from __future__ import annotations

from pyspark.sql import DataFrame

from constants import LISTS_ERASURES, REMEMBERS_DELETES, SORTED_BY, WRITES_SQL
from deleted import keep_deleted
from erased import list_erased
from queries import quote
from settings import Settings

if WRITES_SQL:
    from write_sql import commit
else:

    def commit(rows: DataFrame, settings: Settings, options: Settings) -> None:
        """Makes one commit. Save mode append also creates the table; overwrite would delete it."""
        if not rows.isEmpty():
            if SORTED_BY:
                plain = {name.lower() for name, kind in rows.dtypes if "<" not in kind}  # a batch may lack a column
                if order := [quote(name) for name in SORTED_BY if name.lower() in plain]:
                    rows = rows.sortWithinPartitions(*order)
            rows.write.format("hudi").options(**options).mode("append").save(settings["TABLE_PATH"])


def write(rows: DataFrame, settings: Settings, options: Settings) -> None:
    if REMEMBERS_DELETES:
        if LISTS_ERASURES:
            options = list_erased(rows.sparkSession, settings, options)
        keep_deleted(rows, settings, lambda kept: commit(kept, settings, options))
    else:
        commit(rows, settings, options)
