"""Rules that propose another spelling with the same meaning. Whether it encodes is tried elsewhere."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import regex

from ..files.vocab import Vocab
from . import han_variants, lookalikes, marks, numbers
from .stretches import Stretch

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_WIDTH_FORMS = regex.compile(r"[\p{East_Asian_Width=F}\p{East_Asian_Width=H}]+")
_HAN_RUNS = regex.compile(r"\p{Han}+|[^\s\p{Han}]+")
_HAN_SINGLES = regex.compile(r"\p{Han}|[^\s\p{Han}]+")
# Odd spaces are the space rule's. The others would turn into what is read differently: ², ½, Ⅳ, ™, º, ㎏.
_OWN_MEANING = regex.compile(r"[\s\p{No}\p{Nl}\p{S}\p{Decomposition_Type=Super}\p{Decomposition_Type=Sub}]")
_SPACED = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}]]"
_BETWEEN_WORDS = regex.compile(rf"{_SPACED}\p{{P}}*\s+\p{{P}}*{_SPACED}", regex.V1)
_TURKISH_UPPER, _TURKISH_LOWER = str.maketrans("i", "İ"), str.maketrans("Iİ", "ıi")


class FixRule(NamedTuple):
    cause: str
    action: str  # completes "… recovers 11,900 lines"
    reason: str  # follows the quoted text in a message
    propose: Callable[[Stretch, Vocab], Iterable[str]]


def _case(stretch: Stretch, vocab: Vocab) -> Iterable[str]:
    source = stretch.source
    if stretch.facts.language == "tr":
        return source.translate(_TURKISH_UPPER).upper(), source.translate(_TURKISH_LOWER).lower()
    return source.upper(), source.lower(), source.capitalize()


def _width(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    if _WIDTH_FORMS.search(stretch.source):
        yield _WIDTH_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), stretch.source)
    elif (wide := stretch.source.translate(_FULL_WIDTH)) in vocab:
        yield wide


def _unicode_form(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    if stretch.source.isascii():
        return
    yield unicodedata.normalize("NFC", stretch.source)
    yield unicodedata.normalize("NFD", stretch.source)
    if not _OWN_MEANING.search(stretch.source):
        yield unicodedata.normalize("NFKC", stretch.source)


def _space(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    source = stretch.source
    if source.isspace():
        yield " "
        # Of several spaces between two words, all but the first can go.
        if stretch.before[-1:].isspace() or not _BETWEEN_WORDS.search(stretch.before + source + stretch.after):
            yield ""
        return
    if len(source) == 1:
        return
    yield " ".join(source.split())
    if not _BETWEEN_WORDS.search(source):
        yield "".join(source.split())
    yield from (" ".join(pattern.findall(source)) for pattern in (_HAN_RUNS, _HAN_SINGLES))
    if source.isascii() and source.isalpha() and all(char in vocab for char in source) and not vocab.has_latin_pieces:
        yield " ".join(source)


def _word_marker(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    yield stretch.source.replace("▁", " ")


# Most specific first.
FIX_RULES = (
    FixRule("case", "changing the case", "is in the wrong case for this model", _case),
    FixRule("width", "swapping full-width and half-width forms", "is known only in its other width", _width),
    FixRule("unicode-form", "normalizing Unicode", "is known only in another Unicode form", _unicode_form),
    FixRule(
        "invisible", "deleting invisible characters", "is invisible, and unknown to the model", marks.drop_invisible
    ),
    FixRule("lookalike", "replacing look-alikes", "only looks like what the model knows", lookalikes.respell),
    FixRule("han-variant", "converting Han variants", "is a variant of what the model knows", han_variants.convert),
    FixRule(
        "punctuation", "removing punctuation", "fails for punctuation that the model lacks", marks.drop_punctuation
    ),
    FixRule("digit", "spelling out numbers", "is in digits; numbers must be written as spoken", numbers.spell),
    FixRule("space", "mending spaces", "has spaces that this scheme cannot read as they are", _space),
    FixRule("word-marker", "removing ▁", "is already tokenized, and this scheme takes plain text", _word_marker),
)
