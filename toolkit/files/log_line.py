"""Ids or tokens as they are pasted from a log."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress

from toolkit import limits

_ID = re.compile(rf"-?[0-9]{{1,{limits.ID_DIGITS}}}\.?")
_ONLY_IDS = re.compile(r"[-0-9.,;\s\[\](){}]*")
_OPEN_ROW = re.compile(r"\[\s*-?[0-9][-0-9.,\s]*")
_SEPARATORS = re.compile(r"[,;\s\[\](){}]+")
_QUOTED = re.compile(r"""(['"])(?:(?!\1)[^\\]|\\.)*+\1""")


def unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """PyTorch and NumPy wrap a long row over several lines, which are joined here."""
    row = ""
    for line in lines:
        row = f"{row} {line.strip()}" if row else line
        if len(row) > limits.CORPUS_LINE_CHARS or not _OPEN_ROW.fullmatch(row[row.rfind("[") :]):
            yield row
            row = ""
    if row:
        yield row


def parse_log_line(line: str) -> list[int | str]:
    """`1 2`, `[1, 2]` and `ids=tensor([[1, 2]], device='cuda:0')` give ids; `▁A B` and `['▁A', 'B']` tokens."""
    opening, closing = line.find("["), line.rfind("]") if "]" in line else len(line)
    inside = line[opening + 1 : closing] if 0 <= opening < closing else ""
    if _QUOTED.match(inside.lstrip("[ ")):
        return [_unquote(match[0]) for match in _QUOTED.finditer(inside)]
    # The last bracket, because a logger may put a date in brackets first.
    last = line[line.rfind("[") + 1 : closing] if 0 <= opening < closing else None
    for numbers in (line, inside or None, last, line.rpartition(":")[2] if ": " in line else None):
        if numbers is not None and _ONLY_IDS.fullmatch(numbers) and _has_ids(numbers, line):
            return [_as_id(word) for word in _SEPARATORS.split(numbers) if word]
    return [_as_id(word) for word in re.findall(r"[^ \t\r\n]+", line)]


def _has_ids(numbers: str, line: str) -> bool:
    return bool(re.search("[0-9]", numbers)) or "[]" in line


def _as_id(word: str) -> int | str:
    return int(word.removesuffix(".")) if _ID.fullmatch(word) else word


def _unquote(literal: str) -> str:
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        text: str = ast.literal_eval(literal)
        if not limits.lone_surrogate(text):
            return text
    return literal[1:-1]
