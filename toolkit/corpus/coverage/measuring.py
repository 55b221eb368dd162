"""Measures a corpus for some tokenizers, in this process or wholly in another one."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO

from ...diagnosis.vocab.makeup import shown_text
from ...errors import InputError
from ...files.corpus.batches import Broken
from ...files.corpus.corpus import Corpus
from ...files.corpus.summary import CorpusSummary
from ...files.model.build_note import BuildNote
from ...files.output import Spreadsheet, whole_file
from ...files.vocab.vocab import Vocab, is_special
from ...messages import message
from ...models.tokenizer import Tokenizer
from ...pipeline.scheme import Scheme
from ...results import Setup
from ..processes import in_order
from ..refusals import first_of_each
from . import exports
from .report import CoverageReport
from .scheme_coverage import SchemeCoverage, ShownEntry
from .tally import Tally

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from multiprocessing.connection import Connection

_MOST_ASKED_AGAIN = 20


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
            tokenizer.require_files(exact=True)
        subjects = [_Subject(each.scheme.recipe(), each.setup, each.model.build_note) for each in tokenizers]
        return cls(corpus, layout, column, subjects)

    def reports(
        self, executor: "Executor | None", affected: TextIO | None, every_unknown: bool = False
    ) -> Iterator[CoverageReport]:
        """Yields the growing report after each batch. Closing the generator cancels the run."""
        from .worker import CountingTask, count_batch  # It imports NumPy, which other commands should not wait for.

        schemes, parts, twins = [], [], []
        for make_scheme, setup, note in self.subjects:
            schemes.append(scheme := make_scheme())
            tally = Tally(is_bounded=not every_unknown)
            parts.append(
                SchemeCoverage(
                    setup, _ordinary_entries(scheme.vocab) if scheme.has_ids else [], tally, len(scheme.vocab), note
                )
            )
            if note and note.twin:
                twins.append(type(scheme)(note.twin_of(scheme.files), scheme.chosen, scheme.text_language))
        report = CoverageReport(CorpusSummary(self.corpus), parts)
        columns = report.columns(*report.file_column("file"), "line", "transcript")
        sheet = None
        task = CountingTask.of(schemes, affected is not None, report.compares, any(part.note for part in parts), twins)
        batches = map(report.corpus.note, self.corpus.batches(self.layout, self.column))
        for result in in_order(executor, partial(count_batch, task), batches):
            report.add(result)
            for part, scheme in zip(parts, schemes, strict=True):
                if scheme.runs_users_code:
                    part.refusals = _refusals(scheme, part.tally)
            if affected:
                sheet = sheet or Spreadsheet(affected, columns)  # Nothing is written if the corpus is refused.
                rows = (
                    {"line": place.line, "transcript": text, "file": place.file} | part.names
                    for part, lines in zip(parts, result.affected, strict=True)
                    for place, text in lines
                )
                sheet.add(map(itemgetter(*columns), rows))
            yield report
        report.require_transcripts()


def _refusals(scheme: Scheme, tally: Tally) -> list[Broken]:
    """A tally has only the text that was refused, so the scheme is asked again for its reason."""
    refused = ((loss.text, each.examples[0]) for loss, each in tally.unknowns.items() if each.cause == "exception")
    return first_of_each(
        Broken(first.line, scheme.run(text).refusal, first.file) for text, first in islice(refused, _MOST_ASKED_AGAIN)
    )


def _ordinary_entries(vocab: Vocab) -> list[ShownEntry]:
    return [ShownEntry(shown_text(vocab, entry.text), entry.id) for entry in vocab if not is_special(entry.text)]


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
