"""Finds the numbers of a line, each with all that is read as part of it: `3rd`, `5 kg`, `May 5`, `4-6`, `3.`.

A mark on which a doubt rests lies inside the numeral, so that no fix deletes it.
"""

import unicodedata
from collections.abc import Iterator

import regex

from ....results import Span
from ..line_facts import ENGLISH_GRAMMAR, folded
from .amounts import unit_of
from .signs import signs_of
from .words import language_of, writes_ordinals_with_a_dot

# A letter of a script that puts spaces between a number and the next word.
LETTER = r"[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Line_Break=SA}ー]]"
# Spaces and the marks that are not read aloud.
SILENT = r"[[\s\p{P}\p{Cf}]--[%‰‱٪&@#*/§′″]]"
DAY_PERIOD = r"(?i:[ap](?:\. ?)?m\b\.?)"

_DIGIT = r"[\d¼-¾⅐-⅞]"
_GLUED = rf"[{LETTER}\p{{N}}\p{{Sc}}\p{{Sm}}%‰‱٪#°℃℉′″]"
_NUMERAL = regex.compile(
    rf"(?:(?<!{LETTER})(?:(?i:no|nr)\. ?|['’](?=\d0[sS]))|[#№§\p{{Sc}}] (?=\d)"
    rf"|(?<![{LETTER}\p{{N}}\p{{Pd}}.])(?:[-–]|\.(?=\d)))?"
    rf"(?:(?<!{_GLUED})(?:(?!{_DIGIT}){_GLUED})++(?:[-‐‑/_]|{SILENT}(?<=\p{{Sc}}.){SILENT}*+)?)?{_DIGIT}"
    rf"(?:{_GLUED}"
    rf"|[.,:/'’*^_\\٫٬\p{{Pd}}\p{{Cf}}](?=\p{{Sc}}?\d)"  # 3.5, 3:30, 1/2, 5'10
    rf"|(?<=[\d%]) ?[\p{{Pd}}~〜/×+=] ?(?=\p{{Sc}}?\d)"  # 3 - 5
    rf"|(?<=(?<![\d.,:])\d{{1,3}})[ \xa0\u202f\u2009](?=\d{{3}}(?!\d)|\d/\d|[¼-¾⅐-⅞])"  # 1 000, 4 1/2
    rf"|[/'’](?={LETTER})|-(?=\p{{Cyrillic}}{{1,3}}\b)"  # km/h, 1990's, 5-й
    rf")*+(?:(?<=\d)['’\"”](?!\w))?",
    regex.V1,
)
DIGIT = regex.compile(_DIGIT)
_SIGN_AFTER = regex.compile(rf"{SILENT}*+(?:[%‰‱٪\p{{Sc}}℃℉](?!\d)|°(?: ?[CFcf]\b)?)", regex.V1)
_DAY_PERIOD_AFTER = regex.compile(rf"\.?(?<=[ap]\.)m\b\.?|\s?{DAY_PERIOD}|(?<=(?i:[ap]))\.(?i:m)\b\.?")
_WORD_AFTER = regex.compile(
    rf"(?P<gap>{SILENT}++)(?P<word>{LETTER}++(?:[²³]|/{LETTER}++)?)(?![\d'’])(?P<dot>\.)?", regex.V1
)
_MONTH_BEFORE = regex.compile(r"(?r)\b(?P<word>[A-Za-z]{3,9})\.? \Z")
_THE_BEFORE = regex.compile(r"(?ir)\bthe \Z")
DAY = regex.compile(r"(?i)(?P<day>0?[1-9]|[12]\d|3[01])(?P<ending>st|nd|rd|th)?")
_MAY_BE_ORDINAL = regex.compile(r"\d{1,3}|\d\d?\.\d\d?")
_PRICE = regex.compile(r"\p{Sc}")
_LONGEST_MONTH = 12


class _Plain(dict[int, str]):
    """For `str.translate`: ASCII for the digits of every script, and for the full-width signs in numbers."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if char.isdecimal():
            return self.setdefault(code, str(unicodedata.decimal(char)))
        return self.setdefault(code, unicodedata.normalize("NFKC", char) if char in "％＄￥．：／－＋～" else char)


_PLAIN = _Plain()


def plain(text: str) -> str:
    """The same length of text, with ASCII digits."""
    return text if text.isascii() else text.translate(_PLAIN)


def numeral_spans(line: str, tag: str) -> Iterator[Span]:
    """`line` is plain. `tag` is empty where the language is unknown or has no words for numbers."""
    done = 0
    while digit := DIGIT.search(line, done):
        # The search starts two words earlier, so that the rest of the line costs nothing.
        near = line.rfind(" ", done, max(done, line.rfind(" ", done, digit.start())))
        if not (found := _NUMERAL.search(line, max(done, near))):
            return
        start, end = found.span()
        if sign := line[end - 1].isdecimal() and _SIGN_AFTER.match(line, end):
            end = sign.end()
        if tag:
            start, end = _widened(line, start, end, done, tag)
        yield start, end
        done = end


def _widened(line: str, start: int, end: int, earliest: int, tag: str) -> Span:
    text, signs, is_english = line[start:end], signs_of(tag), language_of(tag) == "en"
    if is_english and (period := _DAY_PERIOD_AFTER.match(line, end)):
        return start, period.end()
    if line.startswith(".", end) and _MAY_BE_ORDINAL.fullmatch(text) and writes_ordinals_with_a_dot(tag):
        return start, end + 1
    after = _WORD_AFTER.match(line, end)
    word = folded(after["word"]) if after else ""
    if is_english and DAY.fullmatch(text):
        if after and after["gap"] == " " and word in signs.months:
            article = _THE_BEFORE.search(line, max(earliest, start - _LONGEST_MONTH), start)
            is_short = word != folded(signs.months[word])
            return article.start() if article else start, after.end() if is_short else after.end("word")
        before = _MONTH_BEFORE.search(line, max(earliest, start - _LONGEST_MONTH), start)
        if before and before["word"].lower() in signs.months:
            return before.start(), end
    if not after or not DIGIT.match(text[-1]):
        return start, end
    if len(word) > 1 and word in signs.short_scales:  # the dot of Mrd. is part of it
        return start, after.end()
    if _PRICE.search(text):
        return start, after.end("word") if word in signs.scales or word in signs.short_scales else end
    is_close = after["gap"].isspace() or after["gap"] == "-"
    return start, after.end("word") if is_close and _is_symbol(after["word"], tag) else end


def _is_symbol(word: str, tag: str) -> bool:
    """Whether it stands for a unit, a currency or a scale, and is no ordinary word."""
    signs, lower = signs_of(tag), folded(word)
    if word in signs.currencies or lower in signs.short_scales:
        return True
    if not unit_of(word, tag):
        return False
    if language_of(tag) == "en":
        return lower not in ENGLISH_GRAMMAR and (len(lower) < 3 or is_abbreviated(lower) or lower in _SHORT_TIMES)
    return is_abbreviated(lower)


_SHORT_TIMES = ("min", "sec")
_NO_VOWEL = regex.compile(r"[b-df-hj-np-tv-xzμµбвгджзклмнпрстфхцчшщ²³/]+")


def is_abbreviated(word: str) -> bool:
    return bool(_NO_VOWEL.fullmatch(word))
