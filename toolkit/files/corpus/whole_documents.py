"""Corpora that are read whole and never written, such as Praat's TextGrid and a JSON array."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ... import limits
from ...errors import InputError, file_error
from ...messages import Message, message
from .blocks import Block, CorpusFile, refuse_long_row
from .layout_recognition import json_lines
from .layouts import Layout, Records
from .table_recognition import column_position

_TEXTGRID = re.compile(r'\s*File type = "ooTextFile')
_JSON_ARRAY = re.compile(r'\s*\[\s*(\{\s*"|"(?:[^"\\]|\\.)*+"\s*[,\]])')
_SECOND_ARRAY = re.compile(r".*\][ \t]*\n\s*\[")
# The long form of a TextGrid is the short one with comments, such as `intervals [1]:`, between the values.
_PRAAT_VALUE = re.compile(r'"((?:[^"]|"")*+)"|(?<![^\s=])(-?[0-9.][-+0-9.eE]*)(?!\S)|!.*')
_PHONE_TIER = re.compile(r"(?i).*\b(phone(me)?s?|phn|syllables?|segments?|mau|kan|ipa|tones?)")
_TRANSCRIPTS_A_BLOCK = 4_000


class Numbered(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class DocumentLayout(Layout):
    """Each line of its blocks is a transcript, after the number of its line or row in the document."""

    title: str = ""

    @property
    def description(self) -> str:
        return self.title

    def records(self, block: Block) -> Records:
        pairs = [line.split(" ", 1) for line in block.lines() if line]
        return Records([int(number) for number, _ in pairs], [text for _, text in pairs], [])


@dataclass(frozen=True)
class _ArrayLayout(Layout):
    """Its blocks hold one item a line."""

    @property
    def description(self) -> str:
        title = message("layout-json", "a JSON array")
        if self.column is None:
            return title
        return message("layout-column", "{layout}, column {column!q}", layout=title, column=self.column)

    def records(self, block: Block) -> Records:
        return Layout("jsonl", self.file, self.column).records(block)


def is_textgrid(head: Block) -> bool:
    return bool(_TEXTGRID.match(head.text))


def is_json_array(head: Block) -> bool:
    return bool(_JSON_ARRAY.match(head.text)) and not _SECOND_ARRAY.match(head.text)


def refuse_rewriting(corpus: CorpusFile, kind: Message) -> None:
    if corpus.verbatim:
        problem = message(
            "document-read-only",
            "{kind} can be checked, but it cannot be written again. Export the transcripts as CSV or JSON Lines, "
            "and mend that file.",
            kind=kind,
        )
        raise file_error(corpus.name, problem)


def large_document_error(file: str) -> InputError:
    problem = message(
        "document-large",
        "such a file is read whole, and it is over the limit of {megabytes} MB. Export it as CSV or JSON Lines.",
        megabytes=limits.FILE_BYTES // limits.MB,
    )
    return file_error(file, problem)


def open_json_array(corpus: CorpusFile, blocks: Iterable[Block], column: str | None) -> tuple[Layout, Iterator[Block]]:
    refuse_rewriting(corpus, message("layout-json", "a JSON array"))
    try:
        items = json.loads(_whole_text(corpus.name, blocks))
        lines = [json.dumps({"text": item} if isinstance(item, str) else item) for item in items]
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        problem = message("json-array-broken", "this JSON array is truncated or damaged. Copy or export it again.")
        raise file_error(corpus.name, problem, getattr(error, "lineno", None)) from None
    found = json_lines(corpus.name, lines, column)
    layout = _ArrayLayout("json", corpus.name, found.column, found.columns)
    for number, line in enumerate(lines, 1):
        if len(line) > limits.CORPUS_LINE_CHARS:
            refuse_long_row(corpus.name, number, max(found.transcripts(line), key=len, default=""))
    return layout, _blocks(lines)


def open_textgrid(corpus: CorpusFile, blocks: Iterable[Block], column: str | None) -> tuple[Layout, Iterator[Block]]:
    refuse_rewriting(corpus, message("kind-textgrid", "a TextGrid"))
    text = _whole_text(corpus.name, blocks)
    try:
        tiers = _interval_tiers(_praat_values(text))
    except (StopIteration, ValueError):
        problem = message("textgrid-broken", "this is not a whole TextGrid. Save it again from Praat, as a text file.")
        raise file_error(corpus.name, problem) from None
    names = tuple(tiers)
    position = None if column is None else column_position(column, names)
    spoken = [name for name in names if not _PHONE_TIER.fullmatch(name.replace("_", " "))]
    chosen = (spoken or names) if position is None else [names[position]]
    title = message("layout-textgrid", "a TextGrid, with the tiers {names}", names=tuple(chosen))
    layout = DocumentLayout("textgrid", corpus.name, position, names, title=title)
    return layout, numbered_blocks(corpus.name, sorted(interval for name in chosen for interval in tiers[name]))


def numbered_blocks(file: str, transcripts: Iterable[Numbered]) -> Iterator[Block]:
    lines = []
    for transcript in transcripts:
        refuse_long_row(file, transcript.number, transcript.text)
        if text := transcript.text.replace("\n", " ").strip():
            lines.append(f"{transcript.number} {text}")
    return _blocks(lines)


def _blocks(lines: Sequence[str]) -> Iterator[Block]:
    for start in range(0, len(lines) or 1, _TRANSCRIPTS_A_BLOCK):
        part = lines[start : start + _TRANSCRIPTS_A_BLOCK]
        yield Block(start + 1, "\n".join(part) + "\n", (start + len(part)) / (len(lines) or 1))


def _whole_text(file: str, blocks: Iterable[Block]) -> str:
    texts, size = [], 0
    for block in blocks:
        texts.append(block.text)
        if (size := size + len(block.text.encode(errors="replace"))) > limits.FILE_BYTES:
            raise large_document_error(file)
    return "".join(texts)


def _praat_values(text: str) -> Iterator[Numbered]:
    number, counted = 1, 0
    for match in _PRAAT_VALUE.finditer(text):
        number, counted = number + text.count("\n", counted, match.start()), match.start()
        if match.lastindex:
            yield Numbered(number, match[match.lastindex].replace('""', '"'))


def _interval_tiers(values: Iterator[Numbered]) -> dict[str, list[Numbered]]:
    def take(count: int) -> list[Numbered]:
        return [next(values) for _ in range(count)]

    _, kind, _, _, size = take(5)
    if kind.text != "TextGrid":
        raise ValueError(kind.text)
    tiers: dict[str, list[Numbered]] = {}
    for _ in range(int(size.text)):
        kind, name, _, _, size = take(5)
        has_intervals = kind.text == "IntervalTier"  # other tiers mark points, such as tones
        labels = [take(3 if has_intervals else 2)[-1] for _ in range(int(size.text))]
        if has_intervals:
            tiers.setdefault(name.text, []).extend(labels)
    if next(values, None):
        raise ValueError(size.text)
    return tiers
