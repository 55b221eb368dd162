"""What a whole corpus loses. NumPy is imported only when a corpus is measured, not for those who only encode."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

from ..corpus.coverage.comparison import Comparison as Comparison
from ..corpus.coverage.report import CoverageReport as CoverageReport
from ..corpus.coverage.report import SchemeCoverage as SchemeCoverage
from ..corpus.coverage.tally import NO_FIX as NO_FIX
from ..corpus.coverage.tally import RARE as RARE
from ..errors import InputError
from ..files.corpus.batches import Place
from ..files.corpus.blocks import CorpusFile as CorpusFile
from ..files.corpus.corpus import Corpus as Corpus
from ..files.corpus.corpus import CorpusPaths
from ..files.corpus.layouts import LAYOUTS as LAYOUTS
from ..files.corpus.summary import CorpusSummary
from ..files.output import whole_file
from ..messages import message
from ..models.tokenizer import Tokenizer
from ..pipeline.scheme import Scheme
from ..results import Setup

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from multiprocessing.connection import Connection

_PREVIEWED = 4


def measure_coverage(
    corpus: CorpusPaths,
    tokenizers: Iterable[Tokenizer],
    *,
    layout: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    executor: "Executor | None" = None,
) -> CoverageReport:
    """Count what a corpus loses under each tokenizer.

    Args:
        corpus: A file of transcripts, compressed or not, a folder of them, or a list of several.
        tokenizers: They may belong to different models.
        layout, column: Where the transcript is, if recognition is wrong.
        encoding: The corpus's encoding, if it is not UTF-8.
        executor: Any from `concurrent.futures`. With none, the corpus is counted in this thread.

    >>> report = measure_coverage("vocab/punc-list.txt", [Tokenizer("cjkchar")])
    >>> report.as_json()[0]["lines_affected"]
    6
    """
    return deque(measuring(Corpus.of(corpus, encoding), tokenizers, layout, column, executor), maxlen=1)[0]


# For the page and the commands.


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


class Measurement(NamedTuple):
    """All that a run needs. It can be pickled, so that the whole run can take place in another process."""

    corpus: Corpus
    layout: str | None
    column: str | None
    subjects: list[tuple[Callable[[], Scheme], Setup]]
    notes: list[Any]  # of the vocabs that were built here

    @classmethod
    def of(
        cls, corpus: Corpus, tokenizers: Iterable[Tokenizer], layout: str | None, column: str | None
    ) -> "Measurement":
        if not (tokenizers := [*tokenizers]):
            raise InputError(message("coverage-no-scheme", "There is no scheme to measure. Give at least one."))
        for tokenizer in tokenizers:
            tokenizer.require_files()
        subjects = [(tokenizer.scheme.recipe(), tokenizer.setup) for tokenizer in tokenizers]
        return cls(corpus, layout, column, subjects, [tokenizer.model.build_note for tokenizer in tokenizers])

    def reports(
        self, executor: "Executor | None", affected: TextIO | None, every_unknown: bool = False
    ) -> Iterator[CoverageReport]:
        from ..corpus.coverage.exports import affected_lines_sink
        from ..corpus.coverage.fold import fold

        subjects = [(make(), setup) for make, setup in self.subjects]
        sink = affected_lines_sink(affected) if affected else None
        batches = self.corpus.batches(self.layout, self.column)
        yield from fold(self.corpus, batches, subjects, executor, sink, self.notes, every_unknown)


def measure_into(folder: Path, measurement: Measurement, progress: "Connection") -> CoverageReport:
    """Writes the report's files. It sends the lines and the share that are done, and stops if nobody listens."""
    from ..corpus.coverage import exports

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


def preview(corpus: Corpus, layout: str | None, column: str | None) -> tuple[CorpusSummary, list[tuple[Place, str]]]:
    """How the corpus starts to be read, and the first transcripts of its first files, with their places."""
    summary, first = CorpusSummary(corpus), []
    shown = corpus.files[:_PREVIEWED]
    for file in shown:
        records = summary.note(next(replace(corpus, files=(file,)).batches(layout, column))).records()
        first += [(records.place(at), text) for at, text in enumerate(records.texts[: _PREVIEWED // len(shown)])]
    return summary, first


def process_pool(count: int, start_method: str | None = None, niceness: int = 0) -> "Executor":
    from ..corpus import processes

    return processes.process_pool(count, start_method, niceness)


def write_unknowns(file: TextIO, report: CoverageReport) -> None:
    from ..corpus.coverage import exports

    exports.write_unknowns(file, report)
