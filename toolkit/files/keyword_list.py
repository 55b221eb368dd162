"""Lines of a keyword or hotword list."""

import re
from typing import NamedTuple

from .source import unify_line_ends

_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_HEXADECIMAL = re.compile(r"[-+]?0x[0-9a-f]{1,30}(?:\.[0-9a-f]*)?", re.IGNORECASE)
_NOT_FINITE = re.compile(r"[-+]?(?:inf|nan)", re.IGNORECASE | re.ASCII)
_SMALLEST_FLOAT32, _LARGEST_FLOAT32 = 1.18e-38, 3.4e38


class KeywordLine(NamedTuple):
    number: int
    text: str
    phrase: str
    extras: tuple[str, ...]  # `:boost`, `#threshold` and `@label`, as written

    @property
    def label(self) -> str | None:
        return next((extra[1:] for extra in self.extras if extra[0] == "@"), None)


def keyword_lines(text: str) -> list[KeywordLine]:
    lines = unify_line_ends(text).removeprefix("\ufeff").removesuffix("\n").split("\n")
    return [parse_line(number, line) for number, line in enumerate(lines, 1)] if text else []


def parse_line(number: int, line: str) -> KeywordLine:
    words = line.split()
    phrase = " ".join(word for word in words if word[0] not in ":#@")
    return KeywordLine(number, line, phrase, tuple(word for word in words if word[0] in ":#@"))


def split_weight(phrase: str) -> tuple[str, str | None]:
    """The words, and the number after them that may be a weight."""
    words, _, last = phrase.rpartition(" ")
    return (words, last) if words and is_number(last) else (phrase, None)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def leading_number(text: str) -> float | None:
    """What C++'s `stof` makes of a boost or a threshold; None where it throws."""
    if match := _NOT_FINITE.match(text):
        return float(match[0])
    if match := _HEXADECIMAL.match(text):
        return float.fromhex(match[0])
    if not (match := _NUMBER.match(text)):
        return None
    number = float(match[0])
    return number if number == 0 or _SMALLEST_FLOAT32 < abs(number) < _LARGEST_FLOAT32 else None
