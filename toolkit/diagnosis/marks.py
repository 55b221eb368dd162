"""Punctuation and invisible characters: which can go without changing what is said."""

import unicodedata
from collections.abc import Iterator

import regex

from ..characters import INVISIBLE, is_punctuation
from ..files.vocab import Vocab
from .stretches import Stretch

# These are read aloud, or are part of a word's spelling.
_SPOKEN = "%‰‱٪&@#$+=<>*/§¶′″׳״་"
_LETTER = r"[[\p{L}\p{M}\p{N}]--\p{Han}]"
_ENDS_A_WORD = regex.compile(rf"{_LETTER}'?$", regex.V1)
_LEADS_TO_A_WORD = regex.compile(rf"\p{{P}}*{_LETTER}", regex.V1)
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
    source = stretch.source
    marks = "".join(set(filter(_is_silent, source)))
    if not marks or _holds(stretch, _IN_A_NUMBER):
        return
    yield "".join(_plain_mark(char) if char in marks else char for char in source)
    # A mark that parts the stretch from a word beside it leaves a space.
    follows, leads = bool(_ENDS_A_WORD.search(stretch.before)), bool(_LEADS_TO_A_WORD.match(stretch.after))
    if not source.strip(marks):
        inside_a_word = source in "'’" and stretch.after[:1].isalpha()
        yield " " if follows and leads and not inside_a_word else ""
        yield ""
        return
    breaks = marks.replace("'", "").replace("’", "")
    left, right = " " * (follows and source[0] in breaks), " " * (leads and source[-1] in breaks)
    yield left + source.strip(marks) + right
    yield left + " ".join(source.strip(marks).translate(dict.fromkeys(map(ord, breaks), " ")).split()) + right
    yield source.translate(dict.fromkeys(map(ord, marks)))


def _is_silent(char: str) -> bool:
    return is_punctuation(char) and char not in _SPOKEN and unicodedata.normalize("NFKC", char) not in _SPOKEN


def _holds(stretch: Stretch, pattern: regex.Pattern[str]) -> bool:
    """Whether the pattern, which may look at the neighbours, matches inside the stretch."""
    found = pattern.search(stretch.before + stretch.source + stretch.after, len(stretch.before))
    return found is not None and found.start() < len(stretch.before) + len(stretch.source)


def _plain_mark(char: str) -> str:
    """`.` for IDEOGRAPHIC FULL STOP: the ASCII mark whose name ends this one's."""
    if unicodedata.category(char) == "Pd":
        return "-"
    name = unicodedata.name(char, "")
    return next((mark for mark in '.,"' if name.endswith(unicodedata.name(mark))), char)
