"""Puts new transcripts into a record, and leaves the rest of it as it was saved."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

from ...results import Span
from .blocks import LINE_END
from .layouts import TEXT_KEYS, Layout, table_cells, text_holders
from .line_patterns import PATTERNS
from .subtitles import with_text

_WORD = re.compile(r"\S+")
_ALTERNATIVES = re.compile(r"\{[^{}/]*/[^{}]*\}")  # without its marks, sclite's `{ um / uh }` would be two words
_JSON_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:)?')


def rewritten(layout: Layout, record: str, texts: Sequence[str]) -> str | None:
    """The new record, or None if reading it back would not give these transcripts."""
    if not all(texts) or any("\n" in text or "\r" in text for text in texts):
        return None
    if layout.name == "plain":
        return _inside_spaces(record, texts[0])
    for candidate in _WRITERS[layout.name](layout, record, texts):
        if layout.holds(LINE_END.sub("\n", candidate), texts):
            return candidate
    return None


def _inside_spaces(old: str, text: str) -> str:
    return old[: len(old) - len(old.lstrip())] + text + old[len(old.rstrip()) :]


def _spliced(record: str, spans: Sequence[Span], texts: Sequence[str]) -> str:
    for (start, end), text in sorted(zip(spans, texts, strict=True), reverse=True):
        record = record[:start] + text + record[end:]
    return record


def _after_key(layout: Layout, record: str, texts: Sequence[str]) -> Iterator[str]:
    before, after = layout.numbers_around
    start = len(record) - len(record.split(None, before + 1)[-1])
    yield record[:start] + texts[0] + record[len(record.rsplit(None, after)[0].rstrip()) :]


def _by_pattern(layout: Layout, record: str, texts: Sequence[str]) -> Iterator[str]:
    match = PATTERNS[layout.name].fullmatch(record)
    assert match
    if layout.name in ("stm", "trn") and _ALTERNATIVES.search(match["text"]):
        return
    text = re.sub(r'["\\]', r"\\\g<0>", texts[0]) if layout.name == "festival" else texts[0]
    yield _spliced(record, [match.span("text")], [_inside_spaces(match["text"], text)])


def _cue(layout: Layout, record: str, texts: Sequence[str]) -> Iterator[str]:
    return with_text(layout, record, texts[0])


def _aishell3(layout: Layout, record: str, texts: Sequence[str]) -> Iterator[str]:
    spans = [word.span() for word in _WORD.finditer(record)][2 if layout.column else 1 :: 2]
    cuts = pairwise(accumulate((end - start for start, end in spans), initial=0))
    words = texts[0].split() if layout.column else [texts[0][start:end] for start, end in cuts]
    if len(words) == len(spans) and all(words):
        yield _spliced(record, spans, words)


def _file_list(layout: Layout, record: str, texts: Sequence[str]) -> Iterator[str]:
    cells, column = record.split("|"), layout.column if isinstance(layout.column, int) else -1
    cells[column] = _inside_spaces(cells[column], texts[0])
    if "|" not in texts[0]:
        yield "|".join(cells)


def _table(layout: Layout, record: str, texts: Sequence[str]) -> Iterator[str]:
    separator, column, text = layout.separator, layout.column, texts[0]
    assert isinstance(column, int)
    cells = record.split(separator)
    is_quoted = '"' in record and (len(cells) > len(layout.columns) or table_cells(record, separator) != cells)
    if is_quoted:
        lead, other = " *" * (separator != "\t"), f"[^{re.escape(separator)}]"
        cells = re.findall(rf'({lead}"(?:[^"]|"")*+"|{other}*){re.escape(separator)}', record + separator)
    if column >= len(cells):
        return
    old, others = cells[column], cells[:column] + cells[column + 1 :]
    escaped, is_csv = text.replace('"', '""'), separator in ",;"
    if is_quoted and old.lstrip(" ").startswith('"'):
        inner = _inside_spaces(old.strip(" ")[1:-1], escaped)
        choices = [_inside_spaces(old, f'"{inner}"')]
        # Common Voice does not quote, so its readers would take these marks for text.
        if not is_csv and not any(cell.startswith('"') for cell in others):
            choices.insert(0, text)
    else:
        choices = [_inside_spaces(old, text), *[f'"{escaped}"'] * is_csv]
    for cell in choices:
        if separator not in text or (
            cell.lstrip(" ") != text and cell.rstrip().endswith('"') and (is_csv or is_quoted)
        ):
            yield separator.join([*cells[:column], cell, *cells[column + 1 :]])


def _json_lines(layout: Layout, record: str, texts: Sequence[str]) -> Iterator[str]:
    values: list[re.Match[str]] = []

    def numbered(string: re.Match[str]) -> str:
        if string[2]:  # a key
            return string[0]
        values.append(string)
        return f'"{len(values) - 1}"'

    # With a number in place of each string, the parser tells where the transcripts stand.
    keys = (layout.column,) if isinstance(layout.column, str) else TEXT_KEYS
    holders = text_holders(json.loads(_JSON_STRING.sub(numbered, record)))
    numbers = [next((part[key] for key in keys if key in part), None) for part in holders]
    strings = [(values[int(number)], json.loads(values[int(number)][0])) for number in numbers if number is not None]
    spoken = [(string, old) for string, old in strings if old.strip()]
    escapes = record.isascii() and "\\u" in record
    news = [
        string[0]
        if old.replace("\n", " ").strip() == text
        else json.dumps(_inside_spaces(old, text), ensure_ascii=escapes)
        for (string, old), text in zip(spoken, texts, strict=True)
    ]
    yield _spliced(record, [string.span() for string, _ in spoken], news)


_WRITERS: dict[str, Callable[[Layout, str, Sequence[str]], Iterator[str]]] = {
    "kaldi": _after_key,
    "timed": _after_key,
    "aishell3": _aishell3,
    "filelist": _file_list,
    "table": _table,
    "jsonl": _json_lines,
    "srt": _cue,
    "vtt": _cue,
    **dict.fromkeys(PATTERNS, _by_pattern),
}
