"""Runs a corpus through an executor, block by block, and merges the results in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from itertools import chain, repeat
from typing import Any, NamedTuple, TypeVar

from ..diagnosis.makeup import shown_text
from ..files.build_note import BuildNote
from ..files.corpus import Block
from ..files.layouts import Layout
from ..files.vocab import is_special
from ..results import Setup
from ..schemes.base import Scheme
from .report import CoverageReport, SchemeCoverage
from .worker import BlockResult, Job, count_block


class AffectedLines(NamedTuple):
    """The lines of one block that lose text."""

    columns: list[str]
    rows: list[tuple[Any, ...]]


AffectedSink = Callable[[AffectedLines], None]
Result = TypeVar("Result")

_BLOCKS_UNDER_WAY = 16


def fold(
    layout: Layout,
    blocks: Iterable[Block],
    subjects: list[tuple[Scheme, Setup]],
    executor: Executor | None = None,
    affected: AffectedSink | None = None,
    notes: Iterable[BuildNote | None] = (),
) -> Iterator[CoverageReport]:
    """Yields the growing report after each block. Closing the generator cancels the run."""
    schemes = [scheme for scheme, _ in subjects]
    for scheme in schemes:
        scheme.require_files(exact=True)
    parts = [
        SchemeCoverage(setup, _ordinary_entries(scheme), size=len(scheme.vocab), note=note)
        for (scheme, setup), note in zip(subjects, chain(notes, repeat(None)), strict=False)
    ]
    report = CoverageReport(layout, parts)
    twins = [
        type(scheme)(part.note.twin_of(scheme.files), scheme.chosen, scheme.text_language)
        for scheme, part in zip(schemes, parts, strict=True)
        if part.note and part.note.twin
    ]
    job = Job.of(schemes, layout, affected is not None, report.compares, any(part.note for part in parts), twins)
    for result in in_order(executor, partial(count_block, job), blocks):
        report.add(result)
        if affected:
            affected(_affected_lines(report, result))
        yield report
    report.require_transcripts()


def _ordinary_entries(scheme: Scheme) -> list[tuple[str, int]]:
    return [(shown_text(scheme.vocab, entry.text), entry.id) for entry in scheme.vocab if not is_special(entry.text)]


def _affected_lines(report: CoverageReport, result: BlockResult) -> AffectedLines:
    columns = report.columns("line", "transcript")
    rows = [
        (part.setup.scheme, *line, part.setup.model)[: len(columns)]
        for part, lines in zip(report.parts, result.affected, strict=True)
        for line in lines
    ]
    return AffectedLines(columns, rows)


def in_order(
    executor: Executor | None, task: Callable[[Block], Result], blocks: Iterable[Block]
) -> Generator[Result, None, None]:
    if executor is None:
        yield from map(task, blocks)
        return
    # Not Executor.map, which would read the whole corpus into its queue.
    under_way: deque[Future[Result]] = deque()
    try:
        for block in blocks:
            under_way.append(executor.submit(task, block))
            if len(under_way) >= _BLOCKS_UNDER_WAY or under_way[0].done():
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        for future in under_way:
            future.cancel()
