"""The job behind --load, --backfill and the savepoint flags, for one of a database's tables: bin/lib/maintain.py."""

from __future__ import annotations

from maintain import main
from tables import open_pipeline, turn_of

if __name__ == "__main__":
    pipeline = open_pipeline()[1]
    with turn_of(pipeline["PIPELINE_TABLE"], pipeline):
        main()
