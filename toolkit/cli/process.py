"""What a command does when a pipe is closed, the disk is full, or a signal tells it to stop."""

import io
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from ..files.output import ReaderGoneError
from ..files.source import explained_os_errors
from ..translation import translated


class Output:
    """A standard stream in UTF-8. After its first failure, whatever is written to it is discarded."""

    def __init__(self, stream: TextIO | None, name: str, may_fail: bool = False) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        self._stream, self._name, self._may_fail = stream or io.StringIO(), name, may_fail
        self.outlives_reader = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._fail(error)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        # Otherwise Python would report the error again when it flushes the stream at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
        is_closed = isinstance(error, BrokenPipeError)
        if self._may_fail or (is_closed and self.outlives_reader):
            return
        if is_closed:
            raise ReaderGoneError from None
        with explained_os_errors(translated(self._name)):
            raise error


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP end the command through its `finally` blocks, which remove unfinished files."""
    owner = os.getpid()

    def stop(number: int, frame: object) -> None:
        if os.getpid() != owner:  # a forked worker owns no file, and its pool would catch the exception
            os._exit(128 + number)
        raise SystemExit(128 + number)

    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in known if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
