"""Finds where in a line each of a function's tokens came from.

The tokens are always those of the whole line. The function is also asked about each word alone, and the two answers
are compared, which tells the word of each token.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

import regex

from ...characters import is_silent
from ...results import Span
from .function import FunctionFailsError

Texts = tuple[str, ...]

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
_WORD_OR_GAP = regex.compile(rf"\s+|[{_UNSPACED}]|[^\s{_UNSPACED}]+")
_MARKERS = regex.compile(r"^(?:▁|Ġ|##(?=.))|(?<=.)(?:@@|</w>)$")
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]"
# Without these marks, well-known is one word, and -5 and .5 are 5.
_PART_OF_A_WORD = regex.compile(rf"(?<={_LETTER}\p{{P}}{{0,9}})\p{{P}}{{1,9}}{_LETTER}|[\p{{Pd}}.]\d", regex.V1)
_REMEMBERED_WORDS, _LONGEST_REMEMBERED = 50_000, 40


class Located(NamedTuple):
    text: str
    span: Span
    # "frame" is a token that the function adds to every line, and "gap" is the one that it puts between words.
    place: Literal["found", "word", "gap", "frame"]


class Trace(NamedTuple):
    tokens: list[Located]
    lost: list[Span]  # text that gave no token
    removed: list[Span]  # silent marks that were taken from the edge of a word


class _Estimate(NamedTuple):
    word: Span
    window: Span  # where the token's text may be looked for


class _Frame(NamedTuple):
    head: Texts
    tail: Texts


class Tracer:
    def __init__(self, tokenize: Callable[[str], Texts], letter: str) -> None:
        """`letter` is one that the model knows."""
        self._tokenize, self._letter = tokenize, letter
        self._remembered = lru_cache(_REMEMBERED_WORDS)(self._inner)

    def trace(self, line: str) -> Trace:
        whole = self._tokenize(line)
        head, texts, tail = self._unframed(whole)
        parts = [match.span() for match in _WORD_OR_GAP.finditer(line)]
        tokens = [*self._located(line, texts, self._estimates(line, parts, texts))]
        words = [part for part in parts if not line[part[0]].isspace()]
        silent = [*self._silent_words(line, words, tokens, texts), *self._silent_characters(line, words, tokens)]
        spaced = {match.span() for match in regex.finditer(r"\S+", line)} if silent else set()
        removed = [span for span in silent if span not in spaced and _says_nothing(line, span)]
        first, last = ([Located(text, (0, len(line)), "frame") for text in ends] for ends in (head, tail))
        return Trace([*first, *tokens, *last], sorted({*silent} - {*removed}), sorted(removed))

    def alone(self, word: str) -> Texts | None:
        """The tokens of a word outside its line, or None if the function fails on it."""
        return self._remembered(word) if len(word) <= _LONGEST_REMEMBERED else self._inner(word)

    @cached_property
    def separator(self) -> Texts:
        """What the function puts between two words."""
        one, two = self.alone(self._letter), self.alone(f"{self._letter} {self._letter}")
        return two[len(one) : -len(one)] if one and two and two[: len(one)] == one == two[-len(one) :] else ()

    @cached_property
    def _frame(self) -> _Frame:
        """The tokens of an empty line stand around those of every other line."""
        try:
            empty, short = self._tokenize(""), self._tokenize(self._letter)
        except FunctionFailsError:
            return _Frame((), ())
        cut = max(at for at in range(len(empty) + 1) if empty[:at] == short[:at])
        return _Frame(empty[:cut], empty[cut:])

    def _unframed(self, texts: Texts) -> tuple[Texts, Texts, Texts]:
        head, tail = self._frame
        start = len(head) if texts[: len(head)] == head else 0
        end = len(texts) - len(tail) if tail and texts[start:][-len(tail) :] == tail else len(texts)
        return texts[:start], texts[start:end], texts[end:]

    def _inner(self, text: str) -> Texts | None:
        try:
            return self._unframed(self._tokenize(text))[1]
        except FunctionFailsError:
            return None

    def _is_idle(self, line: str, span: Span, texts: Texts) -> bool:
        """Whether the line has the same tokens without this stretch, apart from those between words."""
        without = self._inner(line[: span[0]] + line[span[1] :])
        return without is not None and self._spoken(without) == self._spoken(texts)

    def _spoken(self, texts: Texts) -> list[str]:
        return [text for text in texts if text not in self.separator]

    def _estimates(self, line: str, parts: list[Span], texts: Texts) -> Iterator[_Estimate]:
        """One for each token."""
        expected = [self.separator if line[start].isspace() else self.alone(line[start:end]) for start, end in parts]
        if self._spoken(tuple(text for each in expected for text in each or ())) != self._spoken(texts):
            # A word with no tokens of its own may have some in its line, so it holds a place for them.
            for at, part in enumerate(parts):
                if not (expected[at] or line[part[0]].isspace() or self._is_idle(line, part, texts)):
                    expected[at] = ("",)
        owners = [part for part, each in zip(parts, expected, strict=True) for _ in each or ()]
        guessed = tuple(text for each in expected for text in each or ())
        if guessed == texts:
            return (_Estimate(owner, owner) for owner in owners)
        return _compared(guessed, owners, texts, (0, len(line)))

    def _located(self, line: str, texts: Texts, estimates: Iterator[_Estimate]) -> Iterator[Located]:
        folded, done = _folded(line), 0
        for text, (word, window) in zip(texts, estimates, strict=True):
            start = max(done, window[0])
            for spelling in (text, _MARKERS.sub("", text)):
                if spelling and (at := folded.find(_folded(spelling), start, window[1])) >= 0:
                    done = at + len(spelling)
                    yield Located(text, (at, done), "found")
                    break
            else:
                yield Located(text, word, "gap" if line[slice(*word)].isspace() else "word")

    def _silent_words(self, line: str, words: list[Span], tokens: list[Located], texts: Texts) -> Iterator[Span]:
        """A word without a token is not lost if it has a share in another's, as in "New York" with one token."""
        covered = {at for token in tokens for at in range(*token.span)}
        for is_bare, group in groupby(words, lambda word: covered.isdisjoint(range(*word))):
            if is_bare:
                bare = [*group]
                empty = [word for word in bare if self.alone(line[slice(*word)]) == ()]
                yield from bare if bare == empty or self._is_idle(line, (bare[0][0], bare[-1][1]), texts) else empty

    def _silent_characters(self, line: str, words: list[Span], tokens: list[Located]) -> Iterator[Span]:
        """Those that give no token alone, and without which their word has the same tokens."""
        found = {at for token in tokens if token.place == "found" for at in range(*token.span)}
        for start, end in words:
            if end - start <= _LONGEST_REMEMBERED and (own := self.alone(line[start:end])):
                for at in range(start, end):
                    if at in found or self.alone(line[at]) != ():
                        continue
                    if self.alone(line[start:at] + line[at + 1 : end]) == own:
                        yield at, at + 1


def _says_nothing(line: str, span: Span) -> bool:
    return all(is_silent(line[at]) and not _PART_OF_A_WORD.match(line, at) for at in range(*span))


def _compared(guessed: Texts, owners: list[Span], texts: Texts, line: Span) -> Iterator[_Estimate]:
    """Where the line's tokens differ from those of its words, they are shared out among the words that differ."""
    from rapidfuzz.distance import Levenshtein

    for is_equal, group in groupby(Levenshtein.opcodes(guessed, texts), lambda step: step.tag == "equal"):
        steps = [*group]
        start, end, count = steps[0].src_start, steps[-1].src_end, steps[-1].dest_end - steps[0].dest_start
        if is_equal:
            yield from (_Estimate(owner, owner) for owner in owners[start:end])
            continue
        around = owners[max(start - 1, 0) : end + 1] or [line]
        words = owners[start:end] or around[:1]
        window = around[0][0], around[-1][1]
        yield from (_Estimate(words[at * len(words) // count], window) for at in range(count))


def _folded(text: str) -> str:
    """In lower case, and of the same length."""
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(char.lower()[0] for char in text)
