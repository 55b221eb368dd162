"""A corpus run for the page: in other processes, so that nobody's typing waits for it."""

import json
import os
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path

from toolkit.coverage import exports
from toolkit.coverage.fold import fold
from toolkit.coverage.processes import process_pool
from toolkit.coverage.report import CoverageReport
from toolkit.errors import InputError
from toolkit.files.corpus import Block
from toolkit.files.layouts import Layout
from toolkit.files.output import whole_file
from toolkit.files.vocab_writer import file_name, own_format
from toolkit.schemes.base import Scheme

FILES = {
    "unknowns.csv": "Unknowns (CSV)",
    "affected-lines.csv": "Affected lines (CSV)",
    "vocab-usage.csv": "Vocab usage (CSV)",
    "coverage.json": "Whole report (JSON)",
}
RUNS_AT_A_TIME = 2

_MOST_WORKERS = 2
_turns = threading.Semaphore(RUNS_AT_A_TIME)


def run(layout: Layout, blocks: Iterable[Block], schemes: list[Scheme], folder: Path) -> Iterator[CoverageReport]:
    """Yields the growing report, then leaves `FILES` in `folder`."""
    with _workers() as pool, whole_file(folder / "affected-lines.csv") as affected:
        for report in fold(layout, blocks, schemes, pool, exports.affected_lines_sink(affected)):
            yield report
    with whole_file(folder / "unknowns.csv") as file:
        exports.write_unknowns(file, report)
    with whole_file(folder / "vocab-usage.csv") as file:
        exports.write_usage(file, report)
    with whole_file(folder / "coverage.json") as file:
        json.dump(report.as_json(), file, ensure_ascii=False)


def write_extended_vocabs(report: CoverageReport, folder: Path) -> dict[str, Path | str]:
    """For each scheme that misses tokens, the file, or why it cannot be written."""
    written: dict[str, Path | str] = {}
    for index, part in enumerate(part for part in report.parts if exports.missing_tokens(part)):
        vocab = part.scheme.vocab
        path = folder / f"extended-{index + 1}-{file_name(vocab, own_format(vocab))}"
        try:
            with whole_file(path) as file:
                file.write(exports.extended_vocab(part))
            written[part.scheme.name] = path
        except InputError as error:
            written[part.scheme.name] = str(error)
    return written


@contextmanager
def _workers() -> Iterator[ProcessPoolExecutor]:
    # Spawned, since forking a server that has threads can deadlock.
    count = min(_MOST_WORKERS, max(1, (os.cpu_count() or 1) - 1))
    pool = process_pool(count, "spawn", niceness=10)
    _turns.acquire()
    try:
        yield pool
    except BrokenProcessPool:
        raise InputError("The run was stopped, probably for lack of memory. Try fewer schemes.") from None
    finally:
        # A cancelled run's workers finish the blocks that they hold. Only the next run waits for that.
        threading.Thread(target=_retire, args=(pool,), daemon=True).start()


def _retire(pool: ProcessPoolExecutor) -> None:
    pool.shutdown(cancel_futures=True)
    _turns.release()
