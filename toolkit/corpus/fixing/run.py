"""Streams a corpus through the workers into files, which appear only when all of it is written."""

import io
import pickle
from collections import deque
from collections.abc import Collection, Generator, Sequence, Sized
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ...diagnosis.fixes.doubts import settlement
from ...errors import InputError, choice_error, file_error
from ...files.corpus.corpus import Corpus
from ...files.corpus.in_memory import LinesInMemory
from ...files.corpus.summary import CorpusSummary
from ...files.output import Spreadsheet, refuse_overwriting, whole_file
from ...files.source import StrPath
from ...messages import message
from ...models.tokenizer import Tokenizer
from ..processes import in_order
from .report import CHANGE_ACTIONS, Change, FixReport
from .rules import Rule

if TYPE_CHECKING:
    from concurrent.futures import Executor

_COLUMNS = ("line", "before", "after", "causes", "is_mended")


def mending(
    corpus: Corpus,
    tokenizer: Tokenizer,
    output: StrPath | io.BytesIO,
    *,
    rejects: StrPath | None = None,
    changes: StrPath | None = None,
    only: Collection[str] | None = None,
    rules: Sequence[Rule] = (),
    choose: Sequence[tuple[str, str]] = (),
    layout: str | None = None,
    column: str | None = None,
    executor: "Executor | None" = None,
) -> Generator[FixReport, None, None]:
    """Yields the growing report. The files appear when it is exhausted; closing it leaves none."""
    # These are slow to import, and every command imports this module.
    from .destinations import destination
    from .transcripts import Treatment
    from .worker import FixingTask, mend_batch

    place = None if isinstance(output, io.BytesIO) else output
    refuse_overwriting([place, rejects, changes], [*corpus.paths, *tokenizer.paths])
    tokenizer.require_files(exact=True)
    recipe = pickle.dumps(tokenizer.scheme.recipe())
    settled = tuple(settlement(kind, reading, tokenizer.text_language) for kind, reading in choose)
    treatment = Treatment(recipe, _causes(only), tuple(rules), settled, rejects is not None)
    report = FixReport(setup=tokenizer.setup, corpus=CorpusSummary(corpus))
    batches = map(report.corpus.note, corpus.verbatim().batches(layout, column))
    task = partial(mend_batch, FixingTask(treatment, changes is not None))
    with ExitStack() as stack:
        kept = stack.enter_context(destination(corpus, output))
        rejected = stack.enter_context(destination(corpus, rejects)) if rejects else None
        columns = _COLUMNS if corpus.is_one_file else ("file", *_COLUMNS)
        listed = Spreadsheet(stack.enter_context(whole_file(changes)), columns) if changes else None
        for result in stack.enter_context(closing(in_order(executor, task, batches))):
            for part in result.sections:
                # In a folder, a file whose transcripts were all rejected would be taken for a silent recording.
                needs_file = corpus.is_one_file or part.lines_kept > 0 or not part.lines_rejected
                kept.write(part.section, part.output, needs_file)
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
        # All files are flushed first, so that a full disk is noticed before any of them gets its final name.
        for file in filter(None, (kept, rejected)):
            file.flush()
    report.progress = 1.0


def mend_in_memory(corpus: Corpus, tokenizer: Tokenizer, **options: Any) -> FixReport:
    """Takes the options of `mending`. The report holds the new lines."""
    if not isinstance(corpus, LinesInMemory) or options.get("rejects") is not None:
        raise InputError(
            message("fix-needs-output", "Name an output. Only lines in memory, with no rejects, can do without one.")
        )
    lines = corpus if isinstance(corpus.items, Sized) else replace(corpus, items=[*corpus.items])
    report = deque(mending(lines, tokenizer, output := io.BytesIO(), **options), maxlen=1)[0]
    report.mended = lines.replaced_by(output.getvalue().decode())
    return report


def _causes(only: Collection[str] | None) -> frozenset[str] | None:
    if only is None:
        return None
    causes = frozenset(only)
    for cause in sorted(causes - CHANGE_ACTIONS.keys()):
        raise choice_error(message("a-fix", "kind of fix"), cause, CHANGE_ACTIONS)
    return causes


def _row(change: Change) -> list[object]:
    file = [] if change.file is None else [change.file]
    return [
        *file,
        change.line,
        change.before,
        change.after,
        " ".join(change.causes),
        "yes" if change.is_mended else "no",
    ]
