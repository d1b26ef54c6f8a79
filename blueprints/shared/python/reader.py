"""Chooses the reader. read_source gives a DataFrame or a stream. Where that holds paths or messages, read_batch makes rows of them."""

from constants import BY_ID, BY_PATH, FORMAT, SETS_ASIDE, SOURCE

__all__ = ["read_batch", "read_source"]

if FORMAT == "csv":
    from read_csv import read_batch, read_source
elif BY_PATH:
    from read_parquet import read_batch, read_source
elif SOURCE == "files":
    from read_files import read_source
elif SOURCE == "kafka":
    from read_kafka import read_source
elif SOURCE == "jdbc":
    from read_jdbc import read_source
elif SOURCE == "hudi":
    from read_hudi import read_source
elif SOURCE == "dataframe":
    from read_dataframe import read_source

if SETS_ASIDE:
    from aside import read_batch
elif BY_ID:
    from registry import read_batch
