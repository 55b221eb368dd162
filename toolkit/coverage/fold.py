"""Runs a corpus through an executor, block by block, and merges the results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from itertools import chain

from ..errors import file_error
from ..files.corpus import Block, CorpusFile
from ..files.layout_recognition import recognise_layout
from ..files.layouts import Layout
from ..schemes.base import Scheme
from .report import CoverageReport
from .worker import BlockResult, Job, count_block

AffectedSink = Callable[[list[tuple[str, int, str]]], None]

_BLOCKS_UNDER_WAY = 16


def open_corpus(corpus: CorpusFile, layout: str | None, column: str | None) -> tuple[Layout, Iterator[Block]]:
    """The file is read once, so it may be a pipe."""
    blocks = corpus.blocks()
    head = next((block for block in blocks if block.text.strip()), None)
    if head is None:
        raise file_error(corpus.name, "the file is empty. Give a file of transcripts.")
    return recognise_layout(corpus.name, head, layout, column), chain([head], blocks)


def fold(
    layout: Layout,
    blocks: Iterable[Block],
    schemes: list[Scheme],
    executor: Executor | None = None,
    affected: AffectedSink | None = None,
) -> Iterator[CoverageReport]:
    """Yields the growing report after each block. Closing the generator cancels the run."""
    for scheme in schemes:
        scheme.require_files()
    job, report = Job.of(schemes, layout, affected is not None), CoverageReport(layout, schemes)
    results = (count_block(job, block) for block in blocks) if executor is None else _in_order(executor, job, blocks)
    for result in results:
        report.add(result)
        if affected:
            affected(result.affected)
        yield report
    report.require_transcripts()


def _in_order(executor: Executor, job: Job, blocks: Iterable[Block]) -> Iterator[BlockResult]:
    # Not Executor.map, which would read the whole corpus into its queue.
    under_way: deque[Future[BlockResult]] = deque()
    try:
        for block in blocks:
            under_way.append(executor.submit(count_block, job, block))
            if len(under_way) >= _BLOCKS_UNDER_WAY or under_way[0].done():
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        for future in under_way:
            future.cancel()
