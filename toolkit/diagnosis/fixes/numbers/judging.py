"""What kind of number each numeral is, and whether its context leaves one reading.

The rules see the words beside a numeral without their case and their silent marks. A line that is partly mended
therefore keeps its doubts.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from ..line_facts import ENGLISH_GRAMMAR, Numeral, folded
from . import words as words
from .amounts import PERCENT, Amount, amount_in, unit_of
from .numerals import DAY, SILENT, is_abbreviated, numeral_spans, plain
from .shapes import DECADE, ENGLISH_ORDINAL, FRACTION, RANGE, TIME, kind_of_shape
from .signs import signs_of

_NUMBER = "0"  # stands for a neighbour that is a numeral
_WORD = r"\p{Han}|[[\p{L}\p{M}]--\p{Han}]++(?:['’]\p{L}++)*+|\S"
_NEXT = regex.compile(rf"(?:{SILENT}*+({_WORD})){{1,2}}", regex.V1)
_PREVIOUS = regex.compile(rf"(?r)(?:({_WORD}){SILENT}*+){{1,2}}", regex.V1)
_IS_WORD = regex.compile(r"[\p{L}\p{M}]+")
_REACH = 80

_YEARS = range(1001, 2100)
_SERVICE_NUMBER = regex.compile(r"11\d|911|999")
_TIME_OF_DAY = regex.compile(r"[12]?\d[.,][0-5][05]")
_PLURAL = regex.compile(r"\w{2,}[^sui]s|people|(?:wo)?men|children|feet|teeth|mice|sheep|fish|percent|staff")
_DETERMINERS = frozenset(("a", "an", "the", "my", "your", "his", "its", "our", "their", "each", "every", "another"))
_BEFORE_A_DAY = frozenset(("the", "on"))
_GERMAN_ORDINALS = dict.fromkeys(("am", "im", "vom", "zum", "zur", "beim", "dem", "den", "des"), "ordinal-after-am")
_GERMAN_ORDINALS |= dict.fromkeys(("das", "die", "ins", "ans"), "ordinal-after-das")
_COUNTED_IN_CHINESE = frozenset("个個元块塊米人天次名位万萬亿億岁歲斤条條件家页頁张張本多")
_NAMED_IN_CHINESE = frozenset("月日号號楼樓")


class _Beside(NamedTuple):
    """Two folded words on each side. They are empty at the ends of the line."""

    earlier: str
    before: str
    after: str
    later: str


class _Verdict(NamedTuple):
    kind: str
    is_sure: bool = False


def numerals_in(line: str, tag: str) -> Iterator[Numeral]:
    """`tag` is the language in which the numbers are read. It is empty if that is unknown."""
    unread = _Verdict("unread" if tag else "no-language")
    tag = tag if tag and words.locale_of(tag) else ""
    text = plain(line)
    spans = [*numeral_spans(text, tag)]
    for at, (start, end) in enumerate(spans):
        verdict = unread
        if tag:
            left, right = spans[at - 1][1] if at else 0, spans[at + 1][0] if at + 1 < len(spans) else len(text)
            before = _NUMBER * bool(at) + text[left:start]
            beside = _beside(before[-_REACH:], (text[end:right] + _NUMBER * (right < len(text)))[:_REACH])
            verdict = _judged(text[start:end], beside, tag)
            # A number or a sign beside it may belong to it: 5 6, 3 + 4.
            if not all(not word or _IS_WORD.fullmatch(word) for word in (beside.before, beside.after)):
                verdict = _Verdict(verdict.kind)
        yield Numeral(start, line[start:end], verdict.kind, verdict.is_sure, tag)


def _beside(before: str, after: str) -> _Beside:
    def two(found: regex.Match[str] | None) -> list[str]:
        return (
            [*("and" if word in "&＆" else folded(word) or word for word in found.captures(1)), ""]
            if found
            else ["", ""]
        )

    left, right = two(_PREVIOUS.match(before)), two(_NEXT.match(after))
    return _Beside(left[1], left[0], right[0], right[1])


def _judged(text: str, beside: _Beside, tag: str) -> _Verdict:
    language = words.language_of(tag)
    if language == "en" and not text.isdecimal() and (verdict := _english_shape(text, beside, tag)):
        return verdict
    if text[:-1].isdecimal() and text[-1] == ".":
        kind = _GERMAN_ORDINALS.get(beside.before) if language == "de" else None
        return _Verdict(kind or ("ordinal" if beside.after else "number"))
    if not (amount := amount_in(text, tag)):
        return _Verdict(kind_of_shape(text, tag))
    is_attribute = language == "en" and beside.before in _DETERMINERS and _is_content(beside.after, tag)
    if amount.sign:
        return _Verdict("signed")
    if amount.currency:
        return _Verdict("price-before-noun") if is_attribute else _price(text, amount, beside, tag)
    if amount.unit == PERCENT:
        return _Verdict("percent", _has_one_reading(amount, tag) and not _may_have_and(amount.whole, tag))
    if amount.unit:
        return _Verdict("feet" if text[-1] in "'’\"”′″" else "measure-before-noun" if is_attribute else "measure")
    if amount.scale:  # 221B is a house, not billions
        return _Verdict("name" if len(amount.scale) == 1 else "number")
    if language == "zh" and not amount.decimals:
        return _chinese(amount, beside, tag)
    return _bare(amount, beside, tag)


def _english_shape(text: str, beside: _Beside, tag: str) -> _Verdict | None:
    signs = signs_of(tag)
    first, last = folded(text.split()[0]), folded(text.split()[-1])
    if first in signs.months and (day := DAY.fullmatch(last)):
        if not day["ending"] and _PLURAL.fullmatch(beside.after):  # they march 20 miles
            return _Verdict("number")
        return _Verdict("date", bool(day["ending"]) and first == folded(signs.months[first]))
    if last in signs.months:
        return _Verdict("day-first")
    if ordinal := ENGLISH_ORDINAL.fullmatch(text):
        if beside.after in signs.months:  # the speaker may have added "of"
            return _Verdict("ordinal")
        return _Verdict("ordinal", not _may_have_and(int(ordinal["number"].replace(",", "")), tag))
    if TIME.fullmatch(text):  # pm is also a unit
        return _Verdict("time")
    if DECADE.fullmatch(text):
        return _Verdict("decade")
    if FRACTION.fullmatch(text) or RANGE.fullmatch(text):
        return _Verdict(kind_of_shape(text, tag))
    return None


def _price(text: str, amount: Amount, beside: _Beside, tag: str) -> _Verdict:
    language, signs = words.language_of(tag), signs_of(tag)
    if amount.decimals.strip("0") and not amount.scale:
        return _Verdict("price-with-cents")
    if not amount.scale and beside.later == _NUMBER:  # $2 or $3 billion
        return _Verdict("price")
    if language == "en":
        stands_alone = beside.before not in ("a", "an") and not _is_content(beside.after, tag)
        names_its_country = text[0].isalpha()  # A$40
        is_usual = stands_alone and amount.scale not in signs.short_scales and amount.currency != "JPY"
        is_usual &= not (names_its_country and amount.currency not in ("USD", "EUR", "GBP"))
    else:
        is_named = amount.currency == "EUR" or (language == "de" and amount.currency in ("USD", "GBP"))
        # After a leading sign, the next word may be a scale, which is said before the currency.
        may_have_scale = amount.scale or (not text[0].isdecimal() and beside.after)
        is_usual = is_named and not may_have_scale and not _is_cut(beside, tag)
    amount = amount if amount.scale else amount._replace(decimals="")
    return _Verdict("price", is_usual and _has_one_reading(amount, tag) and not _may_have_and(amount.whole, tag))


def _bare(amount: Amount, beside: _Beside, tag: str) -> _Verdict:
    signs, whole = signs_of(tag), amount.whole
    is_count = _is_content(beside.after, tag) and not _is_cut(beside, tag)
    if amount.decimals:
        is_plain = is_count and _has_one_reading(amount, tag) and not _TIME_OF_DAY.fullmatch(amount.number)
        return _Verdict("decimal", is_plain)
    is_ungrouped = amount.number.isdecimal()
    if is_ungrouped and whole in _YEARS and not (whole == 2000 and _counts_things(beside, tag)):
        return _Verdict("number" if beside.after in signs.unit_words else "year")
    if 0 < whole <= 31 and _is_in_a_date(beside, tag):
        is_day = beside.after in signs.months or beside.later in signs.months or beside.before in signs.months
        return _Verdict("day" if is_day and whole > 1 else "ordinal" if is_day else "number")
    if is_ungrouped and whole > 100 and not _is_long_count(amount, beside, tag):
        return _Verdict("code" if whole % 100 and not _counts_things(beside, tag) else "number")
    if words.is_inflected(whole, tag):
        return _Verdict("inflected")
    if _is_cut(beside, tag) or beside.before == "no" or not _has_one_reading(amount, tag):
        return _Verdict("number")
    if words.language_of(tag) == "en" and beside.before in _BEFORE_A_DAY and whole <= 31:
        return _Verdict("number", _counts_things(beside, tag) or beside.after in signs.unit_words)
    # Below 100 a label, as in "gate 7", is read like a count. A grouped number is never a label.
    is_label = 0 < whole < 100 and _is_content(beside.before, tag)
    is_quantity = not is_ungrouped and bool(beside.before or beside.after)
    return _Verdict("number", whole > 0 and (is_count or is_label or is_quantity or beside.after == "of"))


def _is_in_a_date(beside: _Beside, tag: str) -> bool:
    """Also `5 de mayo`, `May the 5` and the second day of `May 5 and 6`."""
    signs = signs_of(tag)
    if beside.before in signs.months or beside.after in signs.months:
        return True
    if len(beside.after) <= 3 and beside.later in signs.months:
        return True
    if _counts_things(beside, tag):
        return False
    return beside.before in signs.weekdays or (len(beside.before) <= 3 and beside.earlier in signs.months)


def _is_long_count(amount: Amount, beside: _Beside, tag: str) -> bool:
    """Whether digits such as 737 are shown to be no code, house number or model."""
    if beside.after in signs_of(tag).unit_words or beside.after in signs_of(tag).scales:
        return amount.whole < 1000 or amount.whole % 1000 == 0
    if _SERVICE_NUMBER.fullmatch(amount.number) or (amount.whole > 1000 and amount.whole % 1000):
        return False
    if words.language_of(tag) != "en":
        return _is_content(beside.after, tag)
    if amount.whole % 100 == 0:
        return True
    follows_no_name = (
        beside.before in ENGLISH_GRAMMAR or beside.before.endswith(("ed", "ld", "ght", "ly")) or not beside.before
    )
    return _counts_things(beside, tag) and follows_no_name and beside.before not in _DETERMINERS


def _counts_things(beside: _Beside, tag: str) -> bool:
    if words.language_of(tag) != "en":
        return beside.after in signs_of(tag).unit_words
    plurals = (word for word in (beside.after, beside.later) if _PLURAL.fullmatch(word) and word not in ENGLISH_GRAMMAR)
    return _is_content(beside.after, tag) and any(plurals)


def _is_content(word: str, tag: str) -> bool:
    """Whether it may be a noun or an adjective. Only in English can that be told from other words."""
    is_english = words.language_of(tag) == "en"
    return bool(_IS_WORD.fullmatch(word)) and not (is_english and (len(word) < 2 or word in ENGLISH_GRAMMAR))


def _is_cut(beside: _Beside, tag: str) -> bool:
    """Whether a neighbour may be an abbreviation, so that spelling out the number alone would mend only a part."""
    signs, after = signs_of(tag), beside.after
    if len(beside.before) > 1 and (is_abbreviated(beside.before) or beside.before.upper() in signs.currencies):
        return True
    if after in signs.scales:  # 100 million kg
        after = beside.later
    if words.language_of(tag) == "en":
        if (after, beside.later) in (("a", "m"), ("p", "m")) or after in ("am", "ad", "bc"):
            return True
        if after in ENGLISH_GRAMMAR:
            return False
    is_symbol = bool(unit_of(after, tag)) or after.upper() in signs.currencies or after in signs.short_scales
    return after not in signs.unit_words and (is_symbol or is_abbreviated(after))


def _has_one_reading(amount: Amount, tag: str) -> bool:
    language, decimals = words.language_of(tag), amount.decimals
    # People may part two numbers with a plain space, and Latin America writes 3.125 for a decimal.
    is_ambiguous = " " in amount.number or (language == "es" and len(amount.number) <= 7 and "." in amount.number)
    if is_ambiguous and not decimals and amount.whole % 100:
        return False
    if " " in amount.number and amount.whole % 1000 and not words.groups_with_a_space(tag):  # week 1 200 cases
        return False
    if words.is_inflected(amount.whole, tag) or (language != "en" and amount.whole >= 1_000_000):
        return False
    if not decimals:
        return True
    if _may_have_and(amount.whole, tag):
        return False
    if signs_of(tag).number != signs_of(language).number and language != "en":  # the region has its own word
        return False
    # Many languages read 3,25 as "three comma twenty-five", and English has three ways to begin 0.5.
    is_digit_by_digit = len(decimals) == 1 or language in ("en", "zh") or (language == "de" and len(decimals) == 2)
    return is_digit_by_digit and "0" not in decimals and (amount.whole > 0 or language != "en")


def _may_have_and(number: int, tag: str) -> bool:
    return (
        words.language_of(tag) == "en" and number > 100 and len(set(words.forms(number, tag, "cardinal").values())) > 1
    )


def _chinese(amount: Amount, beside: _Beside, tag: str) -> _Verdict:
    whole, is_ungrouped = amount.whole, amount.number.isdecimal()
    if beside.before == "第" or (whole == 2 and beside.after in _NAMED_IN_CHINESE):
        return _Verdict("number", True)
    if beside.before.isascii() and beside.before.isalpha():  # part of a foreign name, as in GATE 7
        return _Verdict("code")
    if is_ungrouped and whole >= 50 and beside.after == "年":
        return _Verdict("year" if whole in _YEARS else "number")
    if is_ungrouped and whole >= 100 and beside.after not in _COUNTED_IN_CHINESE:
        return _Verdict("code")
    if words.is_inflected(whole, tag):
        return _Verdict("inflected")
    return _Verdict("number", not (beside.after or beside.before).isascii())
