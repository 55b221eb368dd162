"""A corpus as utterances with their keys, for scoring. Empty ones keep their place, and a broken one is refused."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple

from ... import limits
from ...errors import InputError, file_error
from ...messages import message
from .batches import Batch, Section, line_name
from .blocks import Block, CorpusFile, one_line, refuse_long_row
from .cells import AUDIO_FILE, is_key
from .corpus import Corpus
from .in_memory import LinesInMemory, corpus_from
from .layouts import TEXT_KEYS, BrokenRecordError, Layout, either, table_cells, text_holders
from .parquet import is_parquet, opened
from .structure import odd_lines
from .summary import CorpusSummary
from .whole_documents import DocumentLayout
from .workbook import is_workbook, sheet_rows, sheet_table

# The best come first. Common Voice has client_id and sentence_id too, which name no utterance.
_KEY_NAMES = [
    re.compile(r"key|(utt(erance)?|segment|cut|audio|wav|file|clip)[ _-]?id|utt"),
    re.compile(r"id"),
    re.compile(r"((audio|wav)[ _-]?)?(file[ _-]?)?(path|name|file)|audio|wav|source"),
]
_TIME_NAME = re.compile(r"(?i)start|begin|end|duration|offset|time")
_TRN_KEY = re.compile(r"\(([^\s()]+)(?: -?[0-9]+)?\)\s*$")
_FESTIVAL_KEY = re.compile(r'\(\s*([^\s"]+)')
_EXTENSION = re.compile(r"\.\w+(\.(gz|bz2|xz|zst))?$")
_LINE_BY_LINE = ("plain", "labelled", "keywords", "stamped")  # An empty line is an empty transcript in these.
_HEAD_LINES, _HEAD_CHARS = 12, 20_000
_BYTES_AN_UTTERANCE = 200


class Utterance(NamedTuple):
    line: int
    key: str | None
    text: str | None  # None if its record lacks the field
    file: str | None = None  # None if the corpus is one file
    recording: str | None = None  # the audio file that its record names, whether or not that is the key

    @property
    def place(self) -> str:
        return line_name(self.line, self.file)


class Source(NamedTuple):
    """How the references or the hypotheses were read."""

    name: str
    layout: str
    column: str | None
    description: str
    notice: str | None
    told: dict[str, str]  # the layout and the column that the reader was given. Another command needs them too.

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "layout": self.layout, "column": self.column}


class Transcripts(NamedTuple):
    source: Source
    utterances: list[Utterance]

    @property
    def has_keys(self) -> bool:
        return any(each.key is not None for each in self.utterances)


def column_names(corpus: Corpus) -> list[str]:
    """The headers or JSON keys of the first file. They are found without its layout, so other text is among them."""
    file = corpus.files[0]
    if isinstance(corpus, LinesInMemory):
        head = str(next(iter(corpus.items)))
    elif is_parquet(file):
        with opened(file) as table:
            return [*table.schema_arrow.names]
    elif is_workbook(file):
        head = "\n".join(row for rows in sheet_rows(file).values() for row in rows[:_HEAD_LINES])
    else:
        head = next(file.blocks(), Block(1, "", 1.0)).text[:_HEAD_CHARS]
        if head.lstrip().startswith(("{", "[")):
            return re.findall(r'"([^"\\]+)"\s*:', head)
    lines = [line for line in head.split("\n") if re.search(r"[\t,;|]", line)][:_HEAD_LINES] or head.split("\n")[:1]
    return [name.strip() for name in re.split(r'[\t,;|"]', "\t".join(lines))]


def read_transcripts(corpus: Corpus, layout: str | None, column: str | None) -> Transcripts:
    """The corpus is read more than once, so it must not be a pipe."""
    summary, file = CorpusSummary(corpus), corpus.files[0]
    utterances: list[Utterance] = []
    whole_files: set[tuple[str, str]] = set()
    size = 0
    for _, sections in groupby(_sections(corpus, layout, column), lambda section: section.file_number):
        found: list[Utterance] = []
        for section in sections:
            summary.note(Batch([section], 0.0, not corpus.is_one_file))
            if not found and section.layout.name == "plain":  # Empty blocks at the start of a file are not given.
                found = [Utterance(number, None, "") for number in range(1, section.block.first_line)]
            found += _of_section(section)
            size += len(section.block.text) + _BYTES_AN_UTTERANCE * section.block.text.count("\n")
            if file.unpacked_limit and size > limits.PAGE_CORPUS_BYTES:
                problem = message("score-large", "it is too large for the page. Run `vocabscope score` on it instead.")
                raise file_error(corpus.name, problem)
        found = _with_column_of_keys(section, found) if section.layout.name == "parquet" else found
        utterances += found if corpus.is_one_file else _of_one_among_several(section.file.name, found, whole_files)
    told = {name: value for name, value in (("layout", layout), ("column", column)) if value}
    found_column = summary.as_json()["column"]
    source = Source(corpus.name, summary.layout_name, found_column, summary.description, summary.notice, told)
    if utterances and all(each.text is None for each in utterances):
        problem = message("record-no-text", "no text under {keys}", keys=either([column] if column else TEXT_KEYS))
        raise broken_error(corpus.name, utterances[0].line, problem)
    return Transcripts(source, utterances)


def keyed_in_memory(lines: Mapping[Any, Any]) -> Transcripts:
    source, utterances = read_transcripts(corpus_from([*lines.values()], "plain", None, None), None, None)
    return Transcripts(source, [each._replace(key=str(key)) for key, each in zip(lines, utterances, strict=True)])


def broken_error(file: str, line: int, fault: str) -> InputError:
    problem = message(
        "score-broken",
        "this record cannot be read ({fault}), and a score leaves no line out. Mend it, or choose another layout "
        "or column.",
        fault=fault,
    )
    return file_error(file, problem, line, message("flags-layout", "--column or --layout"))


def _sections(corpus: Corpus, layout: str | None, column: str | None) -> Iterator[Section]:
    """Unlike other commands, scoring takes a corpus whose lines are all empty: a model may have heard nothing."""
    file = corpus.files[0]
    if isinstance(corpus, LinesInMemory):
        try:
            yield from corpus.sections(layout, column)
        except InputError as error:
            if getattr(error.message, "code", "") != "corpus-lines-empty":
                raise
    elif corpus.is_one_file and not (is_parquet(file) or is_workbook(file)) and _is_blank(file):
        yield from (Section(file, 0, Layout("plain", file.name), block) for block in file.blocks())
    else:
        for section in corpus.sections(layout, column):
            if section.layout.name != "xlsx" or section.block.first_line == 1:
                yield section


def _is_blank(file: CorpusFile) -> bool:
    return not any(block.text.strip() for block in file.blocks())


def _of_section(section: Section) -> Iterable[Utterance]:
    layout, block = section.layout, section.block
    if layout.name == "xlsx":  # Its blocks have neither the keys nor the empty cells.
        assert isinstance(layout.column, int)
        _, table, rows = sheet_table(section.file, None, layout.columns[layout.column])
        rows = rows[: max(number for number, row in enumerate(rows, 1) if row)]
        padded = (row + "\t" * (len(table.columns) - 1 - row.count("\t")) for row in rows)
        return _of_block(table, Block(1, "\n".join(padded) + "\n", 1.0))
    if isinstance(layout, DocumentLayout):
        numbers, texts, *_ = layout.records(block)
        return (Utterance(number, None, text) for number, text in zip(numbers, texts, strict=True))
    return _of_block(layout, block)


def _of_block(layout: Layout, block: Block) -> Iterator[Utterance]:
    if not layout.is_chosen:
        for number, fault in odd_lines(layout.file, block.text, block.first_line, layout.name).items():
            raise broken_error(layout.file, number, fault)
    records: Iterable[tuple[int, str]] = layout.every_record(block)
    if layout.name in (*_LINE_BY_LINE, "parquet") or (layout.name == "table" and len(layout.columns) == 1):
        records = (each for each in enumerate(block.lines(), block.first_line) if each[0] > layout.header_line)
    key_column = _key_name(layout.columns)
    for number, record in records:
        try:
            if layout.name in ("plain", "parquet") or not record.strip():
                yield Utterance(number, None, record.strip())
            elif layout.name in ("json", "jsonl"):
                yield from _of_json(layout, number, record, key_column)
            else:
                key, recording = _keys(layout, record, key_column)
                yield Utterance(number, key, _text(layout, record), recording=recording)
        except BrokenRecordError as error:
            raise broken_error(layout.file, number, error.fault) from None


def _text(layout: Layout, record: str) -> str:
    try:
        return layout.text_of(record)
    except BrokenRecordError:
        if layout.name != "table" or layout.separator != "\t":
            raise
        return layout.text_of(record + "\t")  # Editors remove the tab before an empty last cell.


def _key_name(names: Sequence[str]) -> str | None:
    return next((name for pattern in _KEY_NAMES for name in names if pattern.fullmatch(name.lower())), None)


def _keys(layout: Layout, record: str, key_column: str | None) -> tuple[str | None, str | None]:
    """The record's key, and the recording that one of its cells names."""
    if layout.name in ("kaldi", "timed", "aishell3"):
        return record.split(None, 1)[0], None
    if pattern := {"trn": _TRN_KEY, "festival": _FESTIVAL_KEY}.get(layout.name):
        return found[1] if (found := pattern.search(record)) else None, None
    if layout.name not in ("table", "filelist"):
        return None, None
    cells = table_cells(record, layout.separator) if layout.name == "table" else record.split("|")
    recording = _recording(cell for at, cell in enumerate(cells) if at != layout.column)
    at = layout.columns.index(key_column) if key_column else 0
    cell = "".join(cells[at : at + 1]).strip()
    is_a_key = key_column or not layout.header_line or (is_key(cell) and not _TIME_NAME.match(layout.columns[0]))
    return cell if at != layout.column and cell and is_a_key else None, recording


def _recording(values: Iterable[object]) -> str | None:
    texts = (value.strip() for value in values if isinstance(value, str) and len(value) < 500)
    return next(filter(AUDIO_FILE.fullmatch, texts), None)


def _of_json(layout: Layout, number: int, line: str, key_column: str | None) -> Iterator[Utterance]:
    """A cut of Lhotse has an utterance for each supervision."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise BrokenRecordError(message("record-json", "not valid JSON")) from None
    names = (layout.column,) if isinstance(layout.column, str) else TEXT_KEYS
    for holder in text_holders(record):
        text = next((holder[name] for name in names if name in holder), None)
        if not isinstance(text, str | None):
            raise BrokenRecordError(message("record-no-text", "no text under {keys}", keys=either(names)))
        if text and (surrogate := limits.lone_surrogate(text)):
            raise BrokenRecordError(message("record-surrogate", "the text holds {surrogate}", surrogate=surrogate))
        # An id may be a number, and is then not among the columns.
        key, recording = (
            _named(holder, name) for name in (holder.get(key_column or "id"), _recording(holder.values()))
        )
        text = text if holder is record and text is None else one_line(text or "").strip()
        yield Utterance(number, key, text, recording=recording)


def _named(holder: Mapping[str, Any], name: object) -> str | None:
    """In NeMo, the parts of one recording differ in their offsets."""
    whole = f"{name}@{holder['offset']}" if holder.get("offset") else str(name)
    return None if name is None else whole.encode(errors="backslashreplace").decode()


def _with_column_of_keys(section: Section, rows: list[Utterance]) -> list[Utterance]:
    with opened(section.file) as table:
        names = [field.name for field in table.schema_arrow if _may_hold_keys(str(field.type))]
        key = _key_name(names)
        records = chain.from_iterable(batch.to_pylist() for batch in table.iter_batches(columns=names))
        return [
            row._replace(key=_named({}, record.get(key)), recording=_recording(record.values()))
            for row, record in zip(rows, records, strict=True)
        ]


def _may_hold_keys(arrow_type: str) -> bool:
    return bool(re.match(r"(large_|dictionary<values=)?string|u?int", arrow_type))


def _of_one_among_several(file: str, found: list[Utterance], seen: set[tuple[str, str]]) -> list[Utterance]:
    """A file without keys is one utterance, and its name is the key. Whisper writes it in several formats."""
    if any(each.key is not None for each in found):
        return [each._replace(file=file) for each in found]
    text = " ".join(each.text for each in found if each.text)
    refuse_long_row(file, 1, text)
    key = _EXTENSION.sub("", file)
    if (content := (key, " ".join(text.split()))) in seen:
        return []
    seen.add(content)
    return [Utterance(1, key, text, file)]
