"""Recognises a corpus's layout from its first lines."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile

from ..errors import choice_error, file_error
from ..messages import message
from . import cells
from . import table_recognition as tables
from .cells import mostly
from .corpus import Block
from .layouts import LAYOUTS, NUMBER, PINYIN, TEXT_KEYS, Layout, text_holders

_LINES_LOOKED_AT = 500
_JSON_ARRAY = re.compile(r'\[\s*(\{\s*"|"[^"]*"\s*[,\]])')
_JSON_MEMBER = re.compile(r'"(?:[^"\\]|\\.)*"\s*:')
_AISHELL3_COLUMNS = ("characters", "pinyin")


def recognise_layout(file: str, head: Block, name: str | None = None, column: str | None = None) -> Layout:
    """`name` overrules the layout. `column` is a header, a JSON key or a position from 1."""
    if name is not None and name not in LAYOUTS:
        raise choice_error(message("kind-layout", "layout"), name, LAYOUTS)
    lines = head.lines()[:_LINES_LOOKED_AT]
    filled = [line.strip() for line in lines if line.strip()]
    if "".join(filled[:3]).count("\0") > 2:
        problem = message(
            "corpus-binary", "this is binary data or UTF-16. Give a text file, or name the encoding utf-16."
        )
        raise file_error(file, problem, 1, "--text-encoding")
    if not filled:
        return Layout("plain", file)
    if name is None:
        _refuse_spread_json(file, filled)
        name = "jsonl" if 2 * sum(bool(re.match(r'\{\s*"', line)) for line in filled) > len(filled) else None
    if name in (None, "table") and (table := tables.headed_table(file, lines, column)):
        return table
    return _without_header(file, lines, name or _recognise(file, filled, column), column)


def _without_header(file: str, lines: list[str], name: str, column: str | None) -> Layout:
    filled = [line.strip() for line in lines if line.strip()]
    if name == "table":
        return tables.unnamed_table(file, lines, tables.unnamed_separator(file, filled), column)
    if name == "jsonl":
        return _json_lines(file, filled, column)
    if name == "filelist":
        return tables.file_list(file, filled, column)
    if name == "aishell3":
        return Layout(name, file, tables.column_position(column or "1", _AISHELL3_COLUMNS), _AISHELL3_COLUMNS)
    if column is not None:
        problem = message(
            "corpus-no-column",
            "there is no such column, or no header. Leave the column out, or choose the layout `table`.",
        )
        raise file_error(file, problem)
    if name == "timed":
        before, after = _numbers_around(filled)
        return Layout(name, file, numbers_around=(before, after if before or after else 1))
    return Layout(name, file)


def _recognise(file: str, lines: list[str], column: str | None) -> str:
    # A key or a path stands before the first bar, where letter transcripts (`H I | Y O U |`) end in one.
    listed = ["|" in line and " |" not in line[: line.index("|") + 1] for line in lines]
    spaced = mostly(lambda line: "|" in line and cells.is_key(line.partition("|")[0].strip()), lines)
    if 2 * sum(listed) > len(lines) or spaced:
        return "filelist"
    has_keys, separator = _has_keys(lines), tables.unnamed_separator(file, lines)
    is_key_and_text = has_keys and separator == "\t" and mostly(lambda line: line.count("\t") < 2, lines)
    if separator and (column is not None or not is_key_and_text):
        return "table"
    if not has_keys:
        return "plain"
    if mostly(_alternates_with_pinyin, lines):
        return "aishell3"
    if any(_numbers_around(lines)):
        return "timed"
    _refuse_final_number(file, lines)
    return "kaldi"


def _has_keys(lines: list[str]) -> bool:
    keys, rests = zip(*((*line.split(None, 1), "")[:2] for line in lines), strict=True)
    if 2 * sum(map(bool, rests)) <= len(lines) or not mostly(cells.is_key, keys):
        return False
    if mostly(_has_tone, keys) and mostly(_has_tone, " ".join(rests).split()):
        return False  # `ni3 hao3` has no key
    # A sentence may open with `3D` or `2024` again and again, but not with a long id.
    return len(set(keys)) >= 0.75 * len(lines) or mostly(lambda key: len(key) > 7, keys)


def _has_tone(word: str) -> bool:
    return bool(PINYIN.fullmatch(word)) and word[-1].isdigit()


def _alternates_with_pinyin(line: str) -> bool:
    words = line.split()[1:]
    pairs = zip(words[::2], words[1::2], strict=False)
    return len(words) > 1 and all(cells.UNSPACED.match(han) and _has_tone(sound) for han, sound in pairs)


def _numbers_around(lines: list[str]) -> tuple[int, int]:
    """How many times or durations nearly every line has before its words, and how many after them."""
    rows = [row for line in lines if (row := line.split()[1:]) and not all(map(NUMBER.fullmatch, row))]

    def run(sides: Iterable[Iterable[str]]) -> int:
        runs = [[*takewhile(NUMBER.fullmatch, side)] for side in sides]
        length = sorted(map(len, runs))[len(runs) // 10] if len(runs) > 1 else 0
        return length if any("." in word for numbers in runs for word in numbers[:length]) else 0

    return run(rows), run(map(reversed, rows))


def _refuse_final_number(file: str, lines: list[str]) -> None:
    rows = [line.split() for line in lines]
    if len(rows) > 2 and all(len(row) > 2 and row[-1].isdigit() and not row[1].isdigit() for row in rows):
        raise file_error(
            file,
            message(
                "corpus-final-number",
                "every line ends in a number, such as {number!q}. Choose the layout `kaldi` if it is spoken, "
                "or `timed` if it is a duration or a label.",
                number=rows[0][-1],
            ),
            flag="--layout",
        )


def _refuse_spread_json(file: str, lines: list[str]) -> None:
    """Read as text, its keys and numbers would be counted as speech."""
    if _JSON_ARRAY.match("".join(lines[:3])):
        raise file_error(
            file,
            message("corpus-json-array", "this is one JSON array. Write one record a line: `jq -cr '.[]'` does it."),
            1,
        )
    if lines[0].startswith("{") and not lines[0].endswith("}") and _JSON_MEMBER.match("".join(lines[1:2])):
        problem = message(
            "corpus-json-indented",
            "this JSON is indented over several lines. Write one object a line: `jq -c .` does it, or `jq "
            "-c '.[]'` if one object holds all the records.",
        )
        raise file_error(file, problem, 1)


def _json_lines(file: str, lines: list[str], column: str | None) -> Layout:
    found: dict[str, None] = {}
    for line in lines[:20]:
        with suppress(ValueError, RecursionError):
            for holder in text_holders(json.loads(line)):
                found |= {key: None for key, value in holder.items() if isinstance(value, str) and key.isprintable()}
    keys = tuple(found)
    if column is None and found.keys().isdisjoint(TEXT_KEYS) and (named := cells.text_name(keys)) is not None:
        column = keys[named]
    return Layout("jsonl", file, column, keys)
