"""Rules that propose another spelling with the same meaning. Whether it encodes is tried elsewhere."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import regex

from ...characters import HAN
from ...files.vocab.vocab import Vocab
from ...messages import Message, message
from ..vocab.alphabet import alphabet_of
from . import accents, han_variants, lookalikes, marks
from . import number_readings as numbers
from .stretches import Reason, Stretch

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_WIDTH_FORMS = regex.compile(r"[\p{East_Asian_Width=F}\p{East_Asian_Width=H}]+")
_LIGATURE = regex.compile(r"[\ufb00-\ufb06]")
_HAN_RUNS = regex.compile(r"\p{Han}+|[^\s\p{Han}]+")
_HAN_SINGLES = regex.compile(r"\p{Han}|[^\s\p{Han}]+")
# NFKC would change how these are read: ², ½, Ⅳ, ™, º and ㎏. Unusual spaces have a rule of their own.
_OWN_MEANING = regex.compile(r"[\s\p{No}\p{Nl}\p{S}\p{Decomposition_Type=Super}\p{Decomposition_Type=Sub}]")
_SPACED = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}]]"
_BETWEEN_WORDS = regex.compile(rf"{_SPACED}[\p{{P}}\p{{S}}]*+\s[\s\p{{P}}\p{{S}}]*+{_SPACED}", regex.V1)
# The IPA's old ligatures, for which Unicode has no decomposition.
_AFFRICATES = str.maketrans({"ʤ": "dʒ", "ʧ": "tʃ", "ʦ": "ts", "ʣ": "dz", "ʨ": "tɕ", "ʥ": "dʑ"})
_TURKISH_UPPER, _TURKISH_LOWER = str.maketrans("i", "İ"), str.maketrans("Iİ", "ıi")


class FixRule(NamedTuple):
    cause: str
    action: Message  # its name in a table of fixes
    reason: Reason
    propose: Callable[[Stretch, Vocab], Iterable[str]]


def is_unseen(text: str) -> Message:
    return message("cause-invisible", "{text} is invisible, and the model does not know it.", text=text)


def _case(stretch: Stretch, vocab: Vocab) -> Iterable[str]:
    if _LIGATURE.search(stretch.source):  # Its capitals are two letters, but its trouble is its Unicode form.
        return ()
    cases = cases_of(stretch.source, stretch.facts.language)
    if "ß" in stretch.source and (not alphabet_of(vocab).spells("S") or alphabet_of(vocab).lacks_small_letter("ß")):
        return *(case for case in cases if "ß" in case.lower()), stretch.source.casefold(), *cases
    return cases


def cases_of(source: str, language: str) -> tuple[str, ...]:
    if language.partition("-")[0] in ("tr", "az"):
        return source.translate(_TURKISH_UPPER).upper(), source.translate(_TURKISH_LOWER).lower()
    if "ß" in source:  # SS is the last resort, since Maße and Masse are two words
        parts = [part.upper() for part in source.split("ß")]
        return "ß".join(parts), "ẞ".join(parts), source.upper(), source.lower(), source.capitalize()
    return source.upper(), source.lower(), source.capitalize()


def _width(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    if _WIDTH_FORMS.search(stretch.source):
        yield _WIDTH_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), stretch.source)
    elif (wide := stretch.source.translate(_FULL_WIDTH)) in vocab:
        yield wide


def _unicode_form(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    if stretch.source.isascii():
        return
    yield unicodedata.normalize("NFC", stretch.source)
    yield unicodedata.normalize("NFD", stretch.source)
    yield stretch.source.translate(_AFFRICATES)
    if not _OWN_MEANING.search(stretch.source):
        yield unicodedata.normalize("NFKC", stretch.source)


def _punctuation(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    yield from marks.drop_punctuation(stretch, vocab)
    yield from numbers.spell_ampersand(stretch, vocab)


def _space(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    source = stretch.source
    if source.isspace():
        yield " "
        # Of several spaces between two words, all but the first can go.
        if stretch.before[-1:].isspace() or not _BETWEEN_WORDS.search(stretch.before + source + stretch.after):
            yield ""
        return
    if all(HAN.match(char) and char not in vocab and "▁" + char in vocab for char in source):
        yield "".join(" " + char for char in source)
    if len(source) == 1:
        return
    yield " ".join(source.split())
    if not _BETWEEN_WORDS.search(source):
        yield "".join(source.split())
    yield from (" ".join(pattern.findall(source)) for pattern in (_HAN_RUNS, _HAN_SINGLES))
    if source.isascii() and source.isalpha() and all(char in vocab for char in source) and not vocab.has_latin_pieces:
        yield " ".join(source)


def _word_marker(stretch: Stretch, vocab: Vocab) -> Iterator[str]:
    yield stretch.source.replace("▁", " ")


# The most specific rule comes first.
FIX_RULES = (
    FixRule(
        "case",
        message("action-case", "changing the case"),
        lambda text: message("fix-case", "{text} is in the wrong case for this model.", text=text),
        _case,
    ),
    FixRule(
        "width",
        message("action-width", "swapping full-width and half-width forms"),
        lambda text: message("fix-width", "{text} is known to the model only in its other width.", text=text),
        _width,
    ),
    FixRule(
        "unicode-form",
        message("action-unicode-form", "normalizing Unicode"),
        lambda text: message(
            "fix-unicode-form", "{text} is known to the model only in another Unicode form.", text=text
        ),
        _unicode_form,
    ),
    FixRule("invisible", message("action-invisible", "deleting invisible characters"), is_unseen, marks.drop_invisible),
    FixRule(
        "lookalike",
        message("action-lookalike", "replacing look-alikes"),
        lambda text: message(
            "fix-lookalike", "{text} looks like text that the model knows, but has other characters.", text=text
        ),
        lookalikes.respell,
    ),
    FixRule(
        "han-variant",
        message("action-han-variant", "converting Han variants"),
        lambda text: message(
            "fix-han-variant", "{text} is a variant form, and the model knows another form of it.", text=text
        ),
        han_variants.convert,
    ),
    FixRule(
        "punctuation",
        message("action-punctuation", "removing punctuation"),
        lambda text: message("fix-punctuation", "The model has no token for the punctuation in {text}.", text=text),
        _punctuation,
    ),
    FixRule(
        "digit",
        message("action-digit", "spelling out numbers"),
        lambda text: message(
            "fix-digit", "{text} is in digits, and this model needs numbers as they are spoken.", text=text
        ),
        numbers.spell,
    ),
    FixRule(
        "space",
        message("action-space", "mending spaces"),
        lambda text: message("fix-space", "The spacing at {text} is wrong for this scheme.", text=text),
        _space,
    ),
    FixRule(
        "word-marker",
        message("action-word-marker", "removing ▁"),
        lambda text: message(
            "fix-word-marker", "{text} is already tokenized, and this scheme takes plain text.", text=text
        ),
        _word_marker,
    ),
    FixRule(
        "accent",
        message("action-accent", "removing accents"),
        lambda text: message(
            "fix-accent", "{text} has an accent that the model lacks, and that English does not need.", text=text
        ),
        accents.fold,
    ),
)
