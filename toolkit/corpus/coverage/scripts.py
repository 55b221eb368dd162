"""Sorts lines by the scripts of their letters, so that tokens can be counted for each."""

from collections import Counter
from functools import cache

import numpy as np
import regex

from ...pipeline.parts.chunks import Chunk, Integers

_SCRIPTS = [
    "Han",
    "Hiragana",
    "Katakana",
    "Hangul",
    "Latin",
    "Cyrillic",
    "Greek",
    "Arabic",
    "Hebrew",
    "Armenian",
    "Georgian",
    "Ethiopic",
    "Thai",
    "Lao",
    "Khmer",
    "Myanmar",
    "Tibetan",
    "Devanagari",
    "Bengali",
    "Gurmukhi",
    "Gujarati",
    "Oriya",
    "Tamil",
    "Telugu",
    "Kannada",
    "Malayalam",
    "Sinhala",
    "Other",
]
_LETTER = regex.compile("|".join(rf"(\p{{{script}}})" for script in _SCRIPTS[:-1]) + r"|(\P{Common})")
_SPACE = 1 << len(_SCRIPTS)


class ScriptGroups:
    """A line of several scripts is in a group of its own kind, since a token may span them."""

    def __init__(self, chunk: Chunk) -> None:
        bits, starts = chunk.by_character(_bit), chunk.starts
        self._kinds, self._group = np.unique(np.bitwise_or.reduceat(bits, starts) & ~_SPACE, return_inverse=True)
        self._counts = self._sums("lines", np.ones(len(starts), np.int64))
        if len(self._kinds) == 1:
            characters, words = np.zeros((2, len(starts)), np.int64)
            characters[0], words[0] = chunk.characters, chunk.words
        else:
            spaces = bits == _SPACE
            characters = chunk.lengths - np.add.reduceat(spaces, starts, dtype=np.int64)
            words = 1 + np.add.reduceat(np.append(False, spaces[1:] > spaces[:-1]), starts, dtype=np.int64)
        self._counts += self._sums("characters", characters) + self._sums("words", words)

    def counts(self, tokens_of_lines: Integers) -> Counter[tuple[str, str]]:
        """By script, and by `lines`, `characters`, `words` or `tokens`."""
        return self._counts + self._sums("tokens", tokens_of_lines)

    def _sums(self, what: str, of_lines: Integers) -> Counter[tuple[str, str]]:
        sums = zip(self._kinds.tolist(), np.bincount(self._group, of_lines).tolist(), strict=True)
        return Counter({(_name(kind), what): int(total) for kind, total in sums if kind})


@cache
def _bit(char: str) -> int:
    if char.isspace():
        return _SPACE
    letter = _LETTER.match(char) if char.isalpha() else None
    return 1 << (letter.lastindex - 1) if letter and letter.lastindex else 0


def _name(kind: int) -> str:
    return "+".join(script for bit, script in enumerate(_SCRIPTS) if kind >> bit & 1)
