"""Tries the spellings that the rules propose, until the scheme encodes one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeVar

from ...pipeline.scheme import Scheme, ToolkitStopsError
from ...results import Token
from ..fixes.context import narrowed
from ..fixes.line_facts import LineFacts
from ..fixes.rules import FIX_RULES, FixRule
from ..fixes.stretches import Reason, Stretch
from ..vocab.alphabet import alphabet_of

_MOST_TRIALS = _LONGEST_REMEMBERED = 40

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memory(dict[Key, Value]):
    """A cache that is emptied when it is full. It needs no lock, and it keeps nobody's text for long."""

    def __init__(self, size: int) -> None:
        self._size = size

    def recall(self, key: Key, length: int, compute: Callable[[], Value]) -> Value:
        """`length` is that of the text in the key. A long text is not kept."""
        if (value := self.get(key)) is None:
            if len(self) >= self._size:
                self.clear()
            value = compute()
            if length <= _LONGEST_REMEMBERED:
                self[key] = value
        return value


class Respelling(NamedTuple):
    causes: tuple[str, ...] = ()
    reasons: tuple[Reason, ...] = ()
    fix: str | None = None


class Speller:
    def __init__(self, scheme: Scheme, memory: int) -> None:
        self._scheme = scheme
        self._mended, self._tried = Memory[tuple[Stretch, int], Respelling](memory), Memory[str, list[Token]](memory)

    def mend(self, stretch: Stretch, steps: int) -> Respelling:
        """The first spelling that encodes, after at most this many rules."""
        source, _, _, before, after, facts, dotted = narrowed(stretch, self._scheme.vocab)
        bare = Stretch(source, (), 0, before, after, facts, dotted)
        return self._mended.recall((bare, steps), len(source), lambda: self._first_clean(bare, steps))

    def spelled(self, text: str, stretch: Stretch) -> str | None:
        """These words in a spelling that encodes, to stand in place of the stretch."""
        return text if self.is_clean(text, stretch) else self.mend(stretch._replace(source=text), 2).fix

    def word(self, word: str, language: str) -> str:
        """It is empty if no spelling encodes."""
        return self.spelled(word, Stretch(word, (), facts=LineFacts(language))) or ""

    def is_clean(self, text: str, stretch: Stretch) -> bool:
        if text.isspace():
            # Most schemes strip a line, so a space is tried between its neighbours.
            at, in_place = len(stretch.before[-1:]), stretch.before[-1:] + text + stretch.after[:1]
            return not any(token.span and token.span[0] <= at < token.span[1] for token in self.lost_in(in_place))
        statuses = {token.status for token in self._tokens(text)}
        return not text or ("ok" in statuses and "oov" not in statuses)

    def lost_in(self, text: str) -> list[Token]:
        return [token for token in self._tokens(text) if token.status == "oov"]

    @cached_property
    def has_no_digits(self) -> bool:
        return all(self.lost_in(digit) for digit in "0123456789０")

    def _first_clean(self, stretch: Stretch, steps: int) -> Respelling:
        for text, rules in islice(self._respellings(stretch, steps), _MOST_TRIALS):
            if self.is_clean(text, stretch):
                used = _named(rules, stretch.source)
                return Respelling(tuple(rule.cause for rule in used), tuple(rule.reason for rule in used), text)
        return Respelling()

    def _respellings(self, stretch: Stretch, steps: int) -> Iterator[tuple[str, tuple[FixRule, ...]]]:
        """The search is breadth first, so the fix with the fewest steps and the most specific cause comes first."""
        seen = {stretch.source}
        level: list[tuple[str, tuple[FixRule, ...]]] = [(stretch.source, ())]
        for _ in range(steps):
            level, earlier = [], level
            for text, used in earlier:
                respelled = stretch._replace(source=text) if used else stretch
                # A look-alike is sought only in what was typed. Otherwise μ would become a capital, and then M.
                for rule in (r for r in FIX_RULES if r not in used and not (used and r.cause == "lookalike")):
                    for proposal in rule.propose(respelled, self._scheme.vocab):
                        if proposal not in seen and not (rule.cause == "case" and self._hides_absence(text, proposal)):
                            seen.add(proposal)
                            level.append((proposal, (*used, rule)))
                            yield level[-1]

    def _hides_absence(self, text: str, recased: str) -> bool:
        """A capital is no fix for a small letter that the vocab lacks. A dictionary has a case of its own."""
        if self._scheme.files.lexicon or self._scheme.files.seg_dict or recased.islower():
            return False
        return any(map(alphabet_of(self._scheme.vocab).lacks_small_letter, {*text} - {*recased}))

    def _tokens(self, text: str) -> list[Token]:
        def tokenize() -> list[Token]:
            with suppress(ToolkitStopsError):
                return self._scheme.tokenize(text)
            return []

        return self._tried.recall(text, len(text), tokenize)


def _named(rules: tuple[FixRule, ...], source: str) -> list[FixRule]:
    """The rules to name as causes. If `7` becomes `SEVEN`, the cause is `digit`, although the case changed too."""
    if spelling := [rule for rule in rules if rule.cause == ("punctuation" if source == "&" else "digit")]:
        return spelling
    return sorted(rules, key=lambda rule: (rule.cause != "accent", FIX_RULES.index(rule)))
