"""Corpus runs for the page. They use other processes, so that nobody's typing waits for them."""

import os
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

from .. import InputError, Tokenizer, limits
from ..api import coverage
from ..messages import message
from . import storage

FILES = {
    "unknowns.csv": message("download-corpus-unknowns", "Unknowns (CSV)"),
    "affected-lines.csv": message("download-corpus-affected", "Affected lines (CSV)"),
    "vocab-usage.csv": message("download-corpus-usage", "Vocab usage (CSV)"),
    "coverage.json": message("download-corpus-report", "Whole report (JSON)"),
}
RUNS_AT_A_TIME = 2

_MOST_WORKERS = 2
_MOST_RUNS = 200
_POLL_SECONDS = 0.1


class _CancelledError(Exception):
    pass


@dataclass
class CorpusRun:
    inputs: object  # The result is out of date once the page's inputs differ from these.
    folder: Path = field(default_factory=storage.new_folder)
    last_seen: float = field(default_factory=time.monotonic)
    lines: int = 0
    progress: float | None = None
    cancelled: bool = False
    error: str | None = None
    result: Any = None

    @property
    def is_going(self) -> bool:
        return not (self.cancelled or self.error or self.result)

    def keep_alive(self) -> None:
        self.last_seen = time.monotonic()
        for path in (self.folder, *self.folder.glob("*")):
            storage.keep(path)

    def advance(self, lines: int, progress: float) -> None:
        self.stop_if_unwanted()
        self.lines, self.progress = lines, progress

    def stop_if_unwanted(self) -> None:
        self.cancelled |= time.monotonic() - self.last_seen > limits.PAGE_SILENT_SECONDS
        if self.cancelled:
            raise _CancelledError


_runs: dict[str, CorpusRun] = {}
_lock = threading.Lock()
_turns = ThreadPoolExecutor(RUNS_AT_A_TIME)


def start(inputs: object, work: Callable[[CorpusRun], object]) -> str:
    """Gives the run's name. `work` returns the result."""
    with _lock:
        if len(_runs) >= _MOST_RUNS:
            raise InputError(
                message(
                    "page-many-runs",
                    "The server has too many corpus runs. Try again later, or use `vocabscope coverage`.",
                )
            )
        _runs[name := secrets.token_urlsafe()] = run = CorpusRun(inputs)
    _turns.submit(_carry_out, run, work)
    return name


def named(name: str) -> CorpusRun | None:
    return _runs.get(name)


def discard(name: str) -> None:
    with _lock:
        run = _runs.pop(name, None)
    if run:
        run.cancelled = True
        shutil.rmtree(run.folder, ignore_errors=True)


def sweep() -> None:
    for name, run in [*_runs.items()]:
        if time.monotonic() - run.last_seen > limits.PAGE_KEEPS_SECONDS:
            discard(name)


def stop_all() -> None:
    for name in [*_runs]:
        discard(name)
    _turns.shutdown()


def _carry_out(run: CorpusRun, work: Callable[[CorpusRun], object]) -> None:
    try:
        run.stop_if_unwanted()
        run.result = work(run)
    except _CancelledError:
        shutil.rmtree(run.folder, ignore_errors=True)
    except InputError as error:
        run.error = error.message
    except BrokenProcessPool:
        run.error = message("page-run-stopped", "The run was stopped, probably for lack of memory. Try fewer schemes.")
    finally:
        if run.is_going:
            run.error = message("page-run-failed", "The run failed because of a fault in vocabscope.")


@contextmanager
def workers() -> Iterator[Executor]:
    # Workers are spawned, because forking a server that has threads can deadlock.
    pool = coverage.process_pool(min(_MOST_WORKERS, max(1, (os.cpu_count() or 1) - 1)), "spawn", niceness=10)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def count(
    run: CorpusRun, corpus: coverage.Corpus, tokenizers: list[Tokenizer], layout: str | None, column: str | None
) -> coverage.CoverageReport:
    """Like `measure`, but it writes no files."""
    with workers() as pool:
        for report in coverage.measuring(corpus, tokenizers, layout, column, pool):
            run.advance(report.parts[0].tally.lines, report.progress)
    return report


def measure(
    run: CorpusRun, corpus: coverage.Corpus, tokenizers: list[Tokenizer], layout: str | None, column: str | None
) -> coverage.CoverageReport:
    """Leaves `FILES` in the run's folder. A worker also merges and writes, since that would slow everyone's typing."""
    measurement = coverage.Measurement.of(corpus, tokenizers, layout, column)
    heard, told = Pipe(duplex=False)
    with workers() as pool, heard, told:  # The pipe closes before the pool, which stops a cancelled worker.
        finished = pool.submit(coverage.measure_into, run.folder, measurement, told)
        while not finished.done():
            run.stop_if_unwanted()
            if heard.poll(_POLL_SECONDS):
                run.advance(*heard.recv())
        return finished.result()
