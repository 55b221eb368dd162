"""Rules that propose another spelling with the same meaning. Whether it encodes is tried elsewhere."""

import string
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

import regex

from toolkit.characters import HAN, INVISIBLE, is_punctuation
from toolkit.diagnosis.stretches import Stretch
from toolkit.files.vocab import Vocab
from toolkit.schemes import english

# These are read aloud, so leaving them out would change what is said.
SPOKEN_MARKS = "%‰&@#$+=<>*/"

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_WIDTH_FORM = regex.compile(r"[\p{East_Asian_Width=F}\p{East_Asian_Width=H}]")
_LETTER = regex.compile(r"[[\p{L}\p{N}]--\p{Han}]", regex.V1)
_HAN_RUNS = regex.compile(r"\p{Han}+|[^\s\p{Han}]+")
_HAN_SINGLES = regex.compile(r"\p{Han}|[^\s\p{Han}]+")
_IN_A_NUMBER = regex.compile(r"\d[.,:]\d|(?<![\p{L}\d])-\d")
_CHANGES_A_READING = regex.compile(f"[A-Za-z{SPOKEN_MARKS}£€¥]")
_SMALL_NUMBER = regex.compile("0|[1-9][0-9]{0,2}")


class FixRule(NamedTuple):
    cause: str
    action: str  # completes "… recovers 11,900 lines"
    reason: str  # follows the quoted text in a message
    propose: Callable[[Stretch, Vocab], Iterable[str]]


def _case(stretch: Stretch, vocab: Vocab) -> Iterable[str]:
    return stretch.source.upper(), stretch.source.lower(), stretch.source.capitalize()


def _width(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    if _WIDTH_FORM.search(stretch.source):
        yield unicodedata.normalize("NFKC", stretch.source)
    elif (wide := stretch.source.translate(_FULL_WIDTH)) in vocab:
        yield wide


def _unicode_form(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    if stretch.source.isascii():
        return
    yield unicodedata.normalize("NFC", stretch.source)
    yield unicodedata.normalize("NFD", stretch.source)
    # Odd spaces are the space rule's, and ² or ½ would turn into other numbers.
    if not any(char.isspace() or unicodedata.category(char) == "No" for char in stretch.source):
        yield unicodedata.normalize("NFKC", stretch.source)


def _invisible(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    yield INVISIBLE.sub("", stretch.source)


def _lookalike(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    respelled = "".join([_twin(char, vocab) for char in stretch.source])
    if respelled != stretch.source:
        word = _leading_letters(stretch.before[::-1]) + stretch.source + _leading_letters(stretch.after)
        # A word that is really Russian has letters with no Latin twin, and must not be half respelled.
        if not stretch.source.isalpha() or all(c.isascii() or c in vocab or _twin(c, vocab) != c for c in word):
            yield respelled


def _leading_letters(text: str) -> str:
    return "".join(takewhile(lambda char: char.isalpha() and not HAN.match(char), text))


def _twin(char: str, vocab: Vocab) -> str:
    known = vocab.id_of
    if char.isascii():
        return char if char in known else next(filter(known.__contains__, _confusables(char)), char)
    return next((twin for twin in _confusables(char) if twin.isascii() or twin in known), char)


@lru_cache(maxsize=10_000)
def _confusables(char: str) -> list[str]:
    """Never digits, Han characters or two ASCII letters: 0 and O, 土 and 士, l and I mean different things."""
    from confusable_homoglyphs.confusables import confusables_data

    if HAN.match(char) or char.isdigit() or char.isspace():
        return []
    twins = (entry["c"].strip("\u200e") for entry in confusables_data.get(char, ()))
    return [
        twin
        for twin in twins
        if len(twin) == 1 and not HAN.match(twin) and not (twin + char).isascii()
        if (twin.isalpha() if char.isalpha() else twin in string.punctuation)
    ]


def _han_variant(stretch: Stretch, vocab: Vocab) -> Iterable[str]:
    if not HAN.search(stretch.source):
        return ()
    # With its neighbours, since 发 is 發 in one word and 髮 in another.
    before, after = stretch.before[-3:], stretch.after[:3]
    return (phrase[len(before) : len(phrase) - len(after)] for phrase in _variants(before + stretch.source + after))


@lru_cache(maxsize=256)  # every scheme asks about the same phrases
def _variants(phrase: str) -> list[str]:
    converted = (_opencc(config).convert(phrase) for config in ("t2s", "s2t", "tw2s", "hk2s", "s2tw"))
    return [variant for variant in dict.fromkeys(converted) if len(variant) == len(phrase)]


@cache
def _opencc(config: str) -> Any:
    from opencc import OpenCC

    return OpenCC(config)


def _punctuation(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    source = stretch.source
    marks = "".join(set(filter(is_punctuation, source)).difference(SPOKEN_MARKS))
    if not marks or _IN_A_NUMBER.search(stretch.before[-1:] + source + stretch.after[:1]):
        return
    yield "".join(_plain_mark(char) if char in marks else char for char in source)
    glued = _LETTER.match(stretch.before[-1:]) and _LETTER.match(stretch.after)
    if not source.strip(marks):
        yield " " if glued and source not in "'’" else ""
    yield source.strip(marks)
    yield " ".join(source.translate({ord(mark): " " for mark in marks if mark not in "'’"}).split())
    yield source.translate(dict.fromkeys(map(ord, marks)))


def _plain_mark(char: str) -> str:
    """`.` for IDEOGRAPHIC FULL STOP: the ASCII mark whose name ends this one's."""
    if unicodedata.category(char) == "Pd":
        return "-"
    name = unicodedata.name(char, "")
    return next((mark for mark in '.,"' if name.endswith(unicodedata.name(mark))), char)


def _digit(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    # Longer numbers may be years or codes, which only the speaker knows how to read.
    neighbours = stretch.before[-1:] + stretch.after[:1]
    if not _SMALL_NUMBER.fullmatch(stretch.source) or _CHANGES_A_READING.search(neighbours):
        return
    context = stretch.before + stretch.after
    if HAN.search(context) or not _LETTER.search(context):
        import cn2an

        yield cn2an.an2cn(stretch.source)
    if not HAN.search(context) and all(char.isascii() for char in context if char.isalpha()):
        yield english.spell_numbers(stretch.source).replace("-", " ")


def _space(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    source = stretch.source
    if source.isspace():
        yield from (" ", "")
        return
    if len(source) == 1:
        return
    yield from (separator.join(source.split()) for separator in (" ", ""))
    yield from (" ".join(pattern.findall(source)) for pattern in (_HAN_RUNS, _HAN_SINGLES))
    if source.isascii() and all(char in vocab for char in source) and not vocab.has_latin_pieces:
        yield " ".join(source)


def _word_marker(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    yield stretch.source.replace("▁", " ")


# Most specific first.
FIX_RULES = (
    FixRule("case", "changing the case", "is in the wrong case for this model", _case),
    FixRule("width", "swapping full-width and half-width forms", "is known only in its other width", _width),
    FixRule("unicode-form", "normalizing Unicode", "is known only in another Unicode form", _unicode_form),
    FixRule("invisible", "deleting invisible characters", "is invisible, and unknown to the model", _invisible),
    FixRule("lookalike", "replacing look-alikes", "only looks like what the model knows", _lookalike),
    FixRule("han-variant", "converting Han variants", "is a variant of what the model knows", _han_variant),
    FixRule("punctuation", "removing punctuation", "fails for punctuation that the model lacks", _punctuation),
    FixRule("digit", "spelling out numbers", "is in digits; numbers must be written as spoken", _digit),
    FixRule("space", "mending spaces", "fails for spacing that this scheme cannot take", _space),
    FixRule("word-marker", "removing ▁", "is already tokenized, and this scheme takes plain text", _word_marker),
)
