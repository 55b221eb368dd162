"""The word that a lost stretch is a part of. People read and retype whole words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from ...results import Span

_LETTER = r"[[\p{L}\p{M}]--[\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Line_Break=SA}]]"  # of a script that has spaces
_WORD = regex.compile(rf"{_LETTER}++(?:['’\p{{Cf}}]++{_LETTER}++)*+", regex.V1)
_LONGEST = 40  # A message quotes no more than this.


class Word(NamedTuple):
    text: str
    fixed: str | None  # with all the fixes that lie in it; None if one of its losses has no fix


def are_in_one_word(letters: str) -> bool:
    return bool(_WORD.fullmatch(letters))


def words_around(line: str, fixes: Sequence[tuple[Span, str | None]]) -> list[Word | None]:
    """For each span, its word. It is None unless the span is a part of a longer word."""
    spans = (match.span() for match in _WORD.finditer(line) if len(match[0]) <= _LONGEST)
    word_at = {at: span for span in spans for at in range(*span)}

    def word_of(placed: tuple[Span, str | None]) -> Span | None:
        start, end = span = placed[0]
        word = word_at.get(start)
        return word if word and word != span and start < end <= word[1] else None

    words: list[Word | None] = []
    for word, group in groupby(fixes, word_of):
        inside = [*group]
        words += [word and Word(line[slice(*word)], _fixed(line, word, inside))] * len(inside)
    return words


def _fixed(line: str, word: Span, fixes: Sequence[tuple[Span, str | None]]) -> str | None:
    fixed, done = "", word[0]
    for (start, end), fix in fixes:
        if fix is None:
            return None
        fixed, done = fixed + line[done:start] + fix, end
    return fixed + line[done : word[1]]
