"""The task that an executor runs: one block in, its bytes for the output and for the rejects out."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import add
from typing import NamedTuple

from ..files.corpus import Block
from ..files.layouts import Layout
from ..files.rewriting import rewritten
from .lines import Mended
from .report import Change, Counts, first_examples
from .transcripts import Treatment


@dataclass(frozen=True)
class Job:
    treatment: Treatment
    layout: Layout
    lists_changes: bool


class MendedBlock(NamedTuple):
    output: bytes
    rejects: bytes
    counts: Counts
    changes: list[Change]
    progress: float


def mend_block(job: Job, block: Block) -> MendedBlock:
    layout, saved = job.layout, block.saved
    assert saved is not None
    numbers, texts, broken, _ = layout.records(block)
    found = job.treatment.mend(texts)
    lines = block.lines()
    written = [*map(add, lines, [*saved.line_ends, ""])]
    counts = Counts(lines=len(texts), broken_records=len(broken), broken=broken)
    rejected = _opening(layout, block, written)
    changes: list[Change] = []
    for number in sorted({numbers[at] for at in found}):
        own = range(bisect_left(numbers, number), bisect_right(numbers, number))
        start = number - block.first_line
        end = start + layout.record_length(lines, start)
        whole, olds = "".join(written[start:end]), texts[own.start : own.stop]
        news = [found.get(at) or Mended(texts[at], frozenset(), True) for at in own]
        record = whole.rstrip("\r\n")
        if (new_record := _holding(layout, record, olds, news, saved.codec)) is None:
            counts.lines_unwritable += sum(bool(new.causes) for new in news)
            new_record, news = record, [Mended(old, frozenset(), job.treatment.is_clean(old)) for old in olds]
        written[start:end] = [""] * (end - start)
        if job.treatment.rejects and not all(new.is_whole for new in news):
            rejected.append(whole)
            counts.lines_rejected += len(olds)
            changes += [
                Change(number, old, old, (), False) for old, new in zip(olds, news, strict=True) if not new.is_whole
            ]
            continue
        written[start] = new_record + whole[len(record) :]
        for old, (text, causes, is_whole) in zip(olds, news, strict=True):
            counts.lines_still_losing += not is_whole
            if text != old or not is_whole:
                changes.append(Change(number, old, text, tuple(sorted(causes)), is_whole))
    counts.examples = first_examples(changes)
    changes = [change for change in changes if change.after != change.before]
    counts.lines_fixed = len(changes)
    counts.changes.update(cause for change in changes for cause in change.causes)
    output, rejects = (saved.mark + "".join(written)).encode(saved.codec), "".join(rejected).encode(saved.codec)
    return MendedBlock(output, rejects, counts, changes if job.lists_changes else [], block.progress)


def _opening(layout: Layout, block: Block, lines: list[str]) -> list[str]:
    """The byte order mark and the header, with which the rejects are a corpus like the input."""
    mark = block.saved.mark if block.saved and block.first_line == 1 else ""
    return [mark, *lines[: max(0, layout.header_line + 1 - block.first_line)]]


def _holding(layout: Layout, record: str, olds: Sequence[str], news: Sequence[Mended], codec: str) -> str | None:
    if (texts := [new.text for new in news]) == olds:
        return record
    try:
        "".join(texts).encode(codec)
    except UnicodeEncodeError:
        return None
    return rewritten(layout, record, texts)
