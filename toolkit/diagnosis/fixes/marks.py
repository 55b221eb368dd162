"""Punctuation and invisible characters: which can go without changing what is said."""

import unicodedata
from collections.abc import Iterator

import regex

from ...characters import INVISIBLE, is_silent
from ...files.vocab.vocab import Vocab
from ..vocab.alphabet import alphabet_of
from .stretches import Stretch

_LETTER = r"[[\p{L}\p{M}\p{N}]--\p{Han}]"
APOSTROPHES = regex.compile("['’‘`´ʼ]")
_INSIDE_A_WORD = regex.compile(
    rf"(?<={_LETTER}){APOSTROPHES.pattern}(?=[\p{{L}}--\p{{Han}}])|(?<=[lL])·(?=[lL])", regex.V1
)
_BETWEEN_WORDS = regex.compile(rf"(?<={_LETTER}'?).[\p{{P}}\p{{S}}]*+{_LETTER}", regex.V1)
# B- is said as B minus.
_AFTER_A_GRADE = regex.compile(rf"(?<=(?<!{_LETTER}|['’])[A-Za-z])[-‐‑–−](?!{_LETTER}|\p{{Pd}})", regex.V1)
_SUFFIX_AFTER_APOSTROPHE = ("tr", "az")  # Ankara'da is one word
_SPACES = regex.compile("  +")
# 3.5, 3-5, 2^8, 3 - 5, -5 and .5
_IN_A_NUMBER = regex.compile(
    r"(?<=\d)[^\s，。、；！？](?=\d)|(?<=\d ?)[\p{Pd}~～〜](?= ?\d)"
    r"|(?<![[\p{L}\p{P}\d]--\p{Han}--[(:：，]])[-‐‑‒–－~～.](?=\.?\d)",
    regex.V1,
)
_PLAIN = r"[\p{Latin}\p{Han}\p{Cyrillic}\p{Greek}\p{P}\p{Cf}\s\d]"
# A joiner spells words in Persian and in Indian scripts, and makes one emoji of several.
_SPELLING_JOINER = regex.compile(rf"(?<=[^{_PLAIN}])[\u200c\u200d]|[\u200c\u200d](?=[^{_PLAIN}])", regex.V1)


def drop_invisible(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    if not _holds(stretch, _SPELLING_JOINER):
        yield INVISIBLE.sub("", stretch.source)


def drop_punctuation(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    """A mark that stands between two words leaves a space, so that they are never joined."""
    source = stretch.source
    if not any(map(is_silent, source)) or _holds(stretch, _IN_A_NUMBER) or _holds(stretch, _AFTER_A_GRADE):
        return
    if has_apostrophe(stretch) and not alphabet_of(vocab).spells("'"):
        if stretch.facts.language not in _SUFFIX_AFTER_APOSTROPHE:
            return
        source = APOSTROPHES.sub("", source)
    yield "".join(_plain_mark(char) if is_silent(char) else char for char in source)
    line, start = stretch.before + source + stretch.after, len(stretch.before)
    yield _SPACES.sub(" ", "".join(_in_place_of(line, at) for at in range(start, start + len(source))))


def has_apostrophe(stretch: Stretch) -> bool:
    """Whether one stands inside a word. Without it, `we'll` is `well`, and `l'eau` is no longer two words."""
    return _holds(stretch, _INSIDE_A_WORD)


def _in_place_of(line: str, at: int) -> str:
    if not is_silent(char := line[at]) or _INSIDE_A_WORD.match(line, at):
        return char
    return " " if _BETWEEN_WORDS.match(line, at) else ""


def _holds(stretch: Stretch, pattern: regex.Pattern[str]) -> bool:
    """Whether the pattern, which may look at the neighbours, matches inside the stretch."""
    found = pattern.search(stretch.before + stretch.source + stretch.after, len(stretch.before))
    return found is not None and found.start() < len(stretch.before) + len(stretch.source)


def _plain_mark(char: str) -> str:
    """The ASCII mark of the same name: IDEOGRAPHIC FULL STOP gives FULL STOP."""
    if unicodedata.category(char) == "Pd":
        return "-"
    name = unicodedata.name(char, "")
    return next((mark for mark in '.,"' if name.endswith(unicodedata.name(mark))), char)
