"""When a stream's batches start."""

from __future__ import annotations

import sys

from pyspark.sql.streaming.readwriter import DataStreamWriter

from constants import CONTINUOUS, EVERY_SECONDS
from settings import Settings


def scheduled(stream: DataStreamWriter, settings: Settings) -> DataStreamWriter:
    """Gives a stream its checkpoint and its trigger."""
    stream = stream.option("checkpointLocation", settings["CHECKPOINT_PATH"])
    if CONTINUOUS:
        if "--once" in sys.argv:
            return stream.trigger(availableNow=True)
        return stream.trigger(processingTime=f"{EVERY_SECONDS} seconds")
    else:
        return stream.trigger(availableNow=True)  # all that has piled up, as one commit
