"""Where the transcript is in a corpus's lines."""

import csv
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from toolkit import limits
from toolkit.errors import counted, file_error, quote
from toolkit.files.corpus import Block

TEXT_KEYS = ("text", "txt", "target")

_LINES_IN_A_CELL = 20


class Records(NamedTuple):
    """A block's non-empty transcripts with their line numbers, and its broken records."""

    numbers: Sequence[int]
    texts: list[str]
    broken: list[tuple[int, str]]
    empty: int = 0  # records that are whole, but have no transcript


class _BrokenRecordError(Exception):
    pass


@dataclass(frozen=True)
class Layout:
    name: str
    file: str
    column: int | str | None = None  # a position from 0, or a JSON key
    columns: tuple[str, ...] = ()  # the choices, as people know them
    separator: str = ""
    header_line: int = 0

    @property
    def description(self) -> str:
        chosen = self.columns[self.column] if isinstance(self.column, int) else self.column
        return LAYOUTS[self.name] + (f", column {quote(chosen)}" if chosen else "")

    def records(self, block: Block) -> Records:
        lines = block.lines()
        if self.name == "plain":
            return _plain(lines, block.first_line)
        numbers: list[int] = []
        texts: list[str] = []
        broken, empty = [], 0
        for number, record in self._raw_records(lines, block.first_line):
            try:
                found = [text for text in map(str.strip, _TRANSCRIPTS[self.name](self, record)) if text]
            except _BrokenRecordError as fault:
                if not block.text.endswith("\n") and number == block.first_line + len(lines) - 1:
                    problem = f"the file ends in a broken record ({fault}), so it looks truncated. Copy it again."
                    raise file_error(self.file, problem, number) from None
                broken.append((number, str(fault)))
                continue
            numbers += [number] * len(found)
            texts += found
            empty += not found
        return Records(numbers, texts, broken, empty)

    def _raw_records(self, lines: list[str], first_line: int) -> Iterator[tuple[int, str]]:
        index = max(0, self.header_line + 1 - first_line)
        while index < len(lines):
            length = self._record_length(lines, index) if self.name == "table" else 1
            if lines[index].strip(self.separator + " \t"):
                yield first_line + index, "\n".join(lines[index : index + length])
            index += length

    def _record_length(self, lines: list[str], index: int) -> int:
        """More than one line only where a quoted cell runs on, and closes, without swallowing whole rows."""
        if lines[index].count('"') % 2:
            for end in range(index + 1, min(len(lines), index + _LINES_IN_A_CELL)):
                if len(quoted_cells("\n".join(lines[index : end + 1]), self.separator)) == len(self.columns):
                    rows = sum(line.count(self.separator) >= len(self.columns) - 1 for line in lines[index : end + 1])
                    return 1 if rows > 1 and self.separator == "\t" else end + 1 - index
        return 1


def quoted_cells(record: str, separator: str) -> list[str]:
    """The cells by CSV's rules; none if the record breaks them."""
    if '"' not in record and "\n" not in record:
        return record.split(separator)
    try:
        return next(csv.reader([record], delimiter=separator, strict=True, skipinitialspace=separator != "\t"), [])
    except csv.Error:
        return []


def _plain(lines: list[str], first_line: int) -> Records:
    texts = [*map(str.strip, lines)]
    if all(texts):
        return Records(range(first_line, first_line + len(texts)), texts, [])
    return Records([number for number, text in enumerate(texts, first_line) if text], [*filter(None, texts)], [])


def _kaldi(layout: Layout, line: str) -> list[str]:
    return line.split(None, 1)[1:]


def _file_list(layout: Layout, line: str) -> list[str]:
    cells = line.split("|")
    if len(cells) < 2 or (isinstance(layout.column, int) and layout.column >= len(cells)):
        raise _BrokenRecordError("too few columns between |")
    return [cells[layout.column if isinstance(layout.column, int) else -1]]


def _table(layout: Layout, record: str) -> list[str]:
    # Common Voice does not quote, so there a sentence may simply start with a quotation mark.
    unquoted = record.split(layout.separator) if layout.separator == "\t" else []
    cells = quoted_cells(record, layout.separator) or unquoted
    if not cells:
        raise _BrokenRecordError("a quoted cell is not closed properly")
    width = len(layout.columns)
    if not isinstance(layout.column, int) or len(cells) <= layout.column or any(map(str.strip, cells[width:])):
        raise _BrokenRecordError(f"{counted(len(cells), 'cell')} under a header of {width}")
    return [cells[layout.column].replace("\n", " ")]


def _json_lines(layout: Layout, line: str) -> list[str]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise _BrokenRecordError("not valid JSON") from None
    keys = (layout.column,) if isinstance(layout.column, str) else TEXT_KEYS
    texts = [next((part[key] for key in keys if key in part), None) for part in text_holders(record)]
    if not all(isinstance(text, str) for text in texts):
        raise _BrokenRecordError(f"no text under {' or '.join(keys)}")
    if surrogate := limits.lone_surrogate("".join(map(str, texts))):
        raise _BrokenRecordError(f"the text holds {surrogate}")
    return [str(text).replace("\n", " ") for text in texts]


def text_holders(record: Any) -> list[dict[str, Any]]:
    """The record itself; in Lhotse, a cut's supervisions, or those of each track of a mixed cut."""
    if not isinstance(record, dict):
        return [{}]
    if isinstance(tracks := record.get("tracks"), list):
        cuts = [track.get("cut") for track in tracks if isinstance(track, dict)]
        listed = [cut.get("supervisions") for cut in cuts if isinstance(cut, dict)]
    else:
        listed = [record.get("supervisions", [record])]
    parts = [part for supervisions in listed if isinstance(supervisions, list) for part in supervisions]
    return [part if isinstance(part, dict) else {} for part in parts]


LAYOUTS = {
    "plain": "plain text",
    "kaldi": "Kaldi text",
    "jsonl": "JSON Lines",
    "filelist": "a file list split by |",
    "table": "a table with a header",
}
_TRANSCRIPTS: dict[str, Callable[[Layout, str], list[str]]] = {
    "kaldi": _kaldi,
    "jsonl": _json_lines,
    "filelist": _file_list,
    "table": _table,
}
