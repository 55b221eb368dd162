"""The parts of a corpus that go to a worker together, and the places of their transcripts."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...messages import message
from .blocks import Block, CorpusFile
from .layouts import Layout


class Place(NamedTuple):
    """Places sort in the order in which the corpus is read."""

    file_number: int
    line: int
    file: str | None  # None if the corpus is one file


class PlacedText(NamedTuple):
    place: Place
    text: str


class Broken(NamedTuple):
    line: int
    reason: str
    file: str | None = None

    @property
    def name(self) -> str:
        return line_name(self.line, self.file)

    @property
    def heading(self) -> str:
        return line_heading(self.line, self.file)

    def as_json(self) -> dict[str, Any]:
        return {"line": self.line, "reason": self.reason, **file_key(self.file)}


class Section(NamedTuple):
    """A block, with the file that it is from."""

    file: CorpusFile
    file_number: int
    layout: Layout
    block: Block


class Batch(NamedTuple):
    sections: list[Section]
    progress: float
    names_files: bool

    def file_of(self, section: Section) -> str | None:
        return section.file.name if self.names_files else None

    def records(self) -> "BatchRecords":
        return BatchRecords(self)


class BatchRecords:
    """The non-empty transcripts of all sections, in one list."""

    def __init__(self, batch: Batch) -> None:
        self.by_section = [section.layout.records(section.block) for section in batch.sections]
        self.starts: list[int] = []  # of each section, in `texts`
        self.texts: list[str] = []
        self.broken: list[Broken] = []
        self.empty = 0
        for section, records in zip(batch.sections, self.by_section, strict=True):
            self.starts.append(len(self.texts))
            self.texts += records.texts
            self.broken += [Broken(line, reason, batch.file_of(section)) for line, reason in records.broken]
            self.empty += records.empty + (section.file.is_one_utterance and is_blank_file(section.block))
        files = [(section.file_number, batch.file_of(section)) for section in batch.sections]
        self.place = Places(self.starts, [records.numbers for records in self.by_section], files)


@dataclass(frozen=True)
class Places:
    """Finds where the transcripts of a batch come from. It holds no text, so a worker can send it back."""

    starts: list[int]  # of each section
    numbers: list[Sequence[int]]  # of each section's lines
    files: list[tuple[int, str | None]]  # each section's number and name

    def __call__(self, position: int) -> Place:
        at = bisect_right(self.starts, position) - 1
        return Place(self.files[at][0], self.numbers[at][position - self.starts[at]], self.files[at][1])


def is_blank_file(block: Block) -> bool:
    return block.first_line == 1 and not block.text.strip()


def file_key(file: str | None) -> dict[str, str]:
    return {} if file is None else {"file": file}


def line_name(line: int, file: str | None) -> str:
    """For the middle of a sentence: `line 3`, or `line 3 of dev.tsv`."""
    if file is None:
        return message("place-line", "line {line}", line=line)
    return message("place-line-of-file", "line {line} of {file}", line=line, file=file)


def line_heading(line: int, file: str | None) -> str:
    """For the start of a sentence."""
    if file is None:
        return message("heading-line", "Line {line}", line=line)
    return message("heading-line-of-file", "Line {line} of {file}", line=line, file=file)
