"""The job behind --load, --backfill and the savepoint flags: bin/lib/maintain.py."""

from __future__ import annotations

import sys

from constants import ERASES, EXPIRES, FENCED, LEASED, LOAD_OPTIONS, PURGES
from erase import erase
from expire import expire
from fence import under_way
from lease import sole_writer
from load import backfill, load
from savepoints import drop_savepoint, rollback, savepoint
from settings import fetch_pipeline, locate, read_options, read_settings, start_spark


def main() -> None:
    settings = read_settings()
    tasks = {"load": load, "backfill": backfill, "savepoint": savepoint, "rollback": rollback, "drop-savepoint": drop_savepoint}
    if ERASES:
        tasks["erase"] = erase
    if EXPIRES:
        tasks["expire"] = expire
    if settings["TASK"] not in tasks:
        sys.exit(f"TASK must be one of {', '.join(tasks)}, not {settings['TASK']}")
    spark = start_spark()
    fetch_pipeline(spark, settings)
    options = {key: value for key, value in read_options(spark, settings).items() if key.startswith("hoodie.")}
    if LOAD_OPTIONS:
        options.update(LOAD_OPTIONS)
    if LEASED and PURGES:  # noqa: SIM102
        if settings["DRY_RUN"] and settings["TASK"] in ("erase", "expire"):  # which only reads, beside any writer
            tasks[settings["TASK"]](spark, settings, options)
            return
    if FENCED:
        tasks.update({name: under_way(*locate(spark, settings["TABLE_PATH"]))(tasks[name]) for name in ("load", "backfill")})
    if LEASED:
        with sole_writer(spark._jvm, *locate(spark, settings["TABLE_PATH"])):
            tasks[settings["TASK"]](spark, settings, options)
    else:
        tasks[settings["TASK"]](spark, settings, options)


if __name__ == "__main__":
    main()
