"""Removes accents. This is done only in English, where a word means the same without them."""

import unicodedata
from collections.abc import Iterator

import regex

from ...files.vocab.vocab import Vocab
from ..vocab.alphabet import alphabet_of
from .line_facts import ACCENTED
from .stretches import Stretch

_MARKS = regex.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")
_ONLY_VIETNAMESE = regex.compile(r"[\u1ea0-\u1ef9ơưƠƯ]")


def fold(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    source, facts = unicodedata.normalize("NFC", stretch.source), stretch.facts
    if not ACCENTED.search(source) or _ONLY_VIETNAMESE.search(source):
        return
    if facts.language == "en" or (not facts.language and facts.has_loanwords and alphabet_of(vocab).is_a_to_z):
        yield unicodedata.normalize("NFC", _MARKS.sub("", unicodedata.normalize("NFD", source)))
