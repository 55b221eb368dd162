"""Recognises the corpora that have columns, and finds the column of the transcript."""

import re
from collections.abc import Sequence

from ...errors import InputError, choice_error, file_error, quote
from ...messages import message, sentences
from ..shares import mostly
from . import cells
from .cells import Rows, quoted_cells
from .layouts import Layout, either, table_cells
from .line_patterns import COMMENT

_TITLE_LINES = 10
_SEPARATORS = "\t,;|"
_NOT_A_NAME = re.compile(r"[-0-9.,]+|.*\.\w{3,4}|.*[!?。！？]")


def headed_table(file: str, lines: list[str], column: str | None) -> Layout | None:
    """A table whose header names the transcript, or the chosen column."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    comments = [index for index in filled if COMMENT.match(lines[index])]
    others = sorted({*filled} - {*comments})[:_TITLE_LINES]
    # A header may itself be written as a comment, just above the rows.
    for index in others + [index for index in comments if others and index < others[0]][-1:]:
        line = lines[index]
        separator = max(_SEPARATORS, key=lambda option: len(quoted_cells(line, option)))
        names = tuple(cell.strip() for cell in quoted_cells(line, separator))
        named = cells.text_name(names) if column is None or column.isdigit() else _named(column, names)
        if named is not None and _is_header(file, lines, index, names, separator):
            chosen = named if column is None else column_position(column, names)
            return Layout("table", file, chosen, names, separator, index + 1)
    return None


def _is_header(file: str, lines: list[str], index: int, names: tuple[str, ...], separator: str) -> bool:
    """A title or a row is not a header, and neither is a sentence that has a comma and the word "text"."""
    if len(names) == 1:
        return index == 0 and _is_named_as_table(file) and bool(cells.TEXT_NAMES[0].fullmatch(names[0].lower()))
    below = [line for line in lines[index + 1 :] if line.strip() and not COMMENT.match(line)]
    # A title has only its first cell filled. pandas leaves that cell empty, above the numbers of the rows.
    if not any(names[1:]) or 2 * sum(separator in row for row in below) < len(below):
        return False
    rows = _rows(below, separator)
    data = [position for position in cells.data_columns(rows) if position < len(names)]
    if data:
        return not all(cells.is_data(names[position]) and _has_digit(names[position]) for position in data)
    is_spaced = separator in ",;" and _is_spaced([lines[index]], separator)
    is_plainly_named = _is_named_as_table(file) and all(" " not in name for name in names)
    return not any(map(_NOT_A_NAME.fullmatch, names)) and (not is_spaced or is_plainly_named)


def unnamed_separator(file: str, lines: list[str]) -> str | None:
    """The separator of a table that has no known header. The commas of ordinary sentences do not count."""
    for separator in "\t,;":
        rows = _rows(lines, separator)
        if separator != "\t" and _start_with_keys(lines, separator):
            return separator
        if len(rows) < 0.75 * len(lines) or len(cells.filled_columns(rows)) < 2:
            continue
        has_data = len(rows) > 1 and bool(cells.data_columns(rows))
        if separator == "\t" or has_data or (_is_named_as_table(file) and not _is_spaced(lines, separator)):
            return separator
    is_one_column = all(len(quoted_cells(line, ",")) == 1 for line in lines)
    return "," if _is_named_as_table(file) and is_one_column and any("," in line for line in lines) else None


def unnamed_table(file: str, lines: list[str], separator: str | None, column: str | None) -> Layout:
    """A table with no header, or whose header does not name the transcript."""
    first = next(index for index, line in enumerate(lines) if line.strip())
    separator = separator or max(_SEPARATORS, key=lambda option: len(quoted_cells(lines[first], option)))
    rows = _rows(lines, separator) or [[""]]
    names, header_line = _positions(len(rows[0])), 0
    if _names_columns(rows[0], rows[1:]):
        names, rows = tuple(rows[0]), rows[1:]
        header_line = next(n for n, line in enumerate(lines, 1) if _rows([line], separator) == [[*names]])
    if column is not None:
        return Layout("table", file, column_position(column, names), names, separator, header_line)
    found = cells.speech_columns(rows)
    if len(found) != 1 or (header_line and cells.may_be_a_label(rows, found[0])):
        raise _doubt(file, names, rows, found)
    return Layout("table", file, found[0], names, separator, header_line)


def file_list(file: str, lines: list[str], column: str | None) -> Layout:
    every_row = [line.strip().split("|") for line in lines if line.strip()]
    rows, widest = cells.usual_rows(every_row), _positions(max(2, *map(len, every_row)))
    if len(rows) > 1 and rows[0] == [*map(str.strip, every_row[0])] and _heads_keys(rows):
        return unnamed_table(file, lines, "|", column)
    if column is not None:
        return Layout("filelist", file, column_position(column, widest), widest)
    if len(rows) <= len(every_row) / 2 or len(rows[0]) < 2:
        return Layout("filelist", file, None, widest)
    names = _positions(len(rows[0]))
    found = [position for position in cells.speech_columns(rows) if position] or [len(names) - 1]
    if len(found) > 1 and (cells.may_be_a_label(rows, found[-1]) or not cells.say_the_same(rows, *found[-2:])):
        raise _doubt(file, names, rows, found)
    return Layout("filelist", file, found[-1], names, "|")


def column_position(column: str, names: Sequence[str]) -> int:
    position = _named(column, names)
    if position is None and column in _positions(len(names)):
        position = int(column) - 1
    if position is None:
        raise choice_error(message("kind-column", "column"), column, names)
    return position


def _heads_keys(rows: Rows) -> bool:
    return all(re.fullmatch("[A-Za-z_]+", name) for name in rows[0]) and 0 in cells.data_columns(rows[1:])


def _names_columns(first: Sequence[str], below: Rows) -> bool:
    """A header has words where the rows below it have keys or numbers."""
    if any(name.count(" ") > 1 and name.endswith((".", "!", "?")) for name in first):
        return False
    if below and not first[0] and all(row[0].isdigit() for row in below) and " " not in "".join(first):
        return True  # pandas gives no name to the numbers of the rows
    if data := cells.data_columns(below):
        return not any(_has_digit(first[at]) or _NOT_A_NAME.fullmatch(first[at]) for at in data) and any(
            first[at] and "/" not in first[at] for at in data
        )
    is_named = all(re.fullmatch("[A-Za-z_]+", name) for name in first)
    return is_named and any(not cells.may_be_a_label(below, at) for at in cells.filled_columns(below))


def _doubt(file: str, names: Sequence[str], rows: Rows, found: list[int]) -> InputError:
    filled = cells.filled_columns(rows)
    readings = [
        message("table-reading", "column {name!q} ({cell})", name=names[at], cell=quote(filled[at][0], 20))
        for at in found[:4]
    ]
    if readings:
        problem = message(
            "table-doubt",
            "the transcript may be {readings}, and no header says which it is.",
            readings=either(readings),
        )
    else:
        problem = message("table-no-speech", "no column seems to hold speech, and no header says which it is.")
    advice = message(
        "table-advice", "Name the column, or choose the layout `plain` if each whole line is a transcript."
    )
    return file_error(file, sentences(problem, advice), flag=message("flags-layout", "--column or --layout"))


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    return cells.usual_rows([table_cells(line, separator) for line in lines if line.strip(f"{separator} \t")])


def _start_with_keys(lines: list[str], separator: str) -> bool:
    keys = [line.partition(separator)[0] if separator in line else "" for line in lines]
    return len(lines) > 1 and mostly(lambda key: cells.is_key(key) and not key.isdigit(), keys)


def _is_spaced(lines: list[str], separator: str) -> bool:
    """In a sentence, a space follows each comma. In a table that a program wrote, it does not."""
    return mostly(lambda line: f"{separator} " in line, lines)


def _has_digit(cell: str) -> bool:
    return bool(re.search("[0-9]", cell))


def _is_named_as_table(file: str) -> bool:
    return file.lower().removesuffix(".gz").endswith((".csv", ".tsv"))


def _named(column: str, names: Sequence[str]) -> int | None:
    return next((index for index, name in enumerate(names) if name.lower() == column.lower()), None)


def _positions(width: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, width + 1)))
