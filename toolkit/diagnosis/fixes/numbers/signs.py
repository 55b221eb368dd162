"""What a language writes in and beside its numbers: separators, months, units and currencies. All is from CLDR."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from ..line_facts import folded
from .words import joined, language_of, locale_of

# Units share symbols, such as m for meters and minutes. The earlier category gets the symbol.
_CATEGORIES = ("length", "mass", "volume", "duration", "speed", "area", "temperature", "digital", "power", "frequency")
_INTERNATIONAL = "en"


class Signs(NamedTuple):
    number: re.Pattern[str]  # with the groups `whole` and `decimals`
    months: Mapping[str, str]  # the full name for each folded name or abbreviation
    month_names: tuple[str, ...]  # from January on
    weekdays: frozenset[str]
    units: Mapping[str, str]  # CLDR's unit for each symbol, as it is written and also folded
    unit_words: frozenset[str]  # units that are written out
    currencies: Mapping[str, str]  # the ISO code for each symbol and code
    scales: frozenset[str]  # million
    short_scales: Mapping[str, int]  # the value of Mio. or K


@cache
def signs_of(tag: str) -> Signs:
    locale = locale_of(tag)
    months = {
        folded(name): names["wide"][month]
        for names in (locale.months["stand-alone"], locale.months["format"])
        for width in ("abbreviated", "wide")
        for month, name in names[width].items()
    }
    # People also cut a name after four letters, as in Sept.
    months = {folded(name)[:4]: name for name in months.values() if language_of(tag) == "en"} | months
    unit_words = frozenset(folded(name) for name, _ in _unit_names(locale, "long") if len(name) > 1)
    return Signs(
        _number_pattern(locale),
        {short: name for short, name in months.items() if short and not re.search(r"\d", name)},
        tuple(name for _, name in sorted(locale.months["format"]["wide"].items())),
        frozenset(map(folded, locale.days["format"]["wide"].values())),
        _unit_symbols(locale, unit_words),
        unit_words,
        _currencies(locale),
        frozenset(_scales(locale, "long")),
        {short: size for short, size in _scales(locale, "short").items() if short not in _scales(locale, "long")},
    )


def _number_pattern(locale: Any) -> re.Pattern[str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    group, point = get_group_symbol(locale), re.escape(get_decimal_symbol(locale))
    # Spaces may group digits in any language, and people type a plain apostrophe for the Swiss one.
    group = "[" + re.escape("'’" if group in "'’" else group) + r"\s]"
    grouped = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}}){{1,4}}"
    if locale.decimal_formats[None].grouping == (3, 2):
        grouped += rf"|[1-9]\d?(?:{group}\d\d){{1,4}}{group}\d{{3}}"
    return re.compile(rf"(?P<whole>{grouped}|0|[1-9]\d{{0,14}}|(?={point}))(?:{point}(?P<decimals>\d{{1,15}}))?")


def _unit_patterns(locale: Any) -> Any:
    """Babel has no public list of units."""
    return locale._data["unit_patterns"]  # noqa: SLF001


def _unit_names(locale: Any, width: str) -> Iterator[tuple[str, str]]:
    patterns = _unit_patterns(locale)
    rank = {category: at for at, category in enumerate(_CATEGORIES)}
    for unit in sorted(patterns, key=lambda unit: rank.get(unit.partition("-")[0], len(rank))):
        for pattern in patterns[unit].get(width, {}).values():
            if pattern.startswith("{0}") and (name := pattern[3:].strip().rstrip(".")):
                yield name, unit


def _unit_symbols(locale: Any, unit_words: frozenset[str]) -> dict[str, str]:
    symbols: dict[str, str] = {}
    for source in (locale, locale_of(_INTERNATIONAL)):
        written_out = unit_words | {folded(name) for name, _ in _unit_names(source, "long")}
        for symbol, unit in _unit_names(source, "short"):
            if folded(symbol) not in written_out:
                symbols.setdefault(symbol, unit)
    symbols["lbs"] = "mass-pound"  # CLDR has this plural only as the title of a column
    return {symbol.lower(): unit for symbol, unit in reversed(symbols.items())} | symbols


def _currencies(locale: Any) -> dict[str, str]:
    from babel.numbers import get_territory_currencies

    own = get_territory_currencies(locale.territory) if locale.territory else []
    symbols = {symbol: code for code, symbol in locale_of(_INTERNATIONAL).currency_symbols.items()}
    symbols |= {code: code for code in [*symbols.values(), "CHF", *own]}
    symbols |= {symbol: code for code, symbol in locale.currency_symbols.items()}
    return symbols | {locale.currency_symbols[code]: code for code in own if code in locale.currency_symbols}


def _scales(locale: Any, width: str) -> dict[str, int]:
    return {
        word: int(size)
        for patterns in locale.compact_decimal_formats.get(width, {}).values()
        for size, pattern in patterns.items()
        if pattern.pattern.count("0") == 1 and (word := folded(pattern.pattern.replace("0", "")).strip())
    }


def with_unit(words: str, value: float, unit: str, tag: str) -> str:
    """`five kilograms`. It is empty where CLDR has no words for the unit."""
    locale = locale_of(tag)
    patterns = _unit_patterns(locale).get(unit, {}).get("long", {})
    pattern = patterns.get(locale.plural_form(value)) or patterns.get("other", "")
    is_said = "{0}" in pattern and not re.search(r"[%‰°/]", pattern)
    if language_of(tag) == "zh" and unit == "concentr-percent":  # CLDR keeps the sign here
        return f"百分之{words}"
    return joined(tag, pattern.replace("{0}", f" {words} ").replace("-", " ")) if is_said else ""


def with_currency(words: str, value: float, code: str, tag: str) -> str:
    from babel.numbers import get_currency_name

    name = get_currency_name(code, value, locale_of(tag))
    # CLDR's names are formal, such as `US dollars`. In these languages people say only the last word.
    return joined(tag, words, re.split("[ -]", name)[-1] if language_of(tag) in ("en", "de") else name)


def with_scale(words: str, value: float, size: int, tag: str) -> str:
    locale = locale_of(tag)
    patterns = locale.compact_decimal_formats["long"]
    pattern = patterns.get(locale.plural_form(value), {}).get(str(size)) or patterns["other"][str(size)]
    return joined(tag, pattern.pattern.replace("0", words))
