"""The little that a fix may know about its whole line."""

import re
from functools import cache
from typing import NamedTuple

import regex

from ..characters import HAN
from ..files.lexicon import Lexicon
from ..files.samples import read_sample

# Letters that name a language in which the usual changes of case, or of Han forms, are wrong.
TELLING_LETTER = regex.compile(r"(?P<ja>[\p{Hiragana}\p{Katakana}])|(?P<ko>\p{Hangul})|(?P<tr>[ıİğĞ])")

_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_ENGLISH_ENDING = re.compile(r"(?:n['’]t|['’](?:s|m|d|ll|re|ve))$")
_OPENING_QUOTE = re.compile(r"(?<!\w)[‘‚]")
_ONLY_ENGLISH = frozenset(
    re.findall(
        r"\w+",
        """the and you your with this that these those they their there from were which what when where who would
        could should been have has she his it please about""",
    )
)
# Short words of other languages, which English word lists hold as names, abbreviations or rarer words.
_FOREIGN = frozenset(
    re.findall(
        r"\w+",
        """der die das den dem des ein und ist ich es im um zu mit von le la les un une du de et en est il je tu ne se
        ce au el los las del al por con para una lo di da che ha em os na het een van ik er op og av och att ja yo""",
    )
)
_PRODUCTS = frozenset(("iphone", "ipad", "android", "pixel", "xbox", "playstation", "siri", "alexa", "covid"))


class LineFacts(NamedTuple):
    language: str = ""  # its ISO 639-1 code, where the line gives evidence of it
    has_quotation: bool = False  # a single quotation mark opens, so ’ after a word closes it

    @classmethod
    def of(cls, line: str) -> "LineFacts":
        if line.isascii():
            return cls(_language_of_numbers(line))
        if telling := TELLING_LETTER.search(line):
            language = telling.lastgroup or ""
        else:
            language = "zh" if HAN.search(line) else _language_of_numbers(line)
        return cls(language, "’" in line and bool(_OPENING_QUOTE.search(line)))


def _language_of_numbers(line: str) -> str:
    """Only a number needs to know that its line is English, so other lines are spared the test."""
    return "en" if _DIGIT.search(line) and _is_english(line) else ""


def _is_english(line: str) -> bool:
    """Every word is common in English; or half are, and words that only English has outnumber foreign ones."""
    words = [_ENGLISH_ENDING.sub("", word) for word in _WORD.findall(line.lower())]
    words = [word for word in words if len(word) > 1 or not word.isascii()]
    common = sum(map(_common_words().__contains__, words))
    english, foreign = sum(map(_ONLY_ENGLISH.__contains__, words)), sum(map(_FOREIGN.__contains__, words))
    return (english > foreign and 2 * common >= len(words)) or (0 < common == len(words) and not foreign)


@cache
def _common_words() -> frozenset[str]:
    """The sample lexicon has the most frequent words of English. All of CMUdict would hold many foreign ones."""
    lexicon = read_sample("english-lexicon.txt", "lexicon")
    assert isinstance(lexicon, Lexicon)
    return _PRODUCTS.union(word.lower() for word in lexicon.tokens_of)
