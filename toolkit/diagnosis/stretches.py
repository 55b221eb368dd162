"""From lost tokens to the stretches of text that are worth a diagnosis."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import regex

from ..messages import Message
from ..results import Span, Token
from .abbreviations import find_dotted
from .line_facts import LineFacts
from .tags import TAG, find_tags

# Says why a text is lost, given its quoted name. Most are never shown, so the sentence is not built until then.
Reason = Callable[[str], Message]

# A number with what is read as part of it: 3rd, 50%, 5 €, $5 million.
AMOUNT = regex.compile(
    r"(?P<sign>[$€£%])?(?P<number>\d+(?:[.,:]\d+)*+)"
    r"(?:(?P<suffix>(?i:st|nd|rd|th))\b|[ \xa0\u202f]?(?P<sign>[$€£%％])(?![\dA-Za-z])"
    r"|(?<=[$€£][\d.,]+) (?P<scale>(?i:hundred|thousand|(?:m|b|tr)illi\p{L}+|mio|mrd|mil|bn|[kmb]))\b)?"
)

_CONTEXT = 6
_NUMBER = regex.compile(r"\d+(?:[.,:]\d+)*+")
_CONTRACTION = regex.compile(r"(?<![A-Za-z])[A-Za-z]++’[A-Za-z]+")
_MIXED_WORD = regex.compile(
    r"(?<!\p{L})(?=\p{L}*?[A-Za-z])(?=\p{L}*?[\p{Cyrillic}\p{Greek}])[\p{Latin}\p{Cyrillic}\p{Greek}]++"
)
_CLUSTER = regex.compile(r"\X")
_PART = regex.compile(
    TAG.pattern + r"|\p{Han}|(?:[[\p{L}\p{M}]--\p{Han}]|(?<=\p{L})['’](?=\p{L}))+|" + AMOUNT.pattern + r"|\s+|.",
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
    def is_divisible(self) -> bool:
        """Whether it is lost as it was typed, rather than for a reading or a piece that it led to."""
        return all(token.origin in ("text", "unlisted") for token in self.tokens)

    def parts(self) -> Iterator["Stretch"]:
        """Its tags, words, numbers, Han characters and marks, each of which may fail for its own reason."""
        for match in _parts_pattern(self.dotted).finditer(self.source):
            start, end = match.span()
            before = (self.before + self.source[max(0, start - _CONTEXT) : start])[-_CONTEXT:]
            after = (self.source[end : end + _CONTEXT] + self.after)[:_CONTEXT]
            dotted = (match[0],) if match[0] in self.dotted else ()
            yield Stretch(match[0], (), self.start + start, before, after, self.facts, dotted)


def _parts_pattern(dotted: tuple[str, ...]) -> regex.Pattern[str]:
    return regex.compile(rf"\L<dotted>|{_PART.pattern}", _PART.flags, dotted=dotted) if dotted else _PART


def lost_stretches(text: str, lost: Sequence[Token], language: str = "") -> list[Stretch]:
    """`language` is the one that the user or the model names. It decides what belongs to a number."""
    if not lost:
        return []
    if lost[-1].origin == "excess":  # it lies over the other losses, which keep their own causes
        start, end = lost[-1].span or (0, 0)
        return [*lost_stretches(text, lost[:-1], language), Stretch(text[start:end], (lost[-1],), start)]
    facts, wholes = LineFacts.of(text), _wholes(text, lost)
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
            facts,
            tuple(text[first:last] for first, last in dotted if start <= first and last <= end),
        )
        for start, end, tokens in groups
    ]


def _loses_a_dot(text: str, span: Span, lost: Sequence[Token]) -> bool:
    return any("." in text[max(span[0], token.span[0]) : min(span[1], token.span[1])] for token in lost if token.span)


def _wholes(text: str, lost: Sequence[Token]) -> dict[int, Span]:
    """For positions in a number, a tag, or a letter with loose accents, the span that must be mended as one."""
    spans = [match.span() for match in _NUMBER.finditer(text)]
    if spans:  # where the vocab has the digits, a sign or an ending is a matter of its own
        gone = {at for token in lost if token.span for at in range(*token.span)}
        spans += [m.span() for m in AMOUNT.finditer(text) if not gone.isdisjoint(range(*m.span("number")))]
    by_word = any(token.origin == "unlisted" for token in lost)
    if by_word and "’" in text:  # a lexicon lists don't, and neither don nor dont
        spans += [match.span() for match in _CONTRACTION.finditer(text)]
    if by_word and not text.isascii():  # a look-alike parts its word, whose halves the lexicon then lacks
        spans += [match.span() for match in _MIXED_WORD.finditer(text)]
    if not unicodedata.is_normalized("NFC", text):
        spans += [m.span() for m in _CLUSTER.finditer(text) if not unicodedata.is_normalized("NFC", m[0])]
    return {position: span for span in spans + find_tags(text) for position in range(*span)}


def _extent(text: str, token: Token, wholes: dict[int, Span]) -> Span:
    start, end = token.span or (0, 0)
    if token.text.startswith("▁") and not text[start:end].isspace():
        start = end - len(text[start:end].lstrip())
    if start == end:
        return start, end
    return wholes.get(start, (start, end))[0], max(end, wholes.get(end - 1, (start, end))[1])
