"""Pinyin as pypinyin gives it. pypinyin is slow to import, so each function does it when called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from ...messages import message
from ...results import Note
from ..aligned import Aligned
from ..parts.pronouncer import Reading as Reading

_INITIAL = "[zcs]h|[bpmfdtnlgkhjqxrzcsyw]"
_FINAL = "[iuüv]?(?:a[io]?|e[ir]?|ou?|[ae]ng?|ong)|[iuüv]|ing?|[uüv]n|iu|ui|ê"
_TONE_MARKS = re.compile("[\u0300\u0301\u0304\u030c]")

INITIAL = re.compile(_INITIAL)
FINAL = re.compile(f"{_FINAL}|ng|g")
SYLLABLE = re.compile(f"(?:{_INITIAL})?(?:{_FINAL})|h?(?:m|ng?)")


def segments(text: str) -> list[str]:
    """pypinyin's phrases, single characters and stretches of other text. It reads each one alone."""
    from pypinyin.seg.simpleseg import seg

    return seg(text) if text else []


def readings(text: Aligned) -> Iterator[Reading]:
    for segment in text.divide(segments(text.text)):
        if not has_reading(segment.text[0]):
            yield Reading(segment.text, segment.span, segment.text, False)
            continue
        for (char, span), options in zip(segment.chars(), _phrase(segment.text), strict=True):
            yield Reading(char, span, options[0], len(options) > 1)


def has_reading(char: str) -> bool:
    from pypinyin.constants import RE_HANS

    return bool(RE_HANS.match(char))


@lru_cache(maxsize=100_000)
def _phrase(phrase: str) -> list[list[str]]:
    from pypinyin import pinyin

    return pinyin(phrase, heteronym=True)


def halves(syllable: str) -> list[str]:
    return (_halves if len(syllable) < 10 else _halves.__wrapped__)(syllable)


@lru_cache(maxsize=10_000)
def _halves(syllable: str) -> list[str]:
    from pypinyin.contrib.tone_convert import to_finals_tone, to_initials

    parts = [to_initials(syllable, strict=False), to_finals_tone(syllable, strict=False)]
    return [part for part in parts if part] or [syllable]


def other_readings(reading: Reading) -> list[str]:
    """Dictionaries give most characters some archaic reading. Only those that a phrase uses are kept."""
    return [syllable for syllable in _readings_in_use().get(reading.source, ()) if syllable != reading.syllable]


@cache
def _readings_in_use() -> dict[str, dict[str, None]]:
    from pypinyin.constants import PHRASES_DICT

    used: dict[str, dict[str, None]] = {}
    for phrase, syllables in PHRASES_DICT.items():
        for char, options in zip(phrase, syllables, strict=True):
            used.setdefault(char, {})[options[0]] = None
    return used


def homophones(char: str) -> list[str]:
    """For each reading of the character, a common character that has no other, where there is one."""
    return [_sole_readers()[syllable] for syllable in _readings_in_use().get(char, ()) if syllable in _sole_readers()]


@cache
def _sole_readers() -> dict[str, str]:
    from pypinyin.constants import PHRASES_DICT, PINYIN_DICT

    readers: dict[str, str] = {}
    for char, _ in Counter("".join(PHRASES_DICT)).most_common():
        syllable, *others = _readings_in_use()[char]
        if not others and PINYIN_DICT.get(ord(char), "").partition(",")[0] == syllable:
            readers.setdefault(syllable, char)
    return readers


def polyphone_notes(found: Iterable[Reading]) -> Iterator[Note]:
    for reading in found:
        if reading.ambiguous and (others := other_readings(reading)):
            said = message(
                "pinyin-polyphone",
                "{char} is read {syllable} here; it can also be {others}.",
                char=reading.source,
                syllable=reading.syllable,
                others=others,
            )
            yield Note(reading.source, reading.span, "polyphone", said)


def tone_style(token: str) -> str:
    if _TONE_MARKS.search(unicodedata.normalize("NFD", token)):
        return "marks"
    return "numbers" if re.search("[0-5]", token) else "none"


def toneless(token: str) -> str:
    unmarked = _TONE_MARKS.sub("", unicodedata.normalize("NFD", token))
    return re.sub("[0-5]", "", unicodedata.normalize("NFC", unmarked), count=1).replace("v", "ü")


def is_marked(token: str, *shapes: re.Pattern[str]) -> bool:
    """Whether a token has one of these shapes, with a tone mark or none."""
    if len(token) > 7 or tone_style(token) == "numbers":
        return False
    return any(shape.fullmatch(toneless(token)) for shape in shapes)


def join_halves(texts: list[str]) -> str:
    """Initials and finals as spaced syllables; anything else stays as it is."""
    words: list[str] = []
    for text in texts:
        if words and INITIAL.fullmatch(words[-1]) and FINAL.fullmatch(toneless(text)):
            words[-1] += text
        else:
            words.append(text)
    return " ".join(words)
