"""Times and numbers in English words, as Coqui's cleaners write them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.scheme import ToolkitStopsError
from ...pipeline.steps.english import quick_inflect

Speller = Callable[[re.Match[str]], str]

# Coqui escapes the dots of a.m. twice, so that spelling matches only with backslashes.
_TIME = re.compile(r"\b([01]?[0-9]|2[0-3]):([0-5][0-9])\s*([ap]\\.m\\.|[ap]m|[ap]\\.m)?\b", re.IGNORECASE)
# The main unit and the small one, each for one and for several.
_MONEY = {
    "$": (("dollar", "dollars"), ("cent", "cents")),
    "£": (("pound sterling", "pounds sterling"), ("penny", "pence")),
    "¥": (("yen", "yen"), ("sen", "sen")),
}


def spell_times(text: Aligned) -> Aligned:
    return text.sub(_TIME, _time)


def spell_numbers(text: Aligned) -> Aligned:
    for pattern, speller in _STEPS:
        text = text.sub(pattern, partial(_or_stop, speller, text))
    return text


def _or_stop(speller: Speller, text: Aligned, match: re.Match[str]) -> str:
    try:
        return speller(match)
    except (ValueError, OverflowError, quick_inflect().NumOutOfRangeError):
        reason = message("coqui-long-number", "The text_cleaner cannot spell a number of this length.")
        raise ToolkitStopsError(reason, text.span_of(*match.span())) from None


def _words(number: int | str, **style: Any) -> str:
    words: str = quick_inflect().engine().number_to_words(number, **style)
    return words


def _time(match: re.Match[str]) -> str:
    hour, minute = int(match[1]), int(match[2])
    minutes = ["oh"] * (minute < 10) + [_words(minute)] if minute else []
    half = (match[3] or ("am" if 0 < hour < 12 else "pm")).replace(".", "")  # so midnight is p m
    return " ".join([_words(hour % 12 or 12), *minutes, *half])


def _money(match: re.Match[str]) -> str:
    units, amounts = _MONEY[match[1]], match[2].replace(",", "").split(".")
    if len(amounts) > 2:
        return f"{match[2]} {units[0][1]}"
    counts = [int(amount or 0) for amount in amounts]
    main, small = units
    # Coqui looks the small unit up by its worth in main units, so 100 cents are named as a dollar.
    by_worth = {0.01: small[0], 2: main[1]} | ({} if match[1] == "¥" else {1: main[0]})
    names = [main[counts[0] != 1], *(by_worth.get(count / 100, small[1]) for count in counts[1:])]
    said = [f"{count} {name}" for count, name in zip(counts, names, strict=True) if count]
    return " ".join(said) or f"zero {units[0][1]}"


def _cardinal(match: re.Match[str]) -> str:
    number = int(match[0])
    if 2000 <= number < 2010:
        return "two thousand" + (f" {_words(number - 2000)}" if number > 2000 else "")
    if 1000 < number < 3000:  # read as a year
        in_pairs = _words(number, andword="", zero="oh", group=2).replace(", ", " ")
        return in_pairs if number % 100 else f"{_words(number // 100)} hundred"
    try:
        return _words(number, andword="")
    except quick_inflect().NumOutOfRangeError:
        return _words(number, group=1).replace(", ", " ")


_STEPS: list[tuple[re.Pattern[str], Speller]] = [
    (re.compile("[0-9][0-9,]+[0-9]"), lambda match: match[0].replace(",", "")),
    (re.compile("([£$¥])([0-9,.]*[0-9])"), _money),
    (re.compile(r"(?<![0-9])[0-9]++\.[0-9]+"), lambda match: match[0].replace(".", " point ")),
    (re.compile("(?<![0-9])[0-9]++(?:st|nd|rd|th)"), lambda match: _words(match[0])),
    (re.compile("-?[0-9]+"), _cardinal),
]
