"""The parts of a written amount, such as `-3.5 kg` or `$5 million`."""

import re
from functools import lru_cache
from typing import NamedTuple

import regex

from ..line_facts import folded
from .signs import signs_of

_AMOUNT = regex.compile(r"(?P<sign>[-−–+])?(?P<before>[^\d\s.,]*)\s*(?P<number>[.,]?\d(?:[\d.,'’\s]*\d)?)(?P<after>.*)")
_MARKS = {"'": "length-foot", "’": "length-foot", "′": "length-foot"} | dict.fromkeys('"”″', "length-inch")
PERCENT = "concentr-percent"


class Amount(NamedTuple):
    whole: int
    decimals: str = ""
    number: str = ""  # as it is written
    sign: str = ""
    scale: str = ""  # million, or an abbreviation of it
    currency: str = ""  # an ISO code
    unit: str = ""  # CLDR's name

    @property
    def value(self) -> float:
        return float(f"{self.whole}.{self.decimals}") if self.decimals.strip("0") else self.whole


def unit_of(symbol: str, tag: str) -> str:
    units = signs_of(tag).units
    symbol = symbol.replace("µ", "μ").replace("º", "°").replace("° ", "°").rstrip(".")
    return PERCENT if symbol == "%" else units.get(symbol) or units.get(symbol.lower(), "")


@lru_cache(maxsize=1_000)
def amount_in(text: str, tag: str) -> Amount | None:
    """It is None unless every part is understood, and the separators are those of the language."""
    signs, parts = signs_of(tag), _AMOUNT.fullmatch(text)
    if not parts or not (number := signs.number.fullmatch(parts["number"])):
        return None
    whole = int(re.sub(r"\D", "", number["whole"]) or 0)
    amount = Amount(whole, number["decimals"] or "", parts["number"], parts["sign"] or "")
    before, after = parts["before"], parts["after"].strip().removeprefix("-")
    if before == "%":
        return None if after else amount._replace(unit=PERCENT)
    if before:
        scale, currency = folded(after), signs.currencies.get(before)
        is_scale = not after or scale in signs.scales or scale in signs.short_scales
        return amount._replace(scale=scale, currency=currency) if currency and is_scale else None
    if not after:
        return amount
    if after in signs.currencies:
        return amount._replace(currency=signs.currencies[after])
    if (scale := folded(after)) in signs.short_scales and after not in signs.units:
        return amount._replace(scale=scale)
    unit = _MARKS.get(after) or unit_of(after, tag)
    return amount._replace(unit=unit) if unit else None
