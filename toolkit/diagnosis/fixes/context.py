"""All that a fix depends on: its text, a few neighbours, and the line's facts.

Rules see a stretch only after `narrowed`, so equal narrowed stretches get equal fixes, in a line and in a corpus.
"""

import unicodedata
from functools import lru_cache

import regex

from ...characters import HAN
from ...files.vocab.vocab import Vocab
from .abbreviations import find_dotted
from .han_variants import needs_phrase
from .line_facts import ACCENTED, TELLING_LETTER
from .lookalikes import has_foreign_twin, word_around
from .stretches import Stretch
from .tags import TAG_OPENING, find_tags

_REACH = 3
_PLAIN_WORD = regex.compile(r"(?=.*[A-Za-z])[!-#'-/:-~]+")  # no digit, $, % or &, which are read by their line
_LATIN = regex.compile(r"\p{Latin}")
_MAY_COMBINE = regex.compile(r"[\P{NFC_Quick_Check=Yes}\P{Canonical_Combining_Class=0}]")


class _Kinds(dict[int, str]):
    """For `str.translate`: one stand-in for all the Latin letters, one for the digits, and perhaps one for Han."""

    def __init__(self, keeps_han: bool) -> None:
        self._keeps_han = keeps_han

    def __missing__(self, code: int) -> str:
        char = chr(code)
        han = "中" if HAN.match(char) and not self._keeps_han else char
        return self.setdefault(code, "a" if _LATIN.match(char) else "0" if char.isdecimal() else han)


_BESIDE_A_MARK, _BESIDE_A_DIGIT = _Kinds(keeps_han=False), _Kinds(keeps_han=True)


def narrowed(stretch: Stretch, vocab: Vocab) -> Stretch:
    source, tokens, start, before, after, facts, dotted = stretch
    if facts.numerals and facts.numerals[0].text == source:  # the numeral holds all that its context showed
        return Stretch(source, tokens, start, "", "", facts)
    before = _neighbours(stretch, source[:1], before[-_REACH:], 0, vocab)
    after = _neighbours(stretch, source[-1:], after[:_REACH], 1, vocab)
    return Stretch(source, tokens, start, before, after, facts, dotted)


def _neighbours(stretch: Stretch, edge: str, near: str, side: int, vocab: Vocab) -> str:
    if not _is_letter(edge):
        return near.translate(_BESIDE_A_DIGIT if edge.isdigit() else _BESIDE_A_MARK)
    if HAN.match(edge):
        return near if any(map(needs_phrase, stretch.source)) else ""
    return word_around(stretch)[side] if any(has_foreign_twin(char, vocab) for char in stretch.source) else ""


def stands_alone(source: str, vocab: Vocab, language: str = "") -> bool:
    """Whether this text gets the same fix in every ordinary line. With no `language`, an accent depends on its line."""
    if not language and ACCENTED.search(source):
        return False
    return bool(source) and all(
        _is_letter(char) and not needs_phrase(char) and not has_foreign_twin(char, vocab) for char in source
    )


def is_plain_word(unit: str) -> bool:
    """Whether it is ASCII letters with their marks, such as `well-known,`. It is then all the context of its fixes."""
    return len(unit) > 1 and bool(_PLAIN_WORD.fullmatch(unit))


def is_ordinary(line: str) -> bool:
    """Whether it has no tag, abbreviation, loose accent or language that changes what happens to its words."""
    if find_tags(line) or find_dotted(line):
        return False
    return line.isascii() or (not TELLING_LETTER.search(line) and unicodedata.is_normalized("NFC", line))


@lru_cache(maxsize=20_000)
def may_be_unusual(char: str) -> bool:
    """A line with no such character is ordinary, which spares most lines of a corpus the test."""
    return char == "." or any(pattern.match(char) for pattern in (TELLING_LETTER, TAG_OPENING, _MAY_COMBINE))


@lru_cache(maxsize=20_000)
def _is_letter(char: str) -> bool:
    return char.isalpha() and char not in "ʼʻ"
