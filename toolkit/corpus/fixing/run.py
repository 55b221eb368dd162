"""Streams a corpus through the workers into files, which appear only when all of it is written."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial

from ...errors import file_error
from ...files.corpus.corpus import Corpus
from ...files.corpus.summary import CorpusSummary
from ...files.output import Spreadsheet, whole_file
from ...files.source import StrPath
from ...messages import message
from ...results import Setup
from ..coverage.fold import in_order
from .destinations import destination
from .report import Change, FixReport
from .transcripts import Treatment
from .worker import Job, mend_batch

_COLUMNS = ("line", "before", "after", "causes", "is_mended")


def mend_corpus(
    corpus: Corpus,
    treatment: Treatment,
    setup: Setup,
    output: StrPath,
    rejects: StrPath | None,
    changes: StrPath | None,
    layout: str | None,
    column: str | None,
    executor: Executor | None,
) -> Iterator[FixReport]:
    report = FixReport(setup=setup, corpus=CorpusSummary(corpus))
    batches = map(report.corpus.note, corpus.verbatim().batches(layout, column))
    task = partial(mend_batch, Job(treatment, changes is not None))
    with ExitStack() as stack:
        kept = stack.enter_context(destination(corpus, output))
        rejected = stack.enter_context(destination(corpus, rejects)) if rejects else None
        columns = _COLUMNS if corpus.is_one_file else ("file", *_COLUMNS)
        listed = Spreadsheet(stack.enter_context(whole_file(changes)), columns) if changes else None
        for result in stack.enter_context(closing(in_order(executor, task, batches))):
            for part in result.sections:
                # In a folder, a file whose transcripts were all rejected would be taken for a silent recording.
                kept.write(
                    part.section, part.output, corpus.is_one_file or part.lines_kept > 0 or not part.lines_rejected
                )
                if rejected:
                    rejected.write(part.section, part.rejects, corpus.is_one_file or part.lines_rejected > 0)
            if listed:
                listed.add(map(_row, result.changes))
            report.add(result.counts)
            report.progress = result.progress
            yield report
        if not report.lines:
            raise file_error(
                corpus.name,
                message(
                    "fix-no-transcripts",
                    "read as {layout}, it has no transcript. Choose another layout or column.",
                    layout=report.corpus.description,
                ),
                flag=message("flags-layout", "--column or --layout"),
            )
        # A full disk must show before the first of the files takes its place.
        for file in filter(None, (kept, rejected)):
            file.flush()
    report.progress = 1.0


def _row(change: Change) -> list[object]:
    file = [] if change.file is None else [change.file]
    return [*file, *change[:3], " ".join(change.causes), "yes" if change.is_mended else "no"]
