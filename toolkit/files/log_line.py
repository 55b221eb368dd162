"""Ids or tokens as they are pasted from a log."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress

from .. import limits
from ..errors import InputError
from ..messages import message

_QUOTED = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_ITEM = re.compile(rf"{_QUOTED}|-?[0-9]++(?:\.[0-9]*+)?(?![-0-9.])|\.\.\.")
_ITEMS = rf"\s*+(?:(?:{_ITEM.pattern})[,;\s]*+)"
_LIST = re.compile(rf"\[{_ITEMS}++(?:\]|$)|\[\s*+\]")
_TUPLE = re.compile(rf"\((?=[^(),]*+,){_ITEMS}++\)")
_OPEN_ROW = re.compile(rf"\[{_ITEMS}++$|(?:^|[=:(\[])\s*+\[\s*+$")
_SCALAR = re.compile(
    r"\b(?:(?:np|numpy|torch|jnp)\.)?(?:u?int[0-9]*|float[0-9]*|str_|tensor|[Aa]rray)"
    rf"\(({_ITEM.pattern})(?:, \w+=[^(),]*+)*+\)"
)
_ID = re.compile(rf"-?[0-9]{{1,{limits.ID_DIGITS}}}\.?")
_ONLY_IDS = re.compile(r"[-0-9.,;\s\[\](){}]*")
_SEPARATORS = re.compile(r"[,;\s\[\](){}]+")
# The name before a list, or before the batch that it is a row of.
_LABEL = re.compile(r"""(\w++)['"]?\s*+(?:[=:]\s*+[\w.]*+)?[(\[\s]*+$""")
_NOT_IDS = re.compile(
    r"(?i)(.*_)?((tensor)?shape|size|dim|stride|len|length|mask|type_id|time|timestamp|duration|offset|score|prob"
    r"|logprob|confidence|loss|epoch|step|rank|pid)s?"
)
_TAIL = re.compile(r"\s*+(?:(?:dtype|device|grad_fn)=.*|\]++[,)]*+\s*+)")
_BYTE = r"<0x[0-9A-Fa-f]{2}>"
_BYTE_RUN = re.compile(rf"{_BYTE}(?:{_BYTE}| (?=<0x[89ABab].>){_BYTE})*")  # a space only inside a character
_GLUED_BYTE = re.compile(rf"\S{_BYTE}|{_BYTE}\S")


def byte_runs(line: str) -> list[str]:
    """What each run of byte tokens, such as `<0xE9><0xB9><0xA4>`, spells."""
    return [*map(_spelled, _BYTE_RUN.finditer(line))]


def with_bytes_read(line: str) -> str:
    return _BYTE_RUN.sub(_spelled, line)


def _spelled(run: re.Match[str]) -> str:
    return bytes.fromhex(re.sub("<0x|>", "", run[0])).decode(errors="replace")


def transcript_parts(line: str) -> list[str] | None:
    """The byte tokens and the text between them, if the line is finished text and not a list of tokens."""
    if "▁" in line or not _GLUED_BYTE.search(line) or _rows(line) is not None:
        return None
    return [part.strip() for part in re.split(f"({_BYTE})", line) if part.strip()]


def unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """One string for each row: a wrapped row is joined, a batch is split, and a line with only a shape is left out."""
    passed_over, has_rows = [], False
    for line in _joined(lines):
        rows = _rows(line)
        if rows == []:
            passed_over.append(line)
            continue
        has_rows = True
        yield from rows if rows and len(rows) > 1 else [line]
    if not has_rows:
        yield from passed_over[:1]  # so that decoding it says why there is no result


def parse_log_line(line: str) -> list[int | str]:
    """`1 2`, `[1, 2]` and `ids=tensor([[1, 2]], device='cuda:0')` give ids; `▁A B` and `['▁A', 'B']` tokens."""
    rows = _rows(line)
    if rows is None:
        return _bare(_SCALAR.sub(r"\1", line))
    if not rows:
        raise InputError(
            message(
                "log-shape",
                "{text!q} holds a shape or other numbers about the ids, but no ids. Give the ids.",
                text=line,
            )
        )
    if len(rows) > 1:
        raise InputError(
            message(
                "log-rows",
                "{text!q} holds {count:,} rows of ids. Decode one row at a time.",
                text=line,
                count=len(rows),
            )
        )
    items = _ITEM.findall(rows[0])
    if "..." in items:
        raise InputError(
            message(
                "log-shortened",
                "{text!q} was shortened with “...” when it was printed. Print it with .tolist().",
                text=line,
            )
        )
    return [_unquote(item) if item[0] in "'\"" else _as_id(re.sub(r"\.0+$", "", item)) for item in items]


def _joined(lines: Iterable[str]) -> Iterator[str]:
    """PyTorch and NumPy wrap a long row over several lines, and end it with a line of attributes."""
    row, follows_row = "", False
    for line in lines:
        if not row and follows_row and _TAIL.fullmatch(line):
            continue
        row = f"{row} {line.strip()}" if row else line
        if len(row) > limits.CORPUS_LINE_CHARS or not _OPEN_ROW.search(_SCALAR.sub(r"\1", row)):
            yield row
            row, follows_row = "", "[" in row
    if row:
        yield row


def _rows(line: str) -> list[str] | None:
    """The line's lists of ids or quoted tokens. None if it has no list, and empty if all are something else."""
    line = _SCALAR.sub(r"\1", line)
    lists = [*_LIST.finditer(line)] or [*_TUPLE.finditer(line)]
    rows: list[str] = []
    end, is_ids = 0, True
    for found in lists:
        before = line[end : found.start()]
        if re.search(r"[^\W\d]", before):  # otherwise it is the next row under the same name
            label = _LABEL.search(before[-100:])
            is_ids = not (label and _NOT_IDS.fullmatch(label[1]))
            if is_ids and len(rows) == 1 and re.match(r"\[[0-9]+\]", line) and line.startswith(rows[0]):
                rows = []  # a logger's prefix, such as a process number
        rows += [found[0]] * is_ids
        end = found.end()
    return rows if lists and (rows or not _labelled_ids(line[end:])) else None


def _labelled_ids(line: str) -> str | None:
    """The numbers that end `hyp: 1 2` or `ids=1 2`."""
    *labels, numbers = re.split(r": |(?<=\w)=", line)
    is_named_otherwise = not labels or _NOT_IDS.fullmatch(labels[-1].rpartition(" ")[2])
    return numbers if _are_ids(numbers) and not is_named_otherwise else None


def _are_ids(text: str) -> bool:
    return bool(_ONLY_IDS.fullmatch(text) and re.search("[0-9]", text))


def _bare(line: str) -> list[int | str]:
    numbers = line if _are_ids(line) else _labelled_ids(line)
    words = _SEPARATORS.split(numbers) if numbers else re.findall(rf"{_BYTE}|(?:(?!{_BYTE})[^ \t\r\n])+", line)
    return [_as_id(word) for word in words if word]


def _as_id(word: str) -> int | str:
    return int(word.removesuffix(".")) if _ID.fullmatch(word) else word


def _unquote(literal: str) -> str:
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        text: str = ast.literal_eval(literal)
        if not limits.lone_surrogate(text):
            return text
    return literal[1:-1]
