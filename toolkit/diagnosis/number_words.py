"""The words for numbers and signs in each language. All of them come from Unicode's CLDR, or from cn2an."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, Literal

_LONGEST = 15  # digits; nobody reads more as one number
_LATEST_YEAR = 2099
_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP"}
_AS_PLAIN_WORDS = str.maketrans("-", " ", "\u00ad\u200b")
_WRITTEN_ONLY = ("financial", "days", "verbose")  # CLDR's rule sets for cheques and calendars, and wordier twins


@cache
def locale_of(language: str) -> Any:
    """Babel's data, if the language also has rules for numbers."""
    from babel import Locale, localedata
    from unicode_rbnf import RbnfEngine

    is_covered = language in RbnfEngine.get_supported_languages() and localedata.exists(language)
    return Locale(language) if is_covered else None


@cache
def _engine(language: str) -> Any:
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(language)


def parsed(number: str, language: str) -> tuple[int, str] | None:
    """The whole part and the decimals, if the separators are those of the language."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    group, point = re.escape(get_group_symbol(language)), re.escape(get_decimal_symbol(language))
    found = re.fullmatch(rf"(0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+)(?:{point}([0-9]+))?", number)
    return (int(re.sub(group, "", found[1])), found[2] or "") if found and len(number) <= _LONGEST else None


@lru_cache(maxsize=4_000)
def forms(number: int | Decimal, language: str, purpose: Literal["CARDINAL", "ORDINAL", "YEAR"]) -> tuple[str, ...]:
    """One for each gender and case. The form for counting comes first."""
    if language == "zh" and purpose == "CARDINAL":
        import cn2an

        return (cn2an.an2cn(str(number)),)
    from unicode_rbnf import FormatPurpose
    from unicode_rbnf.engine import RbnfError

    try:
        result = _engine(language).format_number(number, FormatPurpose[purpose])
    except (RbnfError, ValueError):  # the language has no rules for this purpose
        return ()
    spoken = [text for name, text in result.text_by_ruleset.items() if not name.endswith(_WRITTEN_ONLY)]
    words = (" ".join(text.translate(_AS_PLAIN_WORDS).split()) for text in (result.text, *spoken))
    return tuple(dict.fromkeys(text for text in words if text and not re.search(r"\d", text)))


def as_year(number: int, language: str) -> tuple[str, ...]:
    return forms(number, language, "YEAR") if 1000 < number <= _LATEST_YEAR else ()


def digit_by_digit(digits: str, language: str) -> str:
    return _gap(language).join(word for digit in digits for word in forms(int(digit), language, "CARDINAL")[:1])


def with_decimals(whole: int, decimals: str, language: str) -> list[str]:
    zero, five = digit_by_digit("0", language), digit_by_digit("5", language)
    halves = [
        half
        for half in forms(Decimal("0.5"), language, "CARDINAL")
        if re.fullmatch(rf"{zero} ?[^\W\d]\S* ?{five}", half)
    ]
    points = [half[len(zero) : -len(five)] for half in halves[:1]]
    tail = digit_by_digit(decimals, language)
    return [head + point + tail for head in forms(whole, language, "CARDINAL")[:1] for point in points]


def as_percent(words: str, value: Decimal, language: str) -> str | None:
    if language == "zh":
        import cn2an

        return str(cn2an.transform(f"{value}%", "an2cn"))
    from babel.units import format_unit

    said = re.sub(r"\d+", words, format_unit(value, "concentr-percent", "long", "0", language), count=1)
    return None if "%" in said else _gap(language).join(said.split())


def as_money(words: str, value: int, sign: str, language: str) -> tuple[str, bool]:
    """The amount, and whether that is how people say it. CLDR's names are formal, such as `US dollars`."""
    from babel.numbers import get_currency_name

    name = get_currency_name(_CURRENCIES[sign], value, language)
    if language in ("en", "de"):
        return f"{words} {re.split('[ -]', name)[-1]}", True
    return words + _gap(language) + name, sign == "€" and value < 1_000_000


@cache
def word_for_and(language: str) -> str | None:
    from babel import localedata
    from babel.lists import format_list

    found = localedata.exists(language) and re.fullmatch(r" (\w+) ", format_list(["", ""], locale=language))
    return found[1] if found else None


def _gap(language: str) -> str:
    return "" if language in ("zh", "yue", "ja", "th") else " "
