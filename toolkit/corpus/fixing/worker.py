"""The task that an executor runs: one batch in, each section's bytes for the output and for the rejects out."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import add
from typing import NamedTuple

from ...files.corpus.batches import Batch, Broken, Section
from ...files.corpus.blocks import Block, Saved
from ...files.corpus.layouts import Layout, Records
from ...files.corpus.parquet import ParquetLayout
from ...files.corpus.parquet_writer import KEYED, keyed
from ...files.corpus.rewriting import rewritten
from ..refusals import first_of_each
from .mended import Mended
from .report import Change, Counts, first_examples
from .spelling import respelled
from .transcripts import Treatment


@dataclass(frozen=True)
class FixingTask:
    treatment: Treatment
    lists_changes: bool


class MendedSection(NamedTuple):
    section: Section  # without its text
    output: bytes
    rejects: bytes
    lines_kept: int
    lines_rejected: int


class MendedBatch(NamedTuple):
    sections: list[MendedSection]
    counts: Counts
    changes: list[Change]
    progress: float


def mend_batch(task: FixingTask, batch: Batch) -> MendedBatch:
    """The transcripts of all sections are mended in one call, which costs little more than that for one line."""
    as_text = batch._replace(sections=[*map(_as_text, batch.sections)])
    records = as_text.records()
    found: list[dict[int, Mended]] = [{} for _ in batch.sections]
    counts = Counts(lines=len(records.texts), broken_records=len(records.broken), broken=records.broken)
    for at, mended in sorted(task.treatment.mend(records.texts).items()):
        counts.choices.note(records.texts[at], mended.doubts)
        if mended.refusal:
            place = records.place(at)
            counts.refusals = first_of_each([*counts.refusals, Broken(place.line, mended.refusal, place.file)])
        number = bisect_right(records.starts, at) - 1
        found[number][at - records.starts[number]] = mended
    sections: list[MendedSection] = []
    changes: list[Change] = []
    for section, text, own, mends in zip(batch.sections, as_text.sections, records.by_section, found, strict=True):
        before = counts.lines_rejected
        output, rejects, made = _mend_block(task, text.layout, text.block, own, mends, counts)
        changes += [change._replace(file=batch.file_of(section)) for change in made] if batch.names_files else made
        bare, rejected = (
            section._replace(block=Block(section.block.first_line, "", 0.0)),
            counts.lines_rejected - before,
        )
        sections.append(MendedSection(bare, output, rejects, len(own.texts) - rejected, rejected))
    counts.examples = first_examples(changes)
    changes = [change for change in changes if change.after != change.before]
    counts.lines_fixed = len(changes)
    counts.lines_partly_mended = sum(not change.is_mended for change in changes)
    counts.changes.update(cause for change in changes for cause in change.causes)
    return MendedBatch(sections, counts, changes if task.lists_changes else [], batch.progress)


def _as_text(section: Section) -> Section:
    if isinstance(section.layout, ParquetLayout):
        return section._replace(layout=KEYED, block=keyed(section.block))
    return section


def _mend_block(
    task: FixingTask, layout: Layout, block: Block, records: Records, found: Mapping[int, Mended], counts: Counts
) -> tuple[bytes, bytes, list[Change]]:
    """The output, the rejects and the changes. It adds to `counts`."""
    if (saved := block.saved) is None:  # an empty file
        return b"", b"", []
    numbers, texts, lines = records.numbers, records.texts, block.lines()
    as_read = [*map(add, lines, [*saved.line_ends, ""])]
    written = as_read.copy()
    # With the header, the rejects are a corpus like the input.
    header = max(0, layout.header_line + 1 - block.first_line)
    rejected = as_read[:header] + [""] * (len(lines) - header)
    record_ends: dict[int, int] = {}
    changes: list[Change] = []
    for number in sorted({numbers[at] for at in found}):
        own = range(bisect_left(numbers, number), bisect_right(numbers, number))
        start = number - block.first_line
        end = record_ends[start] = start + layout.record_length(lines, start)
        whole, olds = "".join(written[start:end]), texts[own.start : own.stop]
        news = [found.get(at) or Mended(texts[at], frozenset(), True) for at in own]
        record = whole.rstrip("\r\n")
        if (new_record := _holding(layout, record, olds, news, saved.codec)) is None:
            counts.lines_unwritable += sum(bool(new.causes) for new in news)
            new_record, news = record, [Mended(old, frozenset(), task.treatment.is_clean(old)) for old in olds]
        written[start:end] = [""] * (end - start)
        if task.treatment.rejects and not all(new.is_whole for new in news):
            rejected[start] = whole
            counts.lines_rejected += len(olds)
            changes += [
                Change(number, old, old, (), False) for old, new in zip(olds, news, strict=True) if not new.is_whole
            ]
            continue
        written[start] = new_record + whole[len(record) :]
        for old, (text, causes, is_whole, *_) in zip(olds, news, strict=True):
            counts.lines_still_losing += not is_whole
            if text != old or not is_whole:
                changes.append(Change(number, old, text, tuple(sorted(causes)), is_whole))
    output = saved.mark.encode(saved.codec) + _encoded(saved, written, record_ends)
    rejects_mark = saved.mark.encode(saved.codec) if block.first_line == 1 else b""
    return output, rejects_mark + _encoded(saved, rejected, record_ends), changes


def _encoded(saved: Saved, texts: list[str], record_ends: Mapping[int, int]) -> bytes:
    """There is a text for each line. A record of several lines stands in the place of its first."""
    if len(saved.lines) != len(texts):
        return "".join(texts).encode(saved.codec)
    olds = [saved.lines[0].removeprefix(saved.mark.encode(saved.codec)), *saved.lines[1:]]
    return b"".join(
        respelled(b"".join(olds[at : record_ends.get(at, at + 1)]), text, saved.codec)
        for at, text in enumerate(texts)
        if text
    )


def _holding(layout: Layout, record: str, olds: Sequence[str], news: Sequence[Mended], codec: str) -> str | None:
    if (texts := [new.text for new in news]) == olds:
        return record
    try:
        "".join(texts).encode(codec)
    except UnicodeEncodeError:
        return None
    return rewritten(layout, record, texts)
