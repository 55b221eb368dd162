"""Requests take turns. Python threads that run together all finish late, and their visitors then stay in step."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """A request that outlasts its turn goes on beside the next ones, so a slow one holds up nobody."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._queue = threading.Lock()
        self._finished = threading.Event()
        self._deadline = time.monotonic()

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._queue:
            self._finished.wait(self._deadline - time.monotonic())
            self._finished = finished = threading.Event()
            self._deadline = time.monotonic() + self._seconds
        try:
            yield
        finally:
            finished.set()
