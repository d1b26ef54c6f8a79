"""Shows that a batch is under way, so that --erase and --expire can wait for it."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from typing import Any

from constants import (
    BATCH_LAPSE_SECONDS,
    BATCH_PREFIX,
    BATCH_RENEW_SECONDS,
    BATCH_STALLED,
)


@contextlib.contextmanager
def under_way(files: Any, table: Any, is_over: Callable[[], bool] | None = None) -> Iterator[None]:
    """Keeps a file beside the table's data, from before a batch reads which rows stay out until it has committed.

    Around many batches, a new file takes the old one's place whenever is_over says that no earlier batch needs that.
    """
    mine: list[Any] = []
    done = threading.Event()

    def add() -> None:
        mine.append(table.suffix(f"/{BATCH_PREFIX}{uuid.uuid4()}"))
        files.create(mine[-1]).close()

    def renew(renewed: float) -> None:
        while not done.wait(BATCH_RENEW_SECONDS):
            before, began = renewed, time.time()
            with contextlib.suppress(Exception):  # the storage may answer next time
                for path in mine:
                    files.create(path).close()
                renewed = began
                if is_over and len(mine) == 1:
                    add()
                if is_over and is_over():
                    files.delete(mine[0], False)
                    del mine[0]
            if time.time() - before > BATCH_LAPSE_SECONDS:
                print(BATCH_STALLED, file=sys.stderr, flush=True)
                os._exit(1)

    renewer = threading.Thread(target=renew, args=[time.time()], daemon=True)
    add()
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()
        for path in mine:
            files.delete(path, False)
