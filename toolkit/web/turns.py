"""Requests run one at a time, because threads that share the GIL all finish late."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """The next request waits for `seconds` at most, so a slow request does not block the others."""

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
