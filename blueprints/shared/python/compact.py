"""The compactor: job/compact.py."""

from __future__ import annotations

from constants import LOCK_KEY
from settings import fetch_pipeline, read_options, read_settings, start_spark


def main() -> None:
    settings = read_settings()
    spark = start_spark()
    fetch_pipeline(spark, settings)
    # The compactor is a second writer. It needs the lock keys, and without the index keys it would drop the index.
    for key, value in read_options(spark, settings).items():
        if key.startswith("hoodie."):
            spark.conf.set(key, value)
    path = settings["TABLE_PATH"].replace("\\", "\\\\").replace("'", "\\'")
    if LOCK_KEY:
        # Unless the call itself names the lock provider, this release takes a file lock that the writer does not see.
        lock = f"{LOCK_KEY}={spark.conf.get(LOCK_KEY)}"
        spark.sql(f"CALL run_compaction(op => 'execute', path => '{path}', options => '{lock}')").show(truncate=False)
    else:
        spark.sql(f"CALL run_compaction(op => 'execute', path => '{path}')").show(truncate=False)


if __name__ == "__main__":
    main()
