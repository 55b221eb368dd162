"""Abbreviations and addresses, whose dots do not end a sentence. They are known by their shape."""

from functools import lru_cache
from typing import Literal

import regex

from ...results import Span

_LETTER = r"(?:[\p{L}--\p{Han}]\p{M}*)"
_CONSONANT = "[b-df-hj-np-tv-xzçşß]"
_INTERJECTION = r"(?i:hm|mm|mh|sh|ps+t|pf|brr|grr|tsk)"
_SHAPES = (
    rf"(?:{_LETTER}{{1,2}}\.){{2,}}",  # e.g., M.Ö.
    r"\p{Ll}\. ?\p{L}{1,3}\.(?: ?\p{L}\.)*",  # z. B., v. Chr.
    rf"(?!{_INTERJECTION})(?:(?i:{_CONSONANT}){_CONSONANT}{{1,3}}|MRS?|M)\.",  # Dr., bzw.
    r"(?i:etc|usw|prof|ca)\.",
    r"(?:\p{Ll}{2,3}\. )?\p{Lu}\.-\p{Lu}\.",  # av. J.-C.
    r"[IVX]{1,5}\.",  # Heinrich VIII.
    r"(?<![\d.,] ?)\p{L}{1,3}\.(?= ?\d)",  # No. 7
)
_START, _END = r"(?<![[\w'’.\-]--\p{Han}])", rf"(?!\.|{_LETTER})"
_ABBREVIATION = regex.compile(rf"{_START}(?:{'|'.join(_SHAPES)}){_END}", regex.V1)
# Where sentences begin with a capital, a dot before a small letter does not end one.
_IN_A_SENTENCE = regex.compile(rf"{_ABBREVIATION.pattern}|{_START}\p{{L}}{{1,4}}\.(?=,| \p{{Ll}})", regex.V1)
_STARTS_WITH_A_CAPITAL = regex.compile(r"\W*\p{Lu}")
ADDRESS = regex.compile(
    r"(?i:https?://|www\.)\S*[\w/]|(?<![\w.+-])[\w.+-]++@\w[\w-]*(?:\.\w[\w-]*)+"
    r"|(?<![\w.-])\w[\w-]++(?:\.[a-z]{2,6})+(?!\w)",
    regex.ASCII,
)
_INITIALS = regex.compile(r"(?:[A-Z]\.)+|[ap]\.m\.")
_ROMAN = regex.compile(r"[IVX]+\.")
# English has no other usual spelling of these titles, and writes them with or without a dot.
_TITLES = ("mr.", "mrs.", "ms.")

AS_WRITTEN = "written"  # the reading that only removes the dots


def find_dotted(line: str, except_words: bool = False) -> list[Span]:
    """`"Ask Dr. Li at li.org"` gives the spans of `Dr.` and `li.org`.

    With `except_words`, it may give none if each of them is also found in its word alone.
    """
    if "." not in line:
        return []
    words = line.split()
    # The search is slow, so it is made only if a word, with the start of the next, has such a shape.
    pairs = ((word, after) for word, after in zip(words, [*words[1:], ""], strict=True) if "." in word)
    shapes = [_shape(word, after if "." in after else after[:1]) for word, after in pairs]
    if "in context" not in shapes and (except_words or "alone" not in shapes):
        return []
    pattern = _IN_A_SENTENCE if _STARTS_WITH_A_CAPITAL.match(line) else _ABBREVIATION
    addresses = [match.span() for match in ADDRESS.finditer(line)]
    found = (match.span() for match in pattern.finditer(line))
    return sorted(addresses + [span for span in found if not any(a <= span[0] < b for a, b in addresses)])


@lru_cache(maxsize=20_000)
def _shape(word: str, after: str) -> Literal["none", "alone", "in context"]:
    alone = [match.span() for match in _ABBREVIATION.finditer(word)]
    if alone != [match.span() for match in _IN_A_SENTENCE.finditer(f"{word} {after}") if match.start() < len(word)]:
        return "in context"
    return "alone" if alone or ADDRESS.search(word) else "none"


def kind_of(abbreviation: str) -> str:
    """`z. B.` and `Z.B.` are one kind of doubt."""
    return "".join(abbreviation.split()).lower()


def without_dots(abbreviation: str) -> str:
    return " ".join(abbreviation.replace(".", " ").split())


def is_title(abbreviation: str) -> bool:
    return abbreviation.lower() in _TITLES


def has_silent_dots(abbreviation: str, language: str) -> bool:
    """English says `U.S.` as it is written. Turkish `M.Ö.`, French `M.` and German `VIII.` stand for words."""
    if abbreviation == "M.":
        return language != "fr"
    if _ROMAN.fullmatch(abbreviation):
        return language in ("en", "fr", "es", "it", "pt", "zh", "")
    return language in ("en", "zh", "") and bool(_INITIALS.fullmatch(abbreviation))
