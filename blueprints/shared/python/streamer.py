"""The streamer's entry: bin/lib/streamer.py, or fenced_streamer.py."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Iterator
from typing import Any

from py4j.protocol import Py4JJavaError  # type: ignore[import-untyped]
from pyspark.java_gateway import launch_gateway

from constants import BATCH_PREFIX, LEASE_PREFIX, LEASED
from fence import under_way
from lease import sole_writer


@contextlib.contextmanager
def room_for_a_table(files: Any, metadata: Any) -> Iterator[None]:
    """The streamer makes a table only where there is no directory, or an empty .hoodie, and the lease has made a directory."""
    if LEASED:
        new = all(file.getPath().getName().startswith(LEASE_PREFIX) for file in files.listStatus(metadata.getParent()))
    else:
        new = all(file.getPath().getName().startswith(BATCH_PREFIX) for file in files.listStatus(metadata.getParent()))
    if new:
        files.mkdirs(metadata)
    try:
        yield
    finally:
        if new and not files.listStatus(metadata):  # which --load would take for a table
            files.delete(metadata, False)


def is_past_reading(jvm: Any) -> bool:
    """Says whether the streamer is seen to sleep between batches, or to write one, which the timeline then shows. It has no hook for either."""
    past = r"\.sleepBeforeNextIngestion\(|WriteClient\.(upsert|insert|bulkInsert|commit)\([^)]*\),[^,(]*\.StreamSync\."
    return any(re.search(past, jvm.org.apache.commons.lang3.ArrayUtils.toString(stack)) for stack in jvm.java.lang.Thread.getAllStackTraces().values())


def main(arguments: list[str]) -> None:
    # No session: the streamer starts its own.
    gateway = launch_gateway()  # type: ignore[no-untyped-call]
    jvm = gateway.jvm
    hadoop, table = jvm.org.apache.hadoop.fs, arguments[arguments.index("--target-base-path") + 1]
    conf = jvm.org.apache.spark.deploy.SparkHadoopUtil.get().newConfiguration(jvm.org.apache.spark.SparkConf())
    files = hadoop.FileSystem.newInstance(hadoop.Path(table).toUri(), conf)  # Hudi may close the shared one
    words = gateway.new_array(jvm.java.lang.String, len(arguments))
    words[:] = arguments
    if LEASED:
        with sole_writer(jvm, files, table), room_for_a_table(files, hadoop.Path(table, ".hoodie")):
            try:
                jvm.org.apache.hudi.utilities.streamer.HoodieStreamer.main(words)
            except Py4JJavaError as error:
                error.java_exception.printStackTrace()
                sys.exit(1)
            except TypeError:  # Py4J takes a class that it cannot find for a package
                sys.exit("Spark cannot find Hudi's streamer; add the hudi-utilities bundle to HUDI_JARS.")
    else:
        with under_way(files, hadoop.Path(table), lambda: is_past_reading(jvm)), room_for_a_table(files, hadoop.Path(table, ".hoodie")):
            try:
                jvm.org.apache.hudi.utilities.streamer.HoodieStreamer.main(words)
            except Py4JJavaError as error:
                error.java_exception.printStackTrace()
                sys.exit(1)
            except TypeError:  # Py4J takes a class that it cannot find for a package
                sys.exit("Spark cannot find Hudi's streamer; add the hudi-utilities bundle to HUDI_JARS.")


if __name__ == "__main__":
    main(sys.argv[1:])
