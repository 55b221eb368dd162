"""Measures a corpus for some tokenizers, in this process or wholly in another one."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO

from ...errors import InputError
from ...files.corpus.corpus import Corpus
from ...files.model.build_note import BuildNote
from ...files.output import whole_file
from ...messages import message
from ...models.tokenizer import Tokenizer
from ...pipeline.scheme import Scheme
from ...results import Setup
from . import exports
from .report import CoverageReport

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from multiprocessing.connection import Connection


def measuring(
    corpus: Corpus,
    tokenizers: Iterable[Tokenizer],
    layout: str | None,
    column: str | None,
    executor: "Executor | None" = None,
    affected: TextIO | None = None,
    every_unknown: bool = False,
) -> Iterator[CoverageReport]:
    """Yields the growing report. The affected lines are written as CSV on the way.

    Unless `every_unknown` is set, the rarest unknowns are dropped when there are very many, to bound memory.
    """
    yield from Measurement.of(corpus, tokenizers, layout, column).reports(executor, affected, every_unknown)


class _Subject(NamedTuple):
    make_scheme: Callable[[], Scheme]
    setup: Setup
    note: BuildNote | None  # if the vocab was built from a corpus


class Measurement(NamedTuple):
    """All that a run needs. It can be pickled, so that the whole run can take place in another process."""

    corpus: Corpus
    layout: str | None
    column: str | None
    subjects: list[_Subject]

    @classmethod
    def of(
        cls, corpus: Corpus, tokenizers: Iterable[Tokenizer], layout: str | None, column: str | None
    ) -> "Measurement":
        if not (tokenizers := [*tokenizers]):
            raise InputError(message("coverage-no-scheme", "There is no scheme to measure. Give at least one."))
        for tokenizer in tokenizers:
            tokenizer.require_files()
        subjects = [_Subject(each.scheme.recipe(), each.setup, each.model.build_note) for each in tokenizers]
        return cls(corpus, layout, column, subjects)

    def reports(
        self, executor: "Executor | None", affected: TextIO | None, every_unknown: bool = False
    ) -> Iterator[CoverageReport]:
        from .fold import fold  # It imports NumPy, which those who only encode should not wait for.

        subjects = [(subject.make_scheme(), subject.setup) for subject in self.subjects]
        notes = [subject.note for subject in self.subjects]
        sink = exports.affected_lines_sink(affected) if affected else None
        batches = self.corpus.batches(self.layout, self.column)
        yield from fold(self.corpus, batches, subjects, executor, sink, notes, every_unknown)


def measure_into(folder: Path, measurement: Measurement, progress: "Connection") -> CoverageReport:
    """Writes the report's files. It sends the lines and the share that are done, and stops if nobody listens."""
    with whole_file(folder / "affected-lines.csv") as affected:
        for report in measurement.reports(None, affected):
            progress.send((report.parts[0].tally.lines, report.progress))
    with whole_file(folder / "unknowns.csv") as file:
        exports.write_unknowns(file, report)
    with whole_file(folder / "vocab-usage.csv") as file:
        exports.write_usage(file, report)
    with whole_file(folder / "coverage.json") as file:
        json.dump(report.as_json(), file, ensure_ascii=False)
    return report
