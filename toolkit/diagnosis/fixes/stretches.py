"""From lost tokens to the stretches of text that are worth a diagnosis."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

import regex

from ...messages import Message
from ...results import Span, Token
from .abbreviations import find_dotted
from .line_facts import LineFacts, Numeral, is_spoken_in
from .numbers.judging import numerals_in
from .numbers.numerals import DIGIT
from .tags import TAG, find_tags

# Says why a text is lost, given its quoted name. Most are never shown, so the sentence is not built until then.
Reason = Callable[[str], Message]

_CONTEXT = 6
_NUMBER = regex.compile(r"\d+(?:[.,:]\d+)*+")
_CONTRACTION = regex.compile(r"(?<![A-Za-z])[A-Za-z]++’[A-Za-z]+")
_MIXED_WORD = regex.compile(
    r"(?<!\p{L})(?=\p{L}*?[A-Za-z])(?=\p{L}*?[\p{Cyrillic}\p{Greek}])[\p{Latin}\p{Cyrillic}\p{Greek}]++"
)
_CLUSTER = regex.compile(r"\X")
_PART = regex.compile(
    TAG.pattern + r"|\p{Han}|(?:[[\p{L}\p{M}]--\p{Han}]|(?<=\p{L})['’](?=\p{L}))+|" + _NUMBER.pattern + r"|\s+|.",
    regex.V1 | regex.S,
)


class Stretch(NamedTuple):
    source: str
    tokens: tuple[Token, ...]
    start: int = 0
    before: str = ""
    after: str = ""
    facts: LineFacts = LineFacts()
    dotted: tuple[str, ...] = ()  # the abbreviations and addresses in it, which only their line can tell

    @property
    def span(self) -> Span:
        return self.start, self.start + len(self.source)

    @property
    def is_numeral(self) -> bool:
        return bool(self.facts.numerals) and self.facts.numerals[0].text == self.source

    @property
    def is_divisible(self) -> bool:
        """Whether it is lost as it was typed, rather than for a reading or a piece that it led to."""
        return all(token.origin in ("text", "unlisted") for token in self.tokens)

    def parts(self) -> Iterator["Stretch"]:
        """Its tags, words, numbers, Han characters and marks, each of which may fail for its own reason."""
        for start, end in self._part_spans():
            before = (self.before + self.source[max(0, start - _CONTEXT) : start])[-_CONTEXT:]
            after = (self.source[end : end + _CONTEXT] + self.after)[:_CONTEXT]
            source, facts = self.source[start:end], _within(self.facts, start, end)
            yield Stretch(source, (), self.start + start, before, after, facts, (source,) * (source in self.dotted))

    def _part_spans(self) -> Iterator[Span]:
        wholes = [(numeral.start, numeral.end) for numeral in self.facts.numerals]
        wholes += [match.span() for text in self.dotted for match in re.finditer(re.escape(text), self.source)]
        done = 0
        for start, end in sorted(wholes):
            if start >= done:
                yield from (match.span() for match in _PART.finditer(self.source, done, start))
                yield start, (done := end)
        yield from (match.span() for match in _PART.finditer(self.source, done))


def lost_stretches(text: str, lost: Sequence[Token], language: str = "") -> list[Stretch]:
    """`language` is the one that the user or the model names. It decides what belongs to a number."""
    if not lost:
        return []
    if lost[-1].origin == "excess":  # it lies over the other losses, which keep their own causes
        start, end = lost[-1].span or (0, 0)
        return [*lost_stretches(text, lost[:-1], language), Stretch(text[start:end], (lost[-1],), start)]
    facts, wholes, dotted = LineFacts.of(text, language), {}, []
    if not (text.isascii() and text.isalpha()):  # a plain word has nothing that must stay together
        if numerals := _lost_numerals(text, lost, language, facts.language):
            facts = facts._replace(numerals=numerals)
        wholes = _wholes(text, lost, numerals)
        if _loses_a_dot(text, (0, len(text)), lost):
            dotted = [span for span in find_dotted(text) if _loses_a_dot(text, span, lost) and span[0] not in wholes]
            wholes = {position: span for span in dotted for position in range(*span)} | wholes
    groups: list[tuple[int, int, list[Token]]] = []
    for (start, end), token in sorted(((_extent(text, t, wholes), t) for t in lost), key=lambda pair: pair[0]):
        if groups and (start < groups[-1][1] or (start, end) == groups[-1][:2]):
            first, last, tokens = groups.pop()
            tokens.append(token)
            groups.append((first, max(last, end), tokens))
        else:
            groups.append((start, end, [token]))
    return [
        Stretch(
            text[start:end],
            tuple(tokens),
            start,
            text[max(0, start - _CONTEXT) : start],
            text[end : end + _CONTEXT],
            _within(facts, start, end),
            tuple(text[first:last] for first, last in dotted if start <= first and last <= end),
        )
        for start, end, tokens in groups
    ]


def _loses_a_dot(text: str, span: Span, lost: Sequence[Token]) -> bool:
    return any("." in text[max(span[0], token.span[0]) : min(span[1], token.span[1])] for token in lost if token.span)


def _lost_numerals(text: str, lost: Sequence[Token], named: str, guessed: str) -> tuple[Numeral, ...]:
    """Only a numeral that loses a digit is mended as a whole. In any other, a lost sign is mended by itself."""
    spans = (token.span for token in lost if token.span)
    if not (gone := {match.start() for span in spans for match in DIGIT.finditer(text, *span)}):
        return ()
    gone.difference_update(at for tag in find_tags(text) for at in range(*tag))
    numerals = numerals_in(text, named or (guessed if is_spoken_in(text, guessed) else ""))
    return tuple(numeral for numeral in numerals if not gone.isdisjoint(range(numeral.start, numeral.end)))


def _within(facts: LineFacts, start: int, end: int) -> LineFacts:
    if not facts.numerals:
        return facts
    first, last = (bisect_left(facts.numerals, at, key=attrgetter("start")) for at in (start, end))
    inside = [Numeral(each.start - start, *each[1:]) for each in facts.numerals[first:last] if each.end <= end]
    return LineFacts(*facts[:3], tuple(inside))


def _wholes(text: str, lost: Sequence[Token], numerals: Sequence[Numeral]) -> dict[int, Span]:
    """For positions in a number, a tag, or a letter with loose accents, the span that must be mended as one."""
    spans = [match.span() for match in _NUMBER.finditer(text)]
    by_word = any(token.origin == "unlisted" for token in lost)
    if by_word and "’" in text:  # a lexicon lists don't, and neither don nor dont
        spans += [match.span() for match in _CONTRACTION.finditer(text)]
    if by_word and not text.isascii():  # a look-alike splits its word in two, and the lexicon lacks both
        spans += [match.span() for match in _MIXED_WORD.finditer(text)]
    if not unicodedata.is_normalized("NFC", text):
        spans += [m.span() for m in _CLUSTER.finditer(text) if not unicodedata.is_normalized("NFC", m[0])]
    spans += [(numeral.start, numeral.end) for numeral in numerals]
    return {position: span for span in spans + find_tags(text) for position in range(*span)}


def _extent(text: str, token: Token, wholes: dict[int, Span]) -> Span:
    start, end = token.span or (0, 0)
    if token.text.startswith("▁") and not text[start:end].isspace():
        start = end - len(text[start:end].lstrip())
    if start == end:
        return start, end
    return wholes.get(start, (start, end))[0], max(end, wholes.get(end - 1, (start, end))[1])
