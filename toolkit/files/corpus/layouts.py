"""Where the transcript is in a corpus's lines."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ... import limits
from ...errors import file_error
from ...messages import Message, message, plural
from .blocks import Block
from .cells import PINYIN, quoted_cells, text_name
from .line_patterns import COMMENT, FREQUENCIES, KALDI_HEADER, PATTERNS
from .structure import odd_lines

TEXT_KEYS = ("text", "txt", "target")
NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")

_LINES_IN_A_CELL = 20


class Fault(NamedTuple):
    line: int
    reason: str


class NumberCounts(NamedTuple):
    """How many times or durations stand before the words of a line, and how many after them."""

    before: int = 0
    after: int = 0


_NO_NUMBERS = NumberCounts()


class Records(NamedTuple):
    """A block's non-empty transcripts with their line numbers, and its broken records."""

    numbers: Sequence[int]
    texts: list[str]
    broken: list[Fault]
    empty: int = 0  # records that are whole, but have no transcript


class BrokenRecordError(Exception):
    def __init__(self, fault: Message) -> None:
        self.fault = fault


class _TruncatedRecordError(BrokenRecordError):
    """A record that looks as if its end had been cut off."""


@dataclass(frozen=True)
class Layout:
    name: str
    file: str
    column: int | str | None = None  # a position from 0, or a JSON key
    columns: tuple[str, ...] = ()  # the names from which the user can choose
    separator: str = ""  # set where every record must have the same columns
    header_line: int = 0  # 0 if there is no header
    numbers_around: NumberCounts = _NO_NUMBERS
    is_chosen: bool = True  # if not, every block is searched for lines of another layout

    @property
    def description(self) -> str:
        chosen = self.columns[self.column] if isinstance(self.column, int) else self.column
        layout = LAYOUTS[self.name]
        if self.name == "table":
            layout = (
                message("layout-header", "a table with a header")
                if self.header_line
                else message("layout-no-header", "a table with no header")
            )
        return (
            message("layout-column", "{layout}, column {column!q}", layout=layout, column=chosen) if chosen else layout
        )

    def records(self, block: Block) -> Records:
        lines = block.lines()
        odd = {} if self.is_chosen else odd_lines(self.file, block.text, block.first_line, self.name)
        for number in odd:
            lines[number - block.first_line] = ""
        broken = [Fault(number, reason) for number, reason in odd.items()]
        if self.name == "plain":
            return _plain(lines, block.first_line)._replace(broken=broken)
        numbers: list[int] = []
        texts: list[str] = []
        empty = 0
        for number, record in self._raw_records(lines, block.first_line):
            if self._is_no_record(record, number):
                continue
            try:
                found = self._transcripts(record)
            except BrokenRecordError as error:
                is_unended = not block.text.endswith("\n") and number == block.first_line + len(lines) - 1
                if is_unended and isinstance(error, _TruncatedRecordError):
                    problem = message(
                        "corpus-truncated",
                        "the file ends in a broken record ({fault}), so it looks truncated. Copy it again.",
                        fault=error.fault,
                    )
                    raise file_error(self.file, problem, number) from None
                broken.append(Fault(number, error.fault))
                continue
            numbers += [number] * len(found)
            texts += found
            empty += not found
        return Records(numbers, texts, sorted(broken), empty)

    def every_record(self, block: Block) -> Iterator[tuple[int, str]]:
        """Each record with its line's number, even if its transcript is empty. Headers and comments are left out."""
        is_table = self.name == "table"
        for number, record in self._raw_records(block.lines(), block.first_line, with_empty_rows=is_table):
            if is_table and COMMENT.match(record):  # A transcript may start with #, and then it fills a row.
                if len(table_cells(record, self.separator)) == len(self.columns):
                    yield number, record
            elif not self._is_no_record(record, number):
                yield number, record

    def text_of(self, record: str) -> str:
        """All that a record says. A broken one raises `BrokenRecordError`."""
        return " ".join(self._transcripts(record))

    def transcripts(self, record: str) -> list[str]:
        """The transcripts of one record. A broken record has none."""
        try:
            return self._transcripts(record)
        except BrokenRecordError:
            return []

    def holds(self, record: str, texts: Sequence[str]) -> bool:
        return self.transcripts(record) == list(texts)

    def is_header(self, record: str, number: int) -> bool:
        """Joined tables repeat their header. A header with the text in another column is refused."""
        if not (self.header_line and isinstance(self.column, int)):
            return False
        lowered = record.lower()
        if self.columns[self.column].lower() not in lowered and self.columns[0].lower() not in lowered[:80]:
            return False
        known = [name.lower() for name in self.columns]
        names = [cell.strip().strip('"') for cell in table_cells(lowered.lstrip("\ufeff"), self.separator)]
        at = names.index(known[self.column]) if known[self.column] in names else text_name(names)
        others = {name for position, name in enumerate(names) if name and position != at}
        if names != known and (at is None or others.isdisjoint(known)):
            return False
        if names != known and at != self.column:
            problem = message(
                "table-other-header",
                "a second table, with other columns, starts at {header!q}. Give each table as its own file.",
                header=record,
            )
            raise file_error(self.file, problem, number)
        return True

    def _is_no_record(self, record: str, number: int) -> bool:
        if self.name == "table" and (self.is_header(record, number) or record.startswith(FREQUENCIES)):
            return True
        if self.name == "kaldi" and self.header_line and KALDI_HEADER.fullmatch(record):
            return True
        if record[0] not in "#;/" or self.name in ("keywords", "trn") or (self.column == 0 and self.separator):
            return False
        return bool(COMMENT.match(record))

    def _transcripts(self, record: str) -> list[str]:
        return [text for text in map(str.strip, _TRANSCRIPTS[self.name](self, record)) if text]

    def _raw_records(
        self, lines: list[str], first_line: int, with_empty_rows: bool = False
    ) -> Iterator[tuple[int, str]]:
        index, blank = max(0, self.header_line + 1 - first_line), " " if with_empty_rows else self.separator + " \t"
        while index < len(lines):
            length = self.record_length(lines, index)
            if lines[index].strip(blank):
                yield first_line + index, "\n".join(lines[index : index + length])
            index += length

    def record_length(self, lines: list[str], index: int) -> int:
        """In lines. It is over 1 only if a quoted cell closes on a later line, and holds no whole rows."""
        if self.name == "table" and lines[index].count('"') % 2:
            for end in range(index + 1, min(len(lines), index + _LINES_IN_A_CELL)):
                if len(quoted_cells("\n".join(lines[index : end + 1]), self.separator)) == len(self.columns):
                    rows = sum(line.count(self.separator) >= len(self.columns) - 1 for line in lines[index : end + 1])
                    return 1 if rows > 1 and self.separator in "\t|" else end + 1 - index
        return 1


def either(choices: Sequence[str]) -> str:
    first, *rest = choices
    return message("layout-either", "{first} or {rest}", first=first, rest=either(rest)) if rest else first


def table_cells(record: str, separator: str) -> list[str]:
    """Common Voice and lists split by | do not quote, so there a sentence may simply start with a quotation mark."""
    if separator in ",;":
        return quoted_cells(record, separator)
    shows_quoting = separator == "\t" or record.startswith('"') or '""' in record or "\n" in record
    return (shows_quoting and quoted_cells(record, separator)) or record.split(separator)


def _plain(lines: list[str], first_line: int) -> Records:
    texts = [*map(str.strip, lines)]
    if all(texts):
        return Records(range(first_line, first_line + len(texts)), texts, [])
    return Records([number for number, text in enumerate(texts, first_line) if text], [*filter(None, texts)], [])


def _kaldi(layout: Layout, line: str) -> list[str]:
    return line.split(None, 1)[1:]


def _by_pattern(layout: Layout, line: str) -> list[str]:
    if not (match := PATTERNS[layout.name].fullmatch(line)):
        raise BrokenRecordError(message("record-shape", "not written as {layout}", layout=LAYOUTS[layout.name]))
    text = match["text"] or ""
    return [re.sub(r'\\(["\\])', r"\1", text) if layout.name == "festival" else text]


def _timed(layout: Layout, line: str) -> list[str]:
    before, after = layout.numbers_around
    words = [*re.finditer(r"\S+", line)][1:]
    spoken = words[before : len(words) - after]
    around = (*words[:before], *words[len(words) - after :])
    if len(words) < before + after or not all(NUMBER.fullmatch(word[0]) for word in around):
        raise _TruncatedRecordError(message("record-time", "a time or a duration is missing"))
    return [line[spoken[0].start() : spoken[-1].end()]] if spoken else []


def _aishell3(layout: Layout, line: str) -> list[str]:
    words = line.split()[1:]
    if len(words) % 2 or not all(map(PINYIN.fullmatch, words[1::2])):
        raise BrokenRecordError(message("record-pinyin", "characters and pinyin do not alternate"))
    return [" ".join(words[1::2]) if layout.column else "".join(words[::2])]


def _file_list(layout: Layout, line: str) -> list[str]:
    cells, column = line.split("|"), layout.column if isinstance(layout.column, int) else -1
    if len(cells) < 2 or column >= len(cells):
        raise _TruncatedRecordError(message("record-few-columns", "too few columns between |"))
    if layout.separator and len(cells) > len(layout.columns) and "".join(cells[len(layout.columns) :]).strip():
        raise BrokenRecordError(
            message(
                "record-more-columns",
                "{count} columns between |, where the other lines have {usual}",
                count=len(cells),
                usual=len(layout.columns),
            )
        )
    return [cells[column]]


def _table(layout: Layout, record: str) -> list[str]:
    cells, width = table_cells(record, layout.separator), len(layout.columns)
    if len(cells) > width:
        cells = quoted_cells(record, layout.separator) or cells
    if not cells:
        raise (_TruncatedRecordError if record.count('"') % 2 else BrokenRecordError)(
            message("record-quote", "a quoted cell is not closed properly")
        )
    assert isinstance(layout.column, int)
    if len(cells) <= layout.column or any(cell.strip() for cell in cells[width:]):
        fault = _TruncatedRecordError if len(cells) < width else BrokenRecordError
        raise fault(
            plural(
                "record-cells",
                "{count:,} cell in a table of {columns}",
                "{count:,} cells in a table of {columns}",
                len(cells),
                columns=plural("record-columns", "{count:,} column", "{count:,} columns", width),
            )
        )
    return [cells[layout.column].replace("\n", " ")]


def _json_lines(layout: Layout, line: str) -> list[str]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        is_open = line.count("{") > line.count("}")
        raise (_TruncatedRecordError if is_open else BrokenRecordError)(
            message("record-json", "not valid JSON")
        ) from None
    keys = (layout.column,) if isinstance(layout.column, str) else TEXT_KEYS
    holders = text_holders(record)
    texts = [next((part[key] for key in keys if key in part), None) for part in holders]
    if isinstance(record, dict) and not any(part is record for part in holders):
        texts = ["" if text is None else text for text in texts]  # a supervision may mark only a speaker or a noise
    if not all(isinstance(text, str) for text in texts):
        raise BrokenRecordError(message("record-no-text", "no text under {keys}", keys=either(keys)))
    if surrogate := limits.lone_surrogate("".join(map(str, texts))):
        raise BrokenRecordError(message("record-surrogate", "the text holds {surrogate}", surrogate=surrogate))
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
    "plain": message("layout-plain", "plain text"),
    "kaldi": message("layout-kaldi", "Kaldi text"),
    "jsonl": message("layout-jsonl", "JSON Lines"),
    "filelist": message("layout-filelist", "a file list split by |"),
    "table": message("layout-table", "a table"),
    "timed": message("layout-timed", "Kaldi text with times or a duration"),
    "aishell3": message("layout-aishell3", "characters that alternate with pinyin"),
    "srt": message("layout-srt", "SubRip subtitles"),
    "vtt": message("layout-vtt", "WebVTT subtitles"),
    "stm": message("layout-stm", "NIST STM"),
    "festival": message("layout-festival", "Festival prompts"),
    "trn": message("layout-trn", "transcripts of sclite or Sphinx"),
    "stamped": message("layout-stamped", "text after timestamps"),
    "labelled": message("layout-labelled", "text after the names of speakers"),
    "keywords": message("layout-keywords", "a keyword list"),
}
_TRANSCRIPTS: dict[str, Callable[[Layout, str], list[str]]] = {
    "kaldi": _kaldi,
    "jsonl": _json_lines,
    "filelist": _file_list,
    "table": _table,
    "timed": _timed,
    "aishell3": _aishell3,
    **dict.fromkeys(PATTERNS, _by_pattern),
}
