"""The spoken forms of a numeral, by the name of their style. The likeliest comes first.

Forms are made one at a time, because a sure numeral needs only the first.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator

from ..line_facts import folded
from . import shapes as shapes
from . import words as words
from .amounts import Amount, amount_in
from .numerals import DAY
from .signs import signs_of, with_currency, with_scale, with_unit

Forms = Iterator[tuple[str, str]]

# The styles that this module names. CLDR names more for each gender and case.
STYLES = frozenset(
    """cardinal cardinal-and cardinal-liang ordinal ordinal-and singular singular-and short bare pairs
    whole-decimals unit cents year decade the-ordinal the-ordinal-of ordinal-of month-first day-first clock past digits
    digits-oh digits-yao to and fraction a-fraction out-of over""".split()  # noqa: SIM905
)

_CENTS = {"USD": ("cent", "cents"), "EUR": ("cent", "cents"), "GBP": ("penny", "pence")}
_PARTS = {2: ("half", "halves"), 4: ("quarter", "quarters")}


def spoken_forms(text: str, kind: str, tag: str) -> Forms:
    """`text` has ASCII digits."""
    read = (_ENGLISH if _is_english(tag) else _OTHERS).get(kind, _amount)
    return ((style, said) for style, said in read(text, tag) if said) if tag and kind != "unread" else iter(())


def _is_english(tag: str) -> bool:
    return words.language_of(tag) == "en"


def _quantity(amount: Amount, tag: str) -> Forms:
    """The number alone."""
    if not amount.decimals:
        if tag == "en":  # the commonest case needs only one of the rule sets
            yield "cardinal", words.cardinal(amount.whole, tag)
        yield from words.forms(amount.whole, tag, "cardinal").items()
        return
    if not (point := words.word_for_point(tag)):
        return
    whole, digits = words.cardinal(amount.whole, tag), words.digit_by_digit(amount.decimals, tag)
    yield "cardinal", words.joined(tag, whole, point, digits)
    if _is_english(tag):
        yield "short", words.joined(tag, whole if amount.whole else "", point, digits.replace("zero", "oh"))
    elif len(amount.decimals) <= 3 and words.language_of(tag) not in ("zh", "ja"):
        significant = amount.decimals.lstrip("0")
        zeros = words.digit_by_digit(amount.decimals.removesuffix(significant), tag)
        yield (
            "whole-decimals",
            words.joined(tag, whole, point, zeros, significant and words.cardinal(int(significant), tag)),
        )


def _named(amount: Amount, said: str, value: float, tag: str) -> str:
    """The number's words with its sign, scale, currency and unit."""
    if size := signs_of(tag).short_scales.get(amount.scale):
        said = with_scale(said, amount.value, size, tag)
    else:
        said = words.joined(tag, said, amount.scale)
    if amount.currency:
        said = with_currency(said, value, amount.currency, tag)
    if amount.unit:
        said = with_unit(said, value, amount.unit, tag)
    if not amount.sign or not said:
        return said
    sign = words.word_for_minus(tag) if amount.sign != "+" else "plus" * _is_english(tag)
    return sign and words.joined(tag, sign, said)


def _amount(text: str, tag: str, is_attribute: bool = False) -> Forms:
    if suffixed := shapes.SUFFIXED.fullmatch(text):
        yield from ((style, said + suffixed["ending"].lower()) for style, said in _amount(suffixed["number"], tag))
    elif not (amount := amount_in(text, tag)):
        yield from _ordinal(text, tag) if text.endswith(".") else _name(text, tag)
    else:
        if amount.currency and not amount.decimals.strip("0"):
            amount = amount._replace(decimals="")
        value = 1 if is_attribute else 1_000_000 if amount.scale else amount.value
        yield from ((style, _named(amount, said, value, tag)) for style, said in _quantity(amount, tag))
        if _is_english(tag) and 1000 < amount.whole < 10_000 and not amount.decimals and amount.whole % 100 == 0:
            yield "pairs", _named(amount, _pairs(str(amount.whole), tag), value, tag)


def _number(text: str, tag: str) -> Forms:
    if text.endswith("."):
        yield from _amount(text[:-1], tag)
    yield from _amount(text, tag)
    if text.isdecimal() and len(text) > 2:
        yield from _code(text, tag)


def _attribute(text: str, tag: str) -> Forms:
    for style, said in _amount(text, tag, True):
        if style.startswith("cardinal"):
            yield style.replace("cardinal", "singular"), said
    yield from _amount(text, tag)


def _measure(text: str, tag: str) -> Forms:
    yield from _amount(text, tag)
    if _is_english(tag) and (singular := next(_attribute(text, tag), None)):
        yield singular


def _feet(text: str, tag: str) -> Forms:
    if height := shapes.HEIGHT.fullmatch(text):
        feet, inches = (words.cardinal(int(height[part]), tag) for part in ("feet", "inches"))
        parts = (next(_amount(part, tag))[1] for part in (height["feet"] + "′", height["inches"] + "″"))
        yield "unit", words.joined(tag, *parts)
        yield "singular", f"{feet} foot {inches}" * _is_english(tag)
        return
    yield "unit", next(_amount(text, tag), ("", ""))[1]
    yield "singular", next(_amount(text, tag, True), ("", ""))[1]
    yield from _amount(text[:-1], tag)  # the mark may close a quotation


def _cents(text: str, tag: str) -> Forms:
    amount = amount_in(text, tag)
    if amount and len(amount.decimals) <= 2:
        count = int(amount.decimals.ljust(2, "0"))
        whole, cents = words.cardinal(amount.whole, tag), words.cardinal(count, tag)
        units = with_currency(whole, amount.whole, amount.currency, tag) if amount.whole else ""
        if _is_english(tag) and (names := _CENTS.get(amount.currency)):
            yield "cents", f"{units} {'and ' * bool(units)}{cents} {names[count != 1]}".strip()
        if units and words.language_of(tag) not in ("zh", "ja", "ko"):
            yield "short", f"{units} {cents}"
            yield "bare", f"{whole} {'oh ' * (count < 10 and _is_english(tag))}{cents}"
    yield from _amount(text, tag)


def _year(text: str, tag: str) -> Forms:
    suffixed = shapes.SUFFIXED.fullmatch(text)
    number, ending = (suffixed["number"], suffixed["ending"].lower()) if suffixed else (text, "")
    yield "year", words.year(int(number), tag) + ending
    yield from _amount(text, tag)
    if "few" in words.locale_of(tag).plural_form.tags:  # most of these languages say "in the 1999th year"
        yield from words.forms(int(number), tag, "ordinal").items()


def _decade(text: str, tag: str) -> Forms:
    yield "decade", re.sub("y$", "ie", words.year(int(re.sub(r"\D", "", text)), tag)) + "s"


def _ordinal(text: str, tag: str) -> Forms:
    if not (digits := re.sub(r"\D", "", text)) or not re.fullmatch(r"[\d,]+\D*", text):
        return
    ending = text[-2:].lower() if _is_english(tag) and not text.isdecimal() else ""
    forms = words.forms(int(digits), tag, "ordinal")
    yield from ((style, said) for style, said in forms.items() if said.endswith(ending))
    if text.removesuffix(".").isdecimal():
        yield from words.forms(int(digits), tag, "cardinal").items()


def _preferring(style: str) -> Callable[[str, str], Forms]:
    return lambda text, tag: iter(sorted(_ordinal(text, tag), key=lambda form: form[0] != style))


def _day(text: str, tag: str) -> Forms:
    forms = [*_amount(text, tag), *words.forms(int(text), tag, "ordinal").items()]
    yield from sorted(forms, key=lambda form: _is_english(tag) and form[0] != "ordinal")


def _day_and_month(text: str, tag: str) -> tuple[int, str]:
    parts = [folded(part) for part in text.split()]
    day = next(int(found["day"]) for part in parts if (found := DAY.fullmatch(part)))
    return day, next(signs_of(tag).months[part] for part in parts if part in signs_of(tag).months)


def _nth(number: int, tag: str) -> str:
    return words.forms(number, tag, "ordinal")["ordinal"]


def _date(text: str, tag: str) -> Forms:
    day, month = _day_and_month(text, tag)
    yield "ordinal", f"{month} {_nth(day, tag)}"
    yield "the-ordinal", f"{month} the {_nth(day, tag)}"
    yield "cardinal", f"{month} {words.cardinal(day, tag)}"


def _day_first(text: str, tag: str) -> Forms:
    day, month = _day_and_month(text, tag)
    article = "the " * text.lower().startswith("the")
    yield "the-ordinal-of", f"the {_nth(day, tag)} of {month}"
    yield "ordinal-of", f"{article}{_nth(day, tag)} of {month}"
    yield "ordinal", f"{article}{_nth(day, tag)} {month}"
    yield "cardinal", f"{article}{words.cardinal(day, tag)} {month}"


def _numeric_date(text: str, tag: str) -> Forms:
    if not (date := shapes.NUMERIC_DATE.fullmatch(text)):
        return
    first, second = int(date["first"] or date["month"]), int(date["second"] or date["day"])
    year = words.year(int(date["year"]), tag) if len(date["year"]) > 2 else _pairs(date["year"], tag)
    months = signs_of(tag).month_names
    if 1 <= first <= 12 and 1 <= second <= 31:
        yield "month-first", f"{months[first - 1]} {_nth(second, tag)} {year}"
    day, month = (second, first) if date["day"] else (first, second)
    if 1 <= month <= 12 and 1 <= day <= 31:
        yield "day-first", f"the {_nth(day, tag)} of {months[month - 1]} {year}"


def _time(text: str, tag: str) -> Forms:
    if not (time := shapes.TIME.fullmatch(text)):
        return
    hour, minute = int(time["hour"]), int(time["minute"] or 0)
    said = words.cardinal(hour, tag)
    period = f" {time['period'][0].lower()} m" if time["period"] else ""
    if not minute:
        yield "clock", said + (period or (" o'clock" if hour <= 12 else " hundred"))
        yield "short", said + period
        return
    for style in ("clock", "short"):
        yield style, f"{said} {_pairs(time['minute'], tag)}{period}"
    past = min(minute, 60 - minute)
    part = {15: "quarter", 30: "half"}.get(past) or words.cardinal(past, tag)
    near = words.cardinal((hour + (minute > 30) - 1) % 12 + 1, tag)
    yield "past", f"{part} {'to' if minute > 30 else 'past'} {near}" * (not period)


def _other_time(text: str, tag: str) -> Forms:
    if time := shapes.TIME.fullmatch(text):
        hour, minute = int(time["hour"]), int(time["minute"] or 0)
        minutes = words.cardinal(minute, tag) if minute else ""
        if words.language_of(tag) == "fr":
            hours = words.forms(hour, tag, "cardinal").get("cardinal-feminine", "")
            yield "clock", words.joined(tag, with_unit(hours, hour, "duration-hour", tag), minutes)
        yield "short", words.joined(tag, words.cardinal(hour, tag), minutes)


def _pairs(digits: str, tag: str) -> str:
    """`1428` gives `fourteen twenty eight`, and `305` gives `three oh five`."""
    if len(digits) <= 2:
        return "oh " * (len(digits) == 2 and digits[0] == "0") + words.cardinal(int(digits), tag)
    if len(digits) == 4 and digits.endswith("000"):
        return words.cardinal(int(digits), tag)
    return f"{_pairs(digits[:-2], tag)} {'hundred' if digits.endswith('00') else _pairs(digits[-2:], tag)}"


def _code(text: str, tag: str) -> Forms:
    if text.startswith("+") and not _is_english(tag):
        return
    digits = "plus " * text.startswith("+") + words.digit_by_digit(text, tag)
    yield "digits", digits
    if _is_english(tag):
        yield "digits-oh", digits.replace("zero", "oh")
        yield "pairs", _pairs(text, tag) if text.isdecimal() and len(text) <= 4 else ""
    elif words.language_of(tag) == "zh":
        yield "digits-yao", digits.replace("一", "幺")
    if text.isdecimal() and amount_in(text, tag):
        yield from _amount(text, tag)


def _numbered(text: str, tag: str) -> Forms:
    digits = re.sub(r"\D", "", text)
    yield from ((style, f"number {said}") for style, said in _number(digits, tag))


def _name(text: str, tag: str) -> Forms:
    """`COVID-19` and `A4`. The letters stay as they are."""
    if not shapes.NAME.fullmatch(text.replace(" ", "-")):
        return
    readers: dict[str, Callable[[str], str]] = {
        "cardinal": lambda digits: (
            words.digit_by_digit(digits, tag) if digits[0] == "0" else words.cardinal(int(digits), tag)
        ),
        "digits": lambda digits: words.digit_by_digit(digits, tag),
    }
    if _is_english(tag):
        readers["pairs"] = lambda digits: _pairs(digits, tag)
    parts = re.findall(r"\d+|[^\d\s-]+", text)
    for style, read in readers.items():
        yield style, " ".join(read(part) if part.isdecimal() else part for part in parts)


def _range(text: str, tag: str) -> Forms:
    if not (ends := shapes.RANGE.fullmatch(text)):
        return
    if re.fullmatch(r"(?:1\d|20)\d\d", ends["first"]) and re.fullmatch(r"(?:1\d|20)?\d\d", ends["second"]):
        first, second = (words.year(int(end), tag) if len(end) > 2 else _pairs(end, tag) for end in ends.groups())
    else:
        low, high = amount_in(ends["first"], tag), amount_in(ends["second"], tag)
        if not low or not high:
            return
        high = high._replace(currency=high.currency or low.currency, unit=high.unit or low.unit)
        first = next(_quantity(low, tag))[1]
        second = _named(high, next(_quantity(high, tag))[1], 2, tag)
    yield from (("to", f"{first} to {second}"), ("and", f"{first} and {second}"), ("bare", f"{first} {second}"))


def _fraction(text: str, tag: str) -> Forms:
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text))
    if not (parts := shapes.FRACTION.fullmatch(text)) or not parts["above"]:
        return
    above, below = int(parts["above"]), int(parts["below"])
    whole = f"{words.cardinal(int(parts['whole']), tag)} and " if parts["whole"] else ""
    nth = _nth(below, tag).removeprefix("one ")
    name, count = _PARTS.get(below, (nth, nth + "s"))[above > 1], words.cardinal(above, tag)
    yield "fraction", f"{whole}{'a' if whole and above == 1 and name[0] != 'e' else count} {name}"
    yield "a-fraction", f"{whole}{count if above > 1 else 'an' if name[0] == 'e' else 'a'} {name}"
    yield "short", name if (above, below, whole) == (1, 2, "") else ""
    for style, word in (("out-of", " out of "), ("over", " over "), ("bare", " ")):
        yield style, f"{count}{word}{words.cardinal(below, tag)}" * (not whole)


_SHARED: dict[str, Callable[[str, str], Forms]] = {
    "number": _number,
    "year": _year,
    "day": _day,
    "code": _code,
    "name": _name,
    "price-with-cents": _cents,
    "measure": _measure,
    "feet": _feet,
    "ordinal": _ordinal,
}
_ENGLISH = _SHARED | {
    "decade": _decade,
    "date": _date,
    "day-first": _day_first,
    "numeric-date": _numeric_date,
    "time": _time,
    "numbered": _numbered,
    "price-before-noun": _attribute,
    "measure-before-noun": _attribute,
    "range": _range,
    "fraction": _fraction,
}
_OTHERS = _SHARED | {
    "time": _other_time,
    "ordinal-after-am": _preferring("ordinal-n"),
    "ordinal-after-das": _preferring("ordinal"),
}
