"""Lines of a keyword or hotword list."""

import re
from typing import NamedTuple

from toolkit.files.source import unify_line_ends

_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_LARGEST_FLOAT32 = 3.4e38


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
    return [_parse(number, line) for number, line in enumerate(lines, 1)] if text else []


def _parse(number: int, line: str) -> KeywordLine:
    words = line.split()
    phrase = " ".join(word for word in words if word[0] not in ":#@")
    return KeywordLine(number, line, phrase, tuple(word for word in words if word[0] in ":#@"))


def leading_number(text: str) -> float | None:
    """What C++'s `stof` makes of a boost or a threshold; None where it throws."""
    match = _NUMBER.match(text)
    return float(match[0]) if match and abs(float(match[0])) < _LARGEST_FLOAT32 else None
