"""All that a fix depends on: its text, a few neighbours, and the line's facts.

Rules see a stretch only after `narrowed`, so equal narrowed stretches get equal fixes, in a line and in a corpus.
"""

import re
import unicodedata
from functools import lru_cache

import regex

from ...characters import HAN
from ...files.vocab.vocab import Vocab
from ...results import Span
from .abbreviations import find_dotted
from .han_variants import needs_phrase
from .line_facts import ACCENTED, TELLING_LETTER, TURKIC_LETTER
from .lookalikes import has_foreign_twin, word_around
from .stretches import Stretch
from .tags import TAG_OPENING, find_tags

_REACH = 3
_DIGITS = re.compile(r"[\d¼-¾⅐-⅞]+")
# The words for a number or & depend on the language, `Co.,` on the case of its line, and a last ’ on quotations.
_READ_BY_ITS_LINE = re.compile(rf"{_DIGITS.pattern}|&|\.,|(?<![A-Za-z])[‘’]|[‘’](?![A-Za-z])")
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
    if stretch.is_numeral:  # the numeral holds all that its context showed
        return Stretch(source, tokens, start, "", "", facts)
    if not (before or after):
        return stretch
    before = _neighbours(stretch, source[:1], before[-_REACH:], 0, vocab)
    after = _neighbours(stretch, source[-1:], after[:_REACH], 1, vocab)
    return Stretch(source, tokens, start, before, after, facts, dotted)


def _neighbours(stretch: Stretch, edge: str, near: str, side: int, vocab: Vocab) -> str:
    if not near:
        return ""
    if not _is_letter(edge):
        return near.translate(_BESIDE_A_DIGIT if edge.isdigit() else _BESIDE_A_MARK)
    if HAN.match(edge):
        return near if any(map(needs_phrase, stretch.source)) else ""
    letters = word_around(stretch)[side]
    return letters if letters and any(has_foreign_twin(char, vocab) for char in stretch.source) else ""


def stands_alone(source: str, vocab: Vocab, language: str = "") -> bool:
    """Whether this text gets the same fix in every ordinary line. With no `language`, an accent depends on its line."""
    if not language and ACCENTED.search(source):
        return False
    return bool(source) and all(
        _is_letter(char) and not needs_phrase(char) and not has_foreign_twin(char, vocab) for char in source
    )


def is_own_context(word: str, language: str) -> bool:
    """Whether a word with its marks, such as `well-known,`, gets the same fixes in every ordinary line."""
    return not _READ_BY_ITS_LINE.search(word) and bool(language or word.isascii() or not ACCENTED.search(word))


def unusual_spans(line: str, language: str) -> list[Span]:
    """Where a line's words are not mended one by one: in tags and abbreviations, and beside digits.

    A loose accent, or a letter that tells the language, makes the whole line unusual.
    """
    is_telling = not (language or line.isascii()) and TELLING_LETTER.search(line)
    if (
        is_telling
        or (language.startswith("en") and TURKIC_LETTER.search(line))
        or not unicodedata.is_normalized("NFC", line)
    ):
        return [(0, len(line))]
    return find_tags(line) + find_dotted(line, except_words=True) + [*map(_with_dashes, _DIGITS.finditer(line))]


def _with_dashes(digits: re.Match[str]) -> Span:
    """In `3 - 5`, the dash belongs to the numbers, although it stands alone."""
    line, (start, end) = digits.string, digits.span()
    return start - 2 * _is_sign(line[max(start - 2, 0)]), end + 2 * _is_sign(line[min(end + 1, len(line) - 1)])


def _is_sign(char: str) -> bool:
    return not char.isalnum()


@lru_cache(maxsize=20_000)
def may_be_unusual(char: str) -> bool:
    """A line has an unusual span only if it has such a character, or a dot before its end."""
    return any(pattern.match(char) for pattern in (_DIGITS, TELLING_LETTER, TURKIC_LETTER, TAG_OPENING, _MAY_COMBINE))


@lru_cache(maxsize=20_000)
def _is_letter(char: str) -> bool:
    return char.isalpha() and char not in "ʼʻ"
