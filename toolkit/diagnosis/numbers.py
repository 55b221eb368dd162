"""How a number is read where it stands. One usual reading is a fix, and several are choices."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

import regex

from ..files.vocab import Vocab
from . import number_words as words
from .number_kinds import KINDS
from .stretches import AMOUNT, Stretch

_SIGN = r"[\p{S}%‰‱％&＆@#＃*/／\\′″\p{No}]"
# A letter, a sign, a minus or a decimal point, or another number: A4, #5, -5, .5, 3-5, 1 000, 5'10.
_CHANGED_BY_BEFORE = regex.compile(rf"(?:[A-Za-z]|{_SIGN} ?|(?<![A-Za-z])[\p{{Pd}}.,'’]|\d ?\p{{Pd}} ?|\d\W)$")
_CHANGED_BY_AFTER = regex.compile(rf"[A-Za-z]| ?{_SIGN}| ?\p{{Pd}} ?\d|\W\d|['’][A-Za-z]|-\p{{Cyrillic}}")
_ORDINAL_DOT = regex.compile(r"\. ?\w")  # am 3. Mai
_AFTER_AN_ARTICLE = regex.compile(r"(?<!\w)\w $")  # a $5 ticket
_TIME_OF_DAY = regex.compile(r"[12]?\d\.[0-5][05]")
_ENGLISH_SCALES = ("hundred", "thousand", "million", "billion", "trillion")
_COUNTED_IN_CHINESE = tuple("个個元块塊米人天次名位万萬亿億岁歲斤条條件家页頁张張本多")
_CHINESE_SCALES = tuple("百千万萬亿億")
# Between words or initials. Anything else may be part of an address, or an entity such as &amp;.
_AND = regex.compile(r"(?:^|\s)&(?:\s|$)|\p{Latin}&\p{Latin}{1,2}+(?![\w;=])")


class _Listed(NamedTuple):
    texts: Sequence[str] = ()
    is_open: bool = False  # the speaker may have said something else, even if only one reading is listed

    @property
    def usual(self) -> str | None:
        return self.texts[0] if len(set(self.texts)) == 1 and not self.is_open else None


__all__ = ["KINDS", "Readings", "readings", "spell", "spell_ampersand"]


class Readings(NamedTuple):
    kind: str
    forms: Mapping[str, str]
    usual: str | None


def readings(stretch: Stretch) -> Readings:
    listed = _listed(stretch)
    return Readings("number", dict(zip(("cardinal", *"abcdefg"), listed.texts, strict=False)), listed.usual)


def spell(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    if usual := readings(stretch).usual:
        yield usual


def spell_ampersand(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    before, after, language = stretch.before[-1:], stretch.after, stretch.facts.language
    if stretch.source != "&" or not language or not _AND.search(f"{before}&{after}"):
        return
    if word := words.word_for_and(language):
        yield " " * before.isalpha() + word + " " * after[:1].isalpha()


def _listed(stretch: Stretch) -> _Listed:
    language, amount = stretch.facts.language, AMOUNT.fullmatch(stretch.source)
    if not amount or not language or not words.locale_of(language):
        return _Listed()
    if _CHANGED_BY_BEFORE.search(stretch.before) or _CHANGED_BY_AFTER.match(stretch.after):
        return _Listed()
    if (value := words.parsed(amount["number"], language)) is None or len(amount.captures("sign")) > 1:
        return _Listed()
    whole, decimals = value
    if suffix := amount["suffix"]:
        ordinals = words.forms(whole, "en", "ORDINAL") if language == "en" and not decimals else ()
        return _Listed([text for text in ordinals if text.endswith(suffix.lower())])
    if amount["sign"] in ("%", "％"):
        texts, is_open = _quantity(whole, decimals, language)
        said = (words.as_percent(text, Decimal(f"{whole}.{decimals}"), language) for text in texts)
        return _Listed([*filter(None, said)], is_open)
    if amount["sign"]:
        return _money(stretch, whole, decimals, amount["sign"], (amount["scale"] or "").lower())
    return _bare(stretch, whole, decimals)


def _quantity(whole: int, decimals: str, language: str) -> _Listed:
    # Languages with a plural for "few" also decline their numerals, and CLDR lists the cases of only some.
    declines = "few" in words.locale_of(language).plural_form.tags
    if not decimals:
        return _Listed(words.forms(whole, language, "CARDINAL"), declines)
    # Many languages read 3,25 as "three comma twenty-five", and 1,200 may have another country's separator.
    is_plain = len(decimals) == 1 or language in ("en", "zh") or (language == "de" and len(decimals) == 2)
    return _Listed(words.with_decimals(whole, decimals, language), declines or not is_plain)


def _money(stretch: Stretch, whole: int, decimals: str, sign: str, scale: str) -> _Listed:
    language = stretch.facts.language
    if stretch.after.startswith(_CHINESE_SCALES) or (scale and (language != "en" or scale not in _ENGLISH_SCALES)):
        return _Listed()
    if decimals.strip("0") and not scale:
        if len(decimals) != 2 or language not in ("en", "de"):
            return _Listed()
        units, cents = (words.forms(number, language, "CARDINAL")[0] for number in (whole, int(decimals)))
        return _Listed([f"{words.as_money(units, whole, sign, language)[0]} {cents}", f"{units} {cents}"], True)
    texts, is_open = _quantity(whole, decimals if scale else "", language)
    counts = [2 if scale else whole]
    if language == "en" and _AFTER_AN_ARTICLE.search(stretch.before):
        counts.append(1)
    said = [words.as_money(f"{text} {scale}".strip(), count, sign, language) for text in texts for count in counts]
    is_two = language == "zh" and str(whole).startswith("2")
    return _Listed([text for text, _ in said], is_open or is_two or not all(is_usual for _, is_usual in said))


def _bare(stretch: Stretch, whole: int, decimals: str) -> _Listed:
    number, language = stretch.source, stretch.facts.language
    texts, is_open = _quantity(whole, decimals, language)
    if decimals:
        return _Listed(texts, is_open or bool(_TIME_OF_DAY.fullmatch(number)))
    if language == "zh":
        return _chinese(stretch, whole, texts[0])
    if language != "en" and whole < 1000 and _ORDINAL_DOT.match(stretch.after):
        return _Listed([*words.forms(whole, language, "ORDINAL"), *texts], True)
    if whole < 1000 or not number.isdigit():
        return _Listed(texts, is_open)
    if years := words.as_year(whole, language):
        return _Listed([*years, *texts], is_open)
    # What is long, not round and not grouped may be a code.
    return _Listed(texts if whole % 100 == 0 else [*texts, words.digit_by_digit(number, language)], is_open)


def _chinese(stretch: Stretch, number: int, counted: str) -> _Listed:
    before, after = stretch.before.rstrip(), stretch.after.lstrip()
    if before.endswith("第"):
        return _Listed([counted])
    if before[-1:].isascii() and before[-1:].isalpha():  # part of a foreign name, as in GATE 7
        return _Listed()
    if number == 2 and after.startswith(tuple("月日号號楼樓")):
        return _Listed([counted])
    texts = [counted]
    if number == 2 or counted.startswith(("二千", "二万", "二亿")):  # 两 where it counts things
        texts.append("两" + counted[1:])
    # 110 may be a telephone number, and 98年 is read digit by digit.
    may_be_code = number >= 100 and not after.startswith(_COUNTED_IN_CHINESE)
    if stretch.source.isdigit() and (may_be_code or (number >= 50 and after.startswith("年"))):
        texts.append(words.digit_by_digit(stretch.source, "zh"))
    return _Listed(texts)
