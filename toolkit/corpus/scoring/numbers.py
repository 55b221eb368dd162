"""Every usual reading of each number in a line."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...diagnosis.fixes.numbers.forms import spoken_forms
from ...diagnosis.fixes.numbers.judging import numerals_in
from ...diagnosis.fixes.numbers.numerals import DIGIT, plain
from ...diagnosis.fixes.numbers.words import language_of, locale_of, word_for_and

# A fix would never write these, because a speaker may not have said them. But whoever wrote them has made no error.
_ALSO_SAID = {
    "en": [
        (r"^one (?=hundred|thousand|[mb]illion|dollar|pound|euro)", "a "),
        (r"\bpercent\b", "per cent"),
        (r"\boh\b", "o"),
        (r"^zero$", "oh"),
        (r"^zero(?= point|$)", "nought"),
        (r"^minus ", "negative "),
        (r"\b([ap]) m$", r"\1m"),
        (
            r"(?<=teen) (?:oh )?(?=\w+ty\b|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)$)",
            " hundred and ",
        ),
    ],
    "de": [(r"^ein(?=hundert|tausend)", "")],
    "hi": [("ँ", "ं")],
    "vi": [(r"\blẻ\b", "linh"), (r"\bnghìn\b", "ngàn")],
    "zh": [("零", "〇"), ("二(?=[百千万亿])", "两")],
}
# These kinds and styles leave out what tells two numbers apart: `ten thirty` is 10:30, $10.30 and the year 1030.
_LOOSE = {"year", "bare", "short", "pairs", "digits", "digits-oh", "digits-yao"}
_DIGIT = re.compile(DIGIT.pattern)  # `re` is faster than `regex` at this.
_YEAR = re.compile(r"1\d{3}|20\d\d")


class Number(NamedTuple):
    start: int
    end: int
    readings: tuple[str, ...]
    exact: tuple[str, ...]  # the readings that no other number has


def has_rules(language: str) -> bool:
    return bool(language and locale_of(language))


def has_digit(text: str) -> bool:
    return not text.isalpha() and bool(_DIGIT.search(text))


def has_readings(text: str) -> bool:
    return "&" in text or has_digit(text)


def numbers_in(line: str, language: str) -> Iterator[Number]:
    """`&` is among them, since it stands for a word as `%` does."""
    if "&" in line and language and (word := word_for_and(language_of(language))):
        yield from (Number(*sign.span(), (word,), ()) for sign in re.finditer("&", line))
    for numeral in numerals_in(line, language) if has_digit(line) else ():
        yield Number(numeral.start, numeral.end, *_readings(numeral.text, numeral.kind, numeral.tag))


@lru_cache(maxsize=20_000)
def _readings(written: str, kind: str, tag: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The context only suggests a kind, so plain digits have the readings of a count and of a year in any case."""
    text = plain(written)
    kinds = dict.fromkeys([kind, *["number"] * text.isdecimal(), *["year"] * bool(_YEAR.fullmatch(text))])
    forms = [(each, *form) for each in kinds for form in spoken_forms(text, each, tag)]
    in_ascii = [text] * (text != written)
    readings = dict.fromkeys([*in_ascii, *(said for *_, said in forms)])
    for pattern, other in _ALSO_SAID.get(language_of(tag), ()):
        readings |= dict.fromkeys([re.sub(pattern, other, said) for said in readings])
    exact = dict.fromkeys([*in_ascii, *(said for each, style, said in forms if _LOOSE.isdisjoint((each, style)))])
    return tuple(readings), tuple(exact)
