"""What a word is, and what is left of it when its case and its punctuation are ignored."""

import unicodedata
from collections.abc import Callable
from typing import TypeVar

import regex

from ...characters import is_silent
from ...results import Span

_BY_CHARACTER = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰ"
BY_CHARACTER = regex.compile(f"[{_BY_CHARACTER}]")
_WORD = regex.compile(rf"[{_BY_CHARACTER}][\p{{M}}ﾞﾟ]*|[^{_BY_CHARACTER}]+")
_WIDE = regex.compile("[０-９Ａ-Ｚａ-ｚｦ-ﾟ]+")
_TURKIC = str.maketrans("İI", "iı")
# Vowel signs and tone marks are in the category M, so they are never among these.
_MARK = r"[\p{P}\p{Cf}^`|~]"
# A mark between two digits, a minus sign and a leading decimal point belong to their number.
_MARKS = regex.compile(rf"(?P<kept>(?<=\d)\p{{P}}(?=\d)|(?<![\w.-])[-.](?=\d))|{_MARK}")
_SPACED = rf"[\w--[{_BY_CHARACTER}\p{{P}}\p{{Cf}}]]"
_INNER_MARKS = regex.compile(rf"(?<={_SPACED})(?!(?<=\d)[.,:/'’٫٬．]\d){_MARK}+(?={_SPACED})", regex.V1)
_MARKER = regex.compile(r"<\|[^\s|]{1,40}\|>")
_TATWEEL = "\u0640"  # Unicode calls it a letter, but it only stretches an Arabic word.
UNSPLIT = regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")
_REMEMBERED_WORDS = 200_000

Form = TypeVar("Form")


def split(line: str) -> list[str]:
    """`打开 the light` gives `["打", "开", "the", "light"]`."""
    if line.isascii() or not BY_CHARACTER.search(line):
        return line.split()
    return [word for part in line.split() for word in _WORD.findall(part)]


def inner_marks(line: str) -> tuple[Span, ...]:
    """The spans of the marks that may stand for a space, as in `well-known`. The point of `3.5` does not."""
    if line.isalpha():
        return ()
    return tuple(
        mark.span() for mark in _INNER_MARKS.finditer(line) if mark[0] == "/" or all(map(_is_ignored, mark[0]))
    )


def parts_of(word: str) -> list[str]:
    """`well-known` gives `["well", "known"]`."""
    cuts = [0, *(place for span in inner_marks(word) for place in span), len(word)]
    return [word[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def trimmed(word: str) -> str:
    """`“don't,”` gives `don't`, and `5%,` gives `5%`."""
    inner = word.strip("".join(filter(_is_ignored, word)))
    return inner if without_marks(inner) == (bare := without_marks(word)) else bare  # `-5` keeps its sign.


def without_markers(line: str) -> str:
    """SenseVoice and Whisper may write `<|en|>` or `<|0.00|>` among the words."""
    return _MARKER.sub(" ", line)


def without_marks(word: str) -> str:
    word = word.replace(_TATWEEL, "")
    if word.isalpha():
        return word
    return _MARKS.sub(lambda mark: "" if not mark["kept"] and _is_ignored(mark[0]) else mark[0], word)


def _is_ignored(mark: str) -> bool:
    return is_silent(mark) or unicodedata.category(mark) == "Cf"


class _Memory(dict[str, Form]):
    """It is asked for every word several times, and it is twice as fast as `lru_cache`."""

    def __init__(self, form_of: Callable[[str], Form]) -> None:
        self._form_of = form_of

    def __missing__(self, word: str) -> Form:
        if len(self) > _REMEMBERED_WORDS:
            self.clear()
        return self.setdefault(word, self._form_of(word))


class Folding:
    """The forms of a word in one language. Words are equal at a step if the forms for that step are."""

    def __init__(self, language: str) -> None:
        self._is_turkic = language.partition("-")[0] in ("tr", "az")
        self.caseless = _Memory(lambda word: self.lower(word).casefold()).__getitem__
        self.bare = _Memory(lambda word: without_marks(self.caseless(word))).__getitem__
        self.inner_marks = _Memory(inner_marks).__getitem__
        self.shown = _Memory(self._shown).__getitem__

    def lower(self, word: str) -> str:
        if not word.isascii():
            word = unicodedata.normalize("NFC", _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), word))
        return (word.translate(_TURKIC) if self._is_turkic else word).lower().replace("i\u0307", "i")

    def upper(self, word: str) -> str:
        return (word.replace("i", "İ") if self._is_turkic else word).upper()

    def _shown(self, word: str) -> str:
        """Unlike `bare`, it keeps what makes a word easy to read: `“Don’t,` gives `don't`, and `ß` stays."""
        return self.lower(word if word.isalpha() else trimmed(word).replace("’", "'"))

    def bare_words(self, line: str) -> list[str]:
        return [*filter(None, map(self.bare, split(line)))]
