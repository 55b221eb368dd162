"""Runs a corpus through an executor, batch by batch, and merges the results in order."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import chain, repeat
from operator import itemgetter

from ...diagnosis.vocab.makeup import shown_text
from ...files.corpus.batches import Batch
from ...files.corpus.corpus import Corpus
from ...files.corpus.summary import CorpusSummary
from ...files.model.build_note import BuildNote
from ...files.vocab.vocab import is_special
from ...pipeline.scheme import Scheme
from ...results import Setup
from ..processes import in_order
from .exports import AffectedLines, AffectedSink
from .report import CoverageReport
from .scheme_coverage import SchemeCoverage, ShownEntry
from .tally import Tally
from .worker import BatchResult, CountingTask, count_batch


def fold(
    corpus: Corpus,
    batches: Iterable[Batch],
    subjects: list[tuple[Scheme, Setup]],
    executor: Executor | None = None,
    affected: AffectedSink | None = None,
    notes: Iterable[BuildNote | None] = (),
    every_unknown: bool = False,
) -> Iterator[CoverageReport]:
    """Yields the growing report after each batch. Closing the generator cancels the run."""
    schemes = [scheme for scheme, _ in subjects]
    for scheme in schemes:
        scheme.require_files(exact=True)
    parts = [
        SchemeCoverage(
            setup, _ordinary_entries(scheme), Tally(is_bounded=not every_unknown), size=len(scheme.vocab), note=note
        )
        for (scheme, setup), note in zip(subjects, chain(notes, repeat(None)), strict=False)
    ]
    report = CoverageReport(CorpusSummary(corpus), parts)
    twins = [
        type(scheme)(part.note.twin_of(scheme.files), scheme.chosen, scheme.text_language)
        for scheme, part in zip(schemes, parts, strict=True)
        if part.note and part.note.twin
    ]
    task = CountingTask.of(schemes, affected is not None, report.compares, any(part.note for part in parts), twins)
    for result in in_order(executor, partial(count_batch, task), map(report.corpus.note, batches)):
        report.add(result)
        if affected:
            affected(_affected_lines(report, result))
        yield report
    report.require_transcripts()


def _ordinary_entries(scheme: Scheme) -> list[ShownEntry]:
    vocab = scheme.vocab
    return [ShownEntry(shown_text(vocab, entry.text), entry.id) for entry in vocab if not is_special(entry.text)]


def _affected_lines(report: CoverageReport, result: BatchResult) -> AffectedLines:
    columns = report.columns(*report.file_column("file"), "line", "transcript")
    named = (
        {"line": place.line, "transcript": text, "file": place.file} | part.names
        for part, lines in zip(report.parts, result.affected, strict=True)
        for place, text in lines
    )
    rows = [*map(itemgetter(*columns), named)]
    return AffectedLines(columns, rows)
