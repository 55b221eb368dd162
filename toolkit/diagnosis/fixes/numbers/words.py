"""The words for numbers in each language. They come from Unicode's CLDR, or from cn2an.

A `tag` is a language with its region, if that is known: `es` or `es-MX`.
"""

import re
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, Literal

Purpose = Literal["cardinal", "ordinal"]

_AS_PLAIN_WORDS = str.maketrans("-", " ", "\u00ad\u200b")
_WRITTEN_ONLY = ("financial", "days", "verbose")  # CLDR's rule sets for cheques and calendars, and wordier twins
# A rule set that agrees with the first one on all of these is only another name for it.
_PROBES = (*range(23), 30, 100, 101, 200, 300, 1000, 2000, 21_000, 200_000, 1_000_000)
_UNSOUND = ("zu",)  # its rules give many different numbers the same words
_YEARS_IN_HUNDREDS = ("hi", "ne")  # CLDR reads their years as plain numbers, and speakers do not


def language_of(tag: str) -> str:
    return tag.partition("-")[0]


@cache
def locale_of(tag: str) -> Any:
    """Babel's data, if the language also has rules for numbers."""
    from babel import Locale, localedata
    from unicode_rbnf import RbnfEngine

    language = language_of(tag)
    is_covered = language in RbnfEngine.get_supported_languages() and localedata.exists(language)
    return Locale.parse(tag, sep="-") if is_covered and language not in _UNSOUND else None


@cache
def _engine(tag: str) -> Any:
    from unicode_rbnf import RbnfEngine
    from unicode_rbnf.engine import SubRulePart, SubType

    regional = tag.replace("-", "_")
    engine = RbnfEngine.for_language(language_of(tag))
    if regional != tag and regional in RbnfEngine.get_supported_languages():
        engine.rulesets |= RbnfEngine.for_language(regional).rulesets
    # The library divides by the wrong power unless a rule starts at one. It also skips a remainder of zero unless
    # its rule set is named, and Lithuanian keeps the word for thousands there: 100000 would be one hundred.
    for rules in engine.rulesets.values():
        for start, rule in rules.numeric_rules.items():
            rule.value = min(start, 1)
            while 0 < rule.value * rule.radix <= start:
                rule.value *= rule.radix
            for part in rule.parts:
                if rules.is_private and isinstance(part, SubRulePart) and part.type == SubType.REMAINDER:
                    part.ruleset_name = part.ruleset_name or rules.name
    return engine


@lru_cache(maxsize=4_000)
def _spelled(number: int | Decimal, tag: str, rules: str) -> str:
    """It is empty where the rules have no words."""
    from unicode_rbnf.engine import RbnfError

    try:
        text = "".join(_engine(tag).iter_format_number(number, rules))
    except (RbnfError, RecursionError):
        return ""
    return "" if re.search(r"\d", text) else " ".join(text.translate(_AS_PLAIN_WORDS).split())


@cache
def _styles(tag: str, purpose: Purpose) -> dict[str, str]:
    """CLDR's rule set for each style, such as `cardinal-feminine`. The form for counting comes first."""
    names = [
        name
        for name, rules in _engine(tag).rulesets.items()
        if name.startswith(f"spellout-{purpose}") and not rules.is_private and not name.endswith(_WRITTEN_ONLY)
    ]
    if purpose == "ordinal":
        return {name.removeprefix("spellout-"): name for name in sorted(names, key=lambda name: name.count("-"))}
    first = "spellout-cardinal-sinokorean" if language_of(tag) == "ko" else "spellout-numbering"
    others = (name for name in names if any(_spelled(n, tag, name) != _spelled(n, tag, first) for n in _PROBES))
    return {"cardinal": first} | {
        name.removeprefix("spellout-") + "-attributive" * name.endswith("cardinal"): name for name in others
    }


def cardinal(number: int, tag: str) -> str:
    if language_of(tag) == "zh":
        import cn2an

        return str(cn2an.an2cn(str(number)))
    return _spelled(number, tag, _styles(tag, "cardinal")["cardinal"])


def forms(number: int, tag: str, purpose: Purpose) -> dict[str, str]:
    """The words in each style: one for each gender and case."""
    language = language_of(tag)
    if language == "zh" and purpose == "cardinal":
        counted = cardinal(number, tag)
        has_liang = number == 2 or counted.startswith(("二千", "二万", "二亿"))
        return {"cardinal": counted, "cardinal-liang": "两" + counted[1:] if has_liang else counted}
    styles = _styles(tag, purpose)
    if language == "en":
        with_and = {f"{purpose}-and": f"spellout-{purpose}-verbose"}
        # Most speakers outside North America say "one hundred and five".
        styles = styles | with_and if tag in ("en", "en-CA", "en-IN") else with_and | styles
    return {style: text for style, rules in styles.items() if (text := _spelled(number, tag, rules).replace(",", ""))}


def is_inflected(number: int, tag: str) -> bool:
    if language_of(tag) == "en":
        return False
    # Languages with a plural for "few" also decline their numerals, and CLDR lists the cases of only some.
    return "few" in locale_of(tag).plural_form.tags or len(set(forms(number, tag, "cardinal").values())) != 1


@cache
def writes_ordinals_with_a_dot(tag: str) -> bool:
    rules = _engine(tag).rulesets.get("digits-ordinal")  # a language without them has CLDR's default, which is a dot
    return rules is None or any(getattr(rule.parts[-1], "text", "") == "." for rule in rules.numeric_rules.values())


def year(number: int, tag: str) -> str:
    if language_of(tag) == "zh":
        return digit_by_digit(str(number), tag)
    if language_of(tag) in _YEARS_IN_HUNDREDS and 1100 <= number < 2000:
        hundred = cardinal(200, tag).removeprefix(cardinal(2, tag))
        return f"{cardinal(number // 100, tag)}{hundred} {cardinal(number % 100, tag) if number % 100 else ''}".strip()
    return _spelled(number, tag, "spellout-numbering-year") or cardinal(number, tag)


def digit_by_digit(digits: str, tag: str) -> str:
    return joined(tag, *(cardinal(int(digit), tag) for digit in digits if digit.isdecimal()))


@cache
def word_for_point(tag: str) -> str:
    names = (name for name in _engine(tag).rulesets if name.startswith(("spellout-numbering", "spellout-cardinal")))
    half = re.compile(rf"(?:{cardinal(0, tag)}|〇) ?([^\W\d]\S*?) ?{cardinal(5, tag)}")
    return next((found[1] for name in names if (found := half.fullmatch(_spelled(Decimal("0.5"), tag, name)))), "")


@cache
def style_names(tag: str) -> frozenset[str]:
    return frozenset((*_styles(tag, "cardinal"), *_styles(tag, "ordinal"))) if locale_of(tag) else frozenset()


@cache
def word_for_minus(tag: str) -> str:
    minus_five = _spelled(-5, tag, _styles(tag, "cardinal")["cardinal"])
    return minus_five.removesuffix(cardinal(5, tag)).strip() if minus_five.endswith(cardinal(5, tag)) else ""


@cache
def word_for_and(language: str) -> str | None:
    from babel import localedata
    from babel.lists import format_list

    found = localedata.exists(language) and re.fullmatch(r" (\w+) ", format_list(["", ""], locale=language))
    return found[1] if found else None


def joined(tag: str, *words: str) -> str:
    return ("" if language_of(tag) in ("zh", "yue", "ja", "th") else " ").join(" ".join(words).split())


def groups_with_a_space(tag: str) -> bool:
    from babel.numbers import get_group_symbol

    return get_group_symbol(locale_of(tag)).isspace()
