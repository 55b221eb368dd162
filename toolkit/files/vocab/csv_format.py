"""A vocab that a spreadsheet has saved: a token and a number in each row, in either order, perhaps under a header."""

import csv
import re
from typing import NamedTuple

from ...messages import message
from ..shares import mostly
from ..source import Source

_NUMBER = r'"?-?[0-9]+(?:\.[0-9]+)?"?'
_CELL = r'(?:"(?:[^"]|"")*"|[^\t{0}]+)'
_ROW = rf"{_CELL}{{0}} ?{_NUMBER}{{0}}*|{_NUMBER}{{0}}{_CELL}{{0}}*"
_IS_NUMBER = re.compile(f" ?{_NUMBER}").fullmatch
_HEADING = re.compile(r"[^\W\d][^\d<\[]{3,}")
_HEADER_LINES = 3


class Columns(NamedTuple):
    texts: list[str]
    values: list[str]
    numbers: list[int]


def separator_of(lines: list[str]) -> str | None:
    filled = [line for line in lines[:2_000] if line.strip(",; \t")]
    rows = {separator: re.compile(_ROW.format(separator)) for separator in ",;"}
    return next((each for each, row in rows.items() if len(filled) > 1 and mostly(row.fullmatch, filled, 0.6)), None)


def read_columns(source: Source, lines: list[str]) -> Columns:
    separator = separator_of(lines) or ","
    rows = {n: _cells(source, line, n, separator) for n, line in enumerate(lines, 1) if line.strip(f"{separator} \t")}
    for number in [*rows][:_HEADER_LINES]:
        if not _HEADING.fullmatch(" ".join(rows[number])):
            break
        del rows[number]
    if not rows:
        raise source.error(
            message("csv-no-rows", "no row has a token and a number. Choose another format."), flag="--format"
        )
    numeric = [sum(len(row) == 2 and bool(_IS_NUMBER(row[side])) for row in rows.values()) for side in (0, 1)]
    side = int(numeric[1] >= numeric[0])
    for number, row in rows.items():
        if len(row) != 2 or not _IS_NUMBER(row[side]) or not row[1 - side]:
            raise source.error(
                message("csv-row", "{text!q} is not a token and a number. Mend or remove it.", text=lines[number - 1]),
                number,
            )
    return Columns([row[1 - side] for row in rows.values()], [row[side].strip() for row in rows.values()], [*rows])


def _cells(source: Source, line: str, number: int, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, strict=True))
    except csv.Error:
        raise source.error(
            message("csv-quote", '{text!q} has a quoted cell that is not closed. Write a lone " as """".', text=line),
            number,
        ) from None
    return cells if any(cells[2:]) else cells[:2]
