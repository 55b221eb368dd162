"""What the two voices that match the longest phrase of their lexicon have in common."""

import string
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar

from ...files.companions.lexicon import Lexicon
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.matcher import Matcher
from ...pipeline.scheme import CHINESE, Parts
from ...results import Span, Token
from . import text as sherpa_text
from .lexicon_voice import LexiconVoice
from .loaders import CppLoader
from .voice import with_blanks

_MOST_UNITS = 10
_NEVER_AT_AN_END = frozenset(string.ascii_letters + string.punctuation)


class PhraseMatcher(Matcher["PhraseVoice"]):
    typical: ClassVar[tuple[str, ...]] = (CHINESE,)

    def produces(self, token: str) -> bool:
        return token in self.files.given["lexicon"].tokens or token in self.scheme.stops or token == "_"

    def objection(self) -> str | None:
        if self.files.lexicon and has_tones(self.files.lexicon):
            return message("phrase-has-tones", "The lexicon lists tones after its phones, as MeloTTS does.")
        if "sil" in self.vocab or self.scheme.stops.isdisjoint(self.vocab.texts):
            return message("phrase-other-pauses", "The vocab does not mark pauses with punctuation.")
        return None


class PhraseVoice(LexiconVoice):
    stops: ClassVar[frozenset[str]]
    twins: ClassVar[tuple[str, ...]]  # where the vocab has only one mark of a pair, the other gets its id
    fallbacks: ClassVar[tuple[str, ...]] = ()  # if the vocab lacks the first mark, it gets the id of the second
    reads_phrases = True
    parts: Parts = (PhraseMatcher, CppLoader)

    def defaults(self) -> dict[str, Any]:
        return {"add-blank": True}

    @cached_property
    def aliases(self) -> dict[str, str]:
        """Marks that the vocab lacks, with the entries that stand for them."""
        found: dict[str, str] = {}
        pairs = [pair for twin in self.twins for pair in (twin, twin[::-1])]
        for mark, other in map(tuple, (*pairs, *self.fallbacks)):
            if mark not in self.vocab and mark not in found and found.get(other, other) in self.vocab:
                found[mark] = found.get(other, other)
        return found

    def entry_for(self, phone: str) -> str:
        return self.aliases.get(phone, phone)

    @cached_property
    def _beginnings(self) -> set[str]:
        words = (word for word in self.entries if word[0] not in _NEVER_AT_AN_END and self.lists(word))
        return {word[:end] for word in words for end in range(1, len(word))}

    def units(self, text: str) -> list[tuple[str, Span]]:
        return [(match[0], match.span()) for match in sherpa_text.UNIT.finditer(text)]

    def phrases(self, text: str) -> Iterator[tuple[str, Span]]:
        """Take the longest phrase that the lexicon lists, from left to right. Spaces inside a phrase are ignored."""
        units, beginnings, start = self.units(text), self._beginnings, 0
        while start < len(units):
            phrase = longer = units[start][0]
            last = reach = start
            while longer in beginnings and (reach := reach + 1) < min(len(units), start + _MOST_UNITS):
                longer += units[reach][0]
                if self.lists(longer) and longer[-1] not in _NEVER_AT_AN_END:
                    phrase, last = longer, reach
            yield phrase, (units[start][1][0], units[last][1][1])
            start = last + 1

    def words(self, text: Aligned) -> Iterator[tuple[str, Span]]:
        return ((phrase, text.span_of(*span)) for phrase, span in self.phrases(text.text))

    def stretches(self, line: str) -> list[str]:
        return [line[start:end] for _, (start, end) in self.phrases(self.folded(line))]

    def split(self, text: Aligned) -> Iterable[Token]:
        for phrase, span in self.words(text):
            yield from self.pronounce(phrase, span)
            if phrase in self._spoken_stops:
                yield self.sentence_end

    def spell(self, text: Aligned) -> Iterable[Token]:
        return (token for phrase, span in self.words(text) for token in self.pronounce(phrase, span))

    def ends_sentence(self, unit: str) -> bool:
        return len(unit) == 1 and self.folded(unit) in self._spoken_stops

    @cached_property
    def _spoken_stops(self) -> set[str]:
        return {stop for stop in self.stops if self.pronounce(stop, (0, 0))[0].status == "ok"}

    def pronounce(self, phrase: str, span: Span) -> list[Token]:
        if self.lists(phrase):
            return self.listed(phrase, span)
        if self.entry_for(phrase) in self.vocab:
            return [self.token(self.entry_for(phrase), span)]
        return self.unlisted(phrase, span)

    def sentences(self, tokens: list[Token]) -> Iterable[list[Token]]:
        return (with_blanks(sentence, self.blank) for sentence in self.divided(tokens))


def has_tones(lexicon: Lexicon) -> bool:
    return all(are_phones_and_tones(listing.tokens) for listing in lexicon.listings[:20])


def are_phones_and_tones(fields: Sequence[str]) -> bool:
    tones = fields[len(fields) // 2 :]
    return len(fields) % 2 == 0 and all(t.isascii() and t.isdecimal() and len(t) < 3 and int(t) <= 50 for t in tones)
