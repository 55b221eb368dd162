"""How a number is read where it stands. It gets a fix if its context leaves one reading, and otherwise choices."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import regex

from ...files.vocab.vocab import Vocab
from .line_facts import Numeral
from .numbers.forms import STYLES, Forms, spoken_forms
from .numbers.kinds import KINDS
from .numbers.numerals import plain
from .numbers.words import style_names, word_for_and
from .stretches import Stretch

__all__ = ["KINDS", "Readings", "readings", "spell", "spell_ampersand", "styles"]

# Between words or initials. Anything else may be part of an address, or an entity such as &amp;.
_AND = regex.compile(r"(?:^|\s)&(?:\s|$)|\p{Latin}&\p{Latin}{1,2}+(?![\w;=])")


@dataclass
class Readings:
    numeral: Numeral

    @property
    def kind(self) -> str:
        """A key of `KINDS`."""
        return self.numeral.kind

    @cached_property
    def forms(self) -> Mapping[str, str]:
        """The words in each style, likeliest first. Two styles may give the same words."""
        return dict(self._spoken())

    @property
    def usual(self) -> str | None:
        """The reading that is sure, if there is one."""
        return next((said for _, said in self._spoken()), None) if self.numeral.is_sure else None

    def _spoken(self) -> Forms:
        return spoken_forms(plain(self.numeral.text), self.kind, self.numeral.tag)


def readings(stretch: Stretch) -> Readings:
    own = [numeral for numeral in stretch.facts.numerals if numeral.text == stretch.source]
    return Readings(own[0] if len(own) == 1 else Numeral(0, stretch.source))


def styles(tag: str) -> frozenset[str]:
    """Every name that a style may have in this language."""
    return STYLES | style_names(tag) if tag else STYLES


def spell(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    if stretch.facts.numerals and (usual := readings(stretch).usual):
        yield usual


def spell_ampersand(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    before, after, language = stretch.before[-1:], stretch.after, stretch.facts.language
    if stretch.source != "&" or not language or not _AND.search(f"{before}&{after}"):
        return
    if word := word_for_and(language):
        yield " " * before.isalpha() + word + " " * after[:1].isalpha()
