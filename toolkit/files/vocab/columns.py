"""The vocab formats that have one entry a line."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatch
from itertools import compress, count, islice, pairwise

from ... import limits
from ...messages import Message, message
from ..source import Source, fields
from . import csv_format as vocab_csv
from .vocab import Vocab

FORMATS = ("token-id", "token-count", "fairseq", "base64", "lines", "spm-vocab", "csv")
FAIRSEQ_SPECIALS = ("<s>", "<pad>", "</s>", "<unk>")

_NUMBER = r"[-+]?[0-9]+(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?"
_PAIR = re.compile(rf"[ \t]*+(?:([^ \t]++)[ \t]++)?({_NUMBER})[ \t]*")
_WHOLE = re.compile(rf"[0-9]{{1,{limits.ID_DIGITS}}}")
_BASE64 = re.compile(r"(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?|=")
_BINARY = re.compile(r"\0(?<=[^\n]\0)")
_SPACED_OR_BINARY = re.compile(r"[ \t\0](?<=[^\n].)")


def read(source: Source, lines: list[str], format: str | None) -> Vocab:
    if format == "csv" or (format is None and vocab_csv.separator_of(lines)):
        return replace(_numbered(source, *vocab_csv.read_columns(source, lines), None, by_line=False), format="csv")
    if format == "lines" or (format is None and not has_number_column(lines)):
        return _read_bare(source, lines, strict=format is None)
    return _numbered(source, *_read_pairs(source, lines, format), format)


def _numbered(
    source: Source,
    texts: list[str],
    values: list[str],
    numbers: Sequence[int],
    format: str | None,
    by_line: bool = True,
) -> Vocab:
    if format == "spm-vocab" or (format is None and _are_scores(values)):
        return Vocab(source, "spm-vocab", texts, range(len(texts)), numbers, [*map(float, values)])
    for value, number in zip(values, numbers, strict=True):
        if not _WHOLE.fullmatch(value):
            raise source.error(
                message(
                    "column-number",
                    "{value!q} is no id or count. Write a whole number, from 0 and of at most {digits} digits.",
                    value=value,
                    digits=limits.ID_DIGITS,
                ),
                number,
            )
    column = array("q", map(int, values))
    format = format or _recognise(source, texts, column)
    if format == "token-count":
        ids = array("q", (number - 1 for number in numbers)) if by_line else range(len(texts))
        return Vocab(source, format, texts, ids, numbers, column)
    if format == "fairseq":
        texts = [*FAIRSEQ_SPECIALS, *texts]
        # The specials are implied, so they are credited to the first line.
        return Vocab(source, format, texts, range(len(texts)), [1] * 4 + [*numbers], [0] * 4 + [*column])
    for text, number in zip(texts, numbers, strict=True) if format == "base64" else ():
        if not _BASE64.fullmatch(text):
            raise source.error(
                message("column-base64", "{token!q} is not base64. Choose the format token-id.", token=text), number
            )
    return Vocab(source, format, texts, column, numbers)


def has_number_column(lines: Sequence[str]) -> bool:
    """Whether most lines are a token and a number. A line with only a number could be either, so it is not counted."""
    rows = [row for row in map(fields, islice(lines, 2_000)) if row]
    voters = [row for row in rows if not (len(row) == 1 and row[0].isdigit())]
    pairs = sum(len(row) == 2 and bool(re.fullmatch(_NUMBER, row[1])) for row in voters)
    return pairs > 0 and 2 * pairs >= len(voters)


def _read_bare(source: Source, lines: list[str], strict: bool) -> Vocab:
    texts = [" " if line == " " else line.strip(" \t") for line in lines]
    if not lines[0]:
        texts[0] = " "
    odd = (_SPACED_OR_BINARY if strict else _BINARY).search(joined := "\n".join(texts))
    if odd:
        number = joined.count("\n", 0, odd.start()) + 1
        if odd[0] == "\0":
            raise source.error(
                message("column-binary", "this is binary data or UTF-16. Give a text file, or name utf-16."), number
            )
        raise source.error(
            message(
                "column-spaces",
                "{text!q} is neither one token nor a token and its id. Mend the line; or, if tokens do hold "
                "spaces, choose the format `lines`. A lexicon or a corpus is not a vocab.",
                text=texts[number - 1],
            ),
            number,
        )
    ids, numbers = (array("q", compress(count(first), texts)) for first in (0, 1))
    return Vocab(source, "lines", [*filter(None, texts)], ids, numbers)


def _read_pairs(source: Source, lines: list[str], format: str | None) -> tuple[list[str], list[str], Sequence[int]]:
    texts, values, numbers = [], [], array("q")
    for number, line in enumerate(lines, 1):
        if pair := _PAIR.fullmatch(line):
            texts.append(pair[1] or " ")
            values.append(pair[2])
            numbers.append(number)
        elif line.strip(" \t"):
            raise source.error(_not_a_pair(line, format), number)
    return texts, values, numbers


def _not_a_pair(line: str, format: str | None) -> Message:
    if format == "spm-vocab":
        return message(
            "column-no-score",
            "{text!q} is not a token and its score, as the other lines are. Mend or remove it.",
            text=line,
        )
    if format in ("token-count", "fairseq"):
        return message(
            "column-no-count",
            "{text!q} is not a token and its count, as the other lines are. Mend or remove it.",
            text=line,
        )
    return message(
        "column-no-id", "{text!q} is not a token and its id, as the other lines are. Mend or remove it.", text=line
    )


def _are_scores(values: list[str]) -> bool:
    return 2 * sum(not value.isdigit() for value in values) > len(values) or (
        len(values) > 3 and all(float(value) <= 0 for value in values)
    )


def _recognise(source: Source, texts: list[str], column: Sequence[int]) -> str:
    far_above = 2 * len(column) + 10
    falls = sum(a > b for a, b in pairwise(column))
    rises = sum(a < b for a, b in pairwise(column))
    distinct = len(set(column)) >= 0.9 * len(column)
    # Ids rise, even where a voice gives one id to two tokens. Counts end in many equal numbers.
    counts = falls >= rises and (max(column[:5]) > far_above or not distinct)
    if fnmatch(source.name, "dict.*.txt") and (counts or 0 not in column):
        return "fairseq"
    if counts and 0 not in column[5:] and (falls or column[0] > 0):
        return "token-count"
    if sorted(column)[(len(column) - 1) // 2] > far_above and rises < 3 * falls:
        raise source.error(
            message(
                "column-doubt",
                "the second column is too large for ids, and does not fall as counts do. Choose the format: "
                "token-id or token-count.",
            ),
            flag="--format",
        )
    if any(text.endswith("=") and len(text) > 1 for text in texts) and all(map(_BASE64.fullmatch, texts)):
        return "base64"
    return "token-id"
