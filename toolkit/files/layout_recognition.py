"""Recognises a corpus's layout from its first lines."""

import json
import re
from contextlib import suppress

from toolkit.errors import choice_error, file_error
from toolkit.files.corpus import Block
from toolkit.files.layouts import LAYOUTS, Layout, quoted_cells, text_holders

_LINES_LOOKED_AT = 500
_TITLE_LINES = 10
_SEPARATORS = "\t,;|"
# Best first: Common Voice also has sentence_id, and LJSpeech exports have text before normalized_text.
_COLUMN_NAMES = [
    re.compile(r"sentences?|texts?|transcript(ion)?s?|txt|wrd|文本"),
    re.compile(r"([a-z]+[ _-])?(sentence|text|transcript(ion)?)([ _-](?!id|domain|len|path|file)[a-z]+)?"),
]
_KEY = re.compile(r"(?=.*[0-9_/])[A-Za-z0-9][\w./:+-]*(?<![.:])")


def recognise_layout(file: str, head: Block, name: str | None = None, column: str | None = None) -> Layout:
    """`name` overrules the layout. `column` is a header, a JSON key or a position from 1."""
    if name is not None and name not in LAYOUTS:
        raise choice_error("layout", name, LAYOUTS)
    lines = head.lines()[:_LINES_LOOKED_AT]
    filled = [line.strip() for line in lines if line.strip()]
    if "".join(filled[:3]).count("\0") > 2:
        raise file_error(file, "this is binary data or UTF-16. Give a text file, or name the encoding utf-16.", 1)
    table = _table(file, lines, column, forced=name == "table") if name in (None, "table") else None
    if name is None:
        name = _recognise(filled, table is not None)
        if name in ("plain", "kaldi") and column is None:
            _refuse_other_structure(file, filled, name)
    if name == "table" and table:
        return table
    if name == "jsonl":
        return Layout(name, file, column, _json_keys(filled))
    if name == "filelist":
        positions = tuple(str(n + 1) for n in range(max((line.count("|") for line in filled), default=1) + 1))
        return Layout(name, file, None if column is None else _position(column, positions), positions)
    if column is not None or name == "table":
        problem = "there is no such column, or no header. Leave the column out, or choose the layout `table`."
        raise file_error(file, problem)
    return Layout(name, file)


def _recognise(lines: list[str], has_header: bool) -> str:
    if 2 * sum(bool(re.match(r'\{\s*"', line)) for line in lines) > len(lines):
        return "jsonl"
    if has_header:
        return "table"
    # A key or a path stands before the first bar, where letter transcripts (`H I | Y O U |`) end in one.
    listed = ["|" in line and " |" not in line[: line.index("|") + 1] for line in lines]
    if 2 * sum(listed) > len(lines):
        return "filelist"
    keys = [line.split()[0] for line in lines]
    distinct_ids = {key for key in keys if _KEY.fullmatch(key)}
    has_text = 2 * sum(key != line for key, line in zip(keys, lines, strict=True)) > len(lines)
    return "kaldi" if has_text and len(distinct_ids) >= 0.75 * len(lines) else "plain"


def _refuse_other_structure(file: str, lines: list[str], name: str) -> None:
    """Read as text, its keys and numbers would be counted as speech."""
    if re.match(r'\[\s*\{\s*"', "".join(lines[:3])):
        raise file_error(file, "this is one JSON array. Write one object a line: `jq -c '.[]'` does it.", 1)
    for separator in _SEPARATORS if _is_named_as_table(file) else "":
        widths = {len(quoted_cells(line, separator)) for line in lines[:-1] or lines}
        if len(widths) == 1 and min(widths) > (2 if name == "kaldi" and separator == "\t" else 1):
            problem = "no column is named like sentence or text. Name the column (--column), or choose the layout."
            raise file_error(file, problem, 1)


def _is_named_as_table(file: str) -> bool:
    return file.lower().removesuffix(".gz").endswith((".csv", ".tsv"))


def _table(file: str, lines: list[str], column: str | None, forced: bool) -> Layout | None:
    for index, line in enumerate(lines[:_TITLE_LINES]):
        separator = max(_SEPARATORS, key=lambda option: len(quoted_cells(line, option)))
        cells = tuple(cell.strip() for cell in quoted_cells(line, separator))
        named = _text_column(cells) if column is None or column.isdigit() else _named(column, cells)
        if named is not None and _heads_rows(cells, separator, lines[index + 1 :], file):
            return Layout(
                "table",
                file,
                named if column is None else _position(column, cells),
                cells,
                separator,
                index + 1,
            )
    if not forced or not lines:
        return None
    separator = max(_SEPARATORS, key=lambda option: len(quoted_cells(lines[0], option)))
    cells = tuple(cell.strip() for cell in quoted_cells(lines[0], separator)) or ("",)
    return Layout("table", file, len(cells) - 1 if column is None else _position(column, cells), cells, separator, 1)


def _heads_rows(cells: tuple[str, ...], separator: str, below: list[str], file: str) -> bool:
    """A sentence with a comma and the word "text" in it is no header, and neither is a title."""
    if len(cells) == 1:
        return _is_named_as_table(file) and bool(_COLUMN_NAMES[0].fullmatch(cells[0].lower()))
    rows = [line for line in below if line.strip()]
    return sum(map(bool, cells)) > 1 and 2 * sum(separator in row for row in rows) >= len(rows)


def _text_column(cells: tuple[str, ...]) -> int | None:
    matches = (i for names in _COLUMN_NAMES for i, cell in enumerate(cells) if names.fullmatch(cell.lower()))
    return next(matches, None)


def _named(column: str, cells: tuple[str, ...]) -> int | None:
    return next((index for index, cell in enumerate(cells) if cell.lower() == column.lower()), None)


def _position(column: str, cells: tuple[str, ...]) -> int:
    position = _named(column, cells)
    if position is None and column in map(str, range(1, len(cells) + 1)):
        position = int(column) - 1
    if position is None:
        raise choice_error("column", column, cells)
    return position


def _json_keys(lines: list[str]) -> tuple[str, ...]:
    keys: dict[str, None] = {}
    for line in lines[:20]:
        with suppress(ValueError, RecursionError):
            for holder in text_holders(json.loads(line)):
                keys |= {key: None for key, value in holder.items() if isinstance(value, str) and key.isprintable()}
    return tuple(keys)
