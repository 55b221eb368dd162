"""Characters that were typed in place of others of the same shape."""

import string
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from weakref import WeakKeyDictionary

import regex

from ...characters import HAN
from ...files.vocab.vocab import Vocab
from .stretches import Stretch

_WORD_END = regex.compile(r"[[\p{L}\p{M}]--\p{Han}]*$", regex.V1)
_WORD_START = regex.compile(r"[[\p{L}\p{M}]--\p{Han}]*", regex.V1)
_WORD_OR_SIGN = regex.compile(r"[[\p{L}\p{M}]--\p{Han}--[ʼʻ]]+|.", regex.V1 | regex.S)
_SHARED_SIGN = regex.compile(r"[\p{Script_Extensions=Common}ʼʻ]")
_GREEK_SYMBOL = regex.compile("[α-ξπ-ω]")  # Latin text uses these on purpose, as in μm
# One letter with two code points, which keyboards mix up: in Romanian, and in Persian and Urdu.
_SAME_LETTER = dict(zip("şșţțŞȘŢȚيیكک", "șşțţȘŞȚŢیيکك", strict=True))
_SINGLE_QUOTES = "‘’‚‛"

_has_twin: WeakKeyDictionary[Vocab, dict[str, bool]] = WeakKeyDictionary()


def respell(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    line, start = stretch.before + stretch.source + stretch.after, len(stretch.before)
    respelled = "".join(
        _word(match[0], vocab)
        if match[0][0].isalpha() and match[0] not in "ʼʻ"
        else _sign(match[0], line[: match.start()], line[match.end() :], stretch, vocab)
        for match in _WORD_OR_SIGN.finditer(line)
    )
    yield respelled[start : start + len(stretch.source)]


def word_around(stretch: Stretch) -> tuple[str, str]:
    """The letters that touch the stretch, before and after it."""
    before, after = _WORD_END.search(stretch.before), _WORD_START.match(stretch.after)
    return before[0] if before else "", after[0] if after else ""


def has_foreign_twin(char: str, vocab: Vocab) -> bool:
    """Whether the vocab knows a letter of this shape in another script, in either case."""
    known = _has_twin.setdefault(vocab, {})
    if char not in known:
        known[char] = any(_knows(vocab, twin) and _script(twin) != _script(char) for twin in _confusables(char))
    return known[char]


def _knows(vocab: Vocab, letter: str) -> bool:
    return letter in vocab or letter.swapcase() in vocab or (letter.isascii() and vocab.has_latin_pieces)


def _word(word: str, vocab: Vocab) -> str:
    """A word in one script is meant as it is. A mixed one is respelled if all of it fits one of its scripts."""
    scripts = dict.fromkeys(map(_script, filter(str.isalpha, word)))
    if len(scripts) == 1:
        return "".join(_twin_in_own_script(char, vocab) for char in word)
    for script in scripts:
        letters = [char if _script(char) == script else _twin_in(script, char, vocab) for char in word]
        if all(letters) and "".join(letters) != word and any(_knows(vocab, c) for c in word if _script(c) == script):
            return "".join(letters)
    return word


def _twin_in_own_script(char: str, vocab: Vocab) -> str:
    twin = "ɡ" if char == "g" else _SAME_LETTER.get(char)  # the IPA has a g of its own
    if twin is None or char in vocab:
        return char
    return twin if twin in vocab or (char != "g" and twin.swapcase() in vocab) else char


def _twin_in(script: str, char: str, vocab: Vocab) -> str:
    if _GREEK_SYMBOL.match(char):
        return ""
    return next((twin for twin in _confusables(char) if _script(twin) == script and _knows(vocab, twin)), "")


def _sign(char: str, before: str, after: str, stretch: Stretch, vocab: Vocab) -> str:
    if char.isascii() or not _SHARED_SIGN.match(char):
        return char
    if char in _SINGLE_QUOTES and not _is_apostrophe(char, before[-1:], after[:1], stretch.facts.has_quotation):
        return char
    if char in "ʼʻ":
        return "'"
    if unicodedata.category(char)[0] == "S" and char not in "−´⁄∕":  # other symbols have meanings of their own
        return char
    return next((twin for twin in _confusables(char) if twin in string.punctuation and twin != "|"), char)


def _is_apostrophe(char: str, before: str, after: str, has_quotation: bool) -> bool:
    if before.isalnum() and after.isalpha():
        return True
    return char == "’" and (after.isalnum() or (before.isalpha() and not has_quotation))


@lru_cache(maxsize=10_000)
def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


@lru_cache(maxsize=10_000)
def _confusables(char: str) -> list[str]:
    """Digits and Han characters have no twins here, because 0 and O, or 土 and 士, mean different things."""
    from confusable_homoglyphs.confusables import confusables_data

    if HAN.match(char) or char.isdigit() or char.isspace():
        return []
    twins = (entry["c"].strip("\u200e") for entry in confusables_data.get(char, ()))
    return [twin for twin in twins if len(twin) == 1 and twin.isalpha() == char.isalpha() and not HAN.match(twin)]
