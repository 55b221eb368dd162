"""A user's own replacements, which come before the fixes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from ...errors import InputError
from ...limits import lone_surrogate
from ...messages import message

_PREVIEWED = 3
_SPACES = regex.compile("  +")
# Han and kana are written without spaces, so a word may end after any of them.
_LETTER = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}]]"
_IN_A_NUMBER = r"(?<=\d[.,:/])\d|(?<=\d)[.,:/]\d"
_WORD_EDGE = rf"(?!(?<={_LETTER}['’]?){_LETTER}|(?<={_LETTER})['’]{_LETTER}|{_IN_A_NUMBER})"


class Rule(NamedTuple):
    old: str
    new: str
    whole_words: bool = False

    @classmethod
    def checked(cls, old: str, new: str, whole_words: bool = False) -> "Rule":
        if not old:
            raise InputError(message("rule-empty", "The rule that writes {new!q} has no text to replace.", new=new))
        if "\n" in new or "\r" in new or lone_surrogate(new):
            raise InputError(message("rule-line", "The rule for {old!q} must write one line of valid text.", old=old))
        return cls(old, new, whole_words)

    @classmethod
    def parsed(cls, given: str, whole_words: bool = False) -> "Rule":
        """The first character always belongs to FROM, so that `== EQUALS ` replaces the sign itself."""
        if (at := given.find("=", 1)) < 0:
            raise InputError(message("rule-syntax", "A rule has the form FROM=TO, not {given!q}.", given=given))
        return cls.checked(given[:at], given[at + 1 :], whole_words)

    def applied(self, text: str) -> str:
        if self.whole_words and self.old in text:
            return _as_whole_words(self.old).sub(lambda _: self.new, text)
        return text.replace(self.old, self.new)


@lru_cache(maxsize=1_000)
def _as_whole_words(old: str) -> regex.Pattern[str]:
    return regex.compile(f"{_WORD_EDGE}{regex.escape(old)}{_WORD_EDGE}", regex.V1)


def ruled(text: str, rules: Iterable[Rule]) -> str:
    """Spaces that the rules leave side by side become one, unless the text already had such spaces."""
    new = text
    for rule in rules:
        new = rule.applied(new)
    return text if new == text else (new if "  " in text else _SPACES.sub(" ", new)).strip()


class RulePreview(NamedTuple):
    rule: Rule
    lines: int  # that it changes
    examples: list[tuple[str, str]]  # before and after


def preview_rules(rules: Iterable[Rule], texts: Sequence[str]) -> list[RulePreview]:
    """Each rule sees the texts as the earlier rules left them."""
    previews, texts = [], [*texts]
    for rule in rules:
        changed = {
            at: new for at, text in enumerate(texts) if rule.old in text and (new := ruled(text, [rule])) != text
        }
        previews.append(RulePreview(rule, len(changed), [(texts[at], changed[at]) for at in [*changed][:_PREVIEWED]]))
        for at, new in changed.items():
            texts[at] = new
    return previews
