"""What the commands that stream a corpus share."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ..api.coverage import LAYOUTS, Corpus, CorpusFile, collect_rarely, process_pool
from ..errors import InputError
from ..files.corpus.batches import Broken
from ..messages import message
from ..translation import translated

if TYPE_CHECKING:
    from concurrent.futures import Executor

Report = TypeVar("Report")


def add_corpus_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "corpus", nargs="+", metavar="CORPUS", help="files or folders of transcripts, or - for standard input"
    )
    parser.add_argument("--layout", choices=LAYOUTS, help="default: recognised")
    parser.add_argument("--column", help="the transcript's header, JSON key, or position from 1")


def add_corpus_flags(parser: ArgumentParser) -> None:
    add_corpus_arguments(parser)
    add_jobs_flag(parser)


def add_jobs_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=_positive, default=min(os.cpu_count() or 1, 4), metavar="N", help="processes")


def corpus_paths(options: Namespace) -> list[Path]:
    return [Path("/dev/stdin" if path == "-" else path) for path in options.corpus]


def corpus_encoding(options: Namespace) -> str | None:
    encoding: str | None = options.text_encoding or (None if options.corpus == ["-"] else options.encoding)
    return encoding


def given_corpus(options: Namespace) -> Corpus:
    if options.corpus == ["-"]:
        return Corpus.of_file(CorpusFile(None, corpus_encoding(options)))
    return Corpus.of(corpus_paths(options), corpus_encoding(options))


@contextmanager
def workers(options: Namespace) -> Iterator["Executor | None"]:
    """Enter this before NumPy is imported, so that NumPy starts no threads that compete with the workers."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from concurrent.futures import BrokenExecutor  # here, to keep the other commands quick to start

    collect_rarely()  # With one job, this process is the worker.
    try:
        with process_pool(options.jobs) if options.jobs > 1 else nullcontext() as executor:
            yield executor
    except BrokenExecutor:
        raise InputError(
            message("worker-stopped", "A worker was stopped, probably for lack of memory. Use fewer --jobs.")
        ) from None


def last_report(reports: Iterator[Report], state: Callable[[Report], tuple[float, int]]) -> Report:
    """Shows a progress bar on a terminal. `state` gives a report's progress and its number of lines."""
    if not sys.stderr.isatty():
        return deque(reports, maxlen=1)[0]
    from tqdm import tqdm

    with tqdm(total=100, leave=False, bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}") as bar:
        for report in reports:
            progress, lines = state(report)
            bar.set_postfix_str(translated(message("cli-progress", "{lines:,} lines", lines=lines)), refresh=False)
            bar.update(int(100 * progress) - bar.n)
    return report


def _positive(text: str) -> int:
    if not 1 <= int(text) <= 61:  # the most that a process pool takes on Windows
        raise ArgumentTypeError("give a number from 1 to 61")
    return int(text)


def refusals(lines: Iterable[Broken]) -> Iterator[str]:
    for each in lines:
        yield message("cli-line-refused", "{place} gets no tokens. {reason}", place=each.heading, reason=each.reason)
