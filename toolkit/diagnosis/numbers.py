"""Numbers in words, where the language is known and the number has one reading."""

import re
from collections.abc import Iterator

import regex

from ..files.vocab import Vocab
from ..schemes import english
from .stretches import Stretch

# Longer numbers may be years or codes, which only the speaker knows how to read.
_SMALL_NUMBER = re.compile("0|[1-9][0-9]{0,2}")
_SIGN = r"[\p{S}%‰‱％&＆@#＃*/／\\′″\p{No}]"
# A letter, a sign, a minus or a decimal point, or another number: 3rd, $5, -5, .5, 3-5, 1 000, 5'10.
_CHANGED_BY_BEFORE = regex.compile(rf"(?:[A-Za-z]|{_SIGN} ?|(?<![A-Za-z])[\p{{Pd}}.,'’]|\d ?\p{{Pd}} ?|\d\W)$")
_CHANGED_BY_AFTER = regex.compile(rf"[A-Za-z]| ?{_SIGN}| ?\p{{Pd}} ?\d|\W\d|['’][A-Za-z]")
_COUNTED_IN_CHINESE = tuple("个個元块塊米人天次名位万萬亿億岁歲斤条條件家页頁张張本多")


def spell(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    number, before, after = stretch.source, stretch.before, stretch.after
    if not _SMALL_NUMBER.fullmatch(number) or _CHANGED_BY_BEFORE.search(before) or _CHANGED_BY_AFTER.match(after):
        return
    if stretch.facts.language == "en":
        yield english.spell_numbers(number).replace("-", " ")
    elif stretch.facts.language == "zh" and _has_one_chinese_reading(int(number), before.rstrip(), after.lstrip()):
        import cn2an

        yield cn2an.an2cn(number)


def _has_one_chinese_reading(number: int, before: str, after: str) -> bool:
    if before.endswith("第"):
        return True
    if before[-1:].isascii() and before[-1:].isalpha():  # part of a foreign name, as in GATE 7
        return False
    if number == 2:  # 两 where it counts things
        return after.startswith(tuple("月日号號楼樓"))
    if number >= 100:  # 110 may be a telephone number
        return after.startswith(_COUNTED_IN_CHINESE)
    return number < 50 or not after.startswith("年")  # 98年 is read digit by digit
