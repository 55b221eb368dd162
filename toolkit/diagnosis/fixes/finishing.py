"""Puts fixes into their line, and finishes what they began: no stray space, and no word that is half changed."""

from collections.abc import Iterator, Sequence

import regex

from ...characters import HAN
from ...pipeline.scheme import Scheme
from .han_variants import variants
from .line_facts import LineFacts
from .rules import cases_of

_WORD = regex.compile(r"[\p{Cased}\p{M}]+")
_SPACES = regex.compile("  +")

# A start, an end and the new text. It is a plain tuple, because a corpus may need one for each letter.
Replacement = tuple[int, int, str]


def replaced(line: str, replacements: Sequence[Replacement]) -> str:
    parts: list[str] = []
    done = 0
    for start, end, text in replacements:
        parts += line[done:start], text
        done = end
    return "".join(parts) + line[done:]


def finished(line: str, replacements: Sequence[Replacement], causes: frozenset[str], scheme: Scheme) -> str:
    """`replacements` are in order, and `causes` are theirs."""
    if "han-variant" in causes:
        replacements = sorted([*replacements, *_rest_of_the_variant(line, replacements, scheme)])
    fixed = replaced(line, replacements)
    if "case" in causes and not (fixed.isupper() or fixed.islower()):
        language = scheme.text_language or LineFacts.of(line).language
        fixed = _WORD.sub(lambda word: word[0] if word[0] in line else _in_one_case(word[0], language, scheme), fixed)
    if fixed.count("  ") > line.count("  "):
        fixed = _SPACES.sub(" ", fixed)
    return fixed.strip(" ") if line == line.strip(" ") else fixed


def _in_one_case(word: str, language: str, scheme: Scheme) -> str:
    """`CAFé` gives `CAFÉ`, unless the model then loses more."""
    if word.istitle() or word.isupper() or word.islower():
        return word
    same_letters = [text for text in cases_of(word, language) if text.isascii() == word.isascii()]
    return min([*same_letters, word], key=lambda text: _lost_characters(text, scheme))


def _lost_characters(text: str, scheme: Scheme) -> int:
    return sum(token.span[1] - token.span[0] for token in scheme.run(text).lost if token.span)


def _rest_of_the_variant(line: str, replacements: Sequence[Replacement], scheme: Scheme) -> Iterator[Replacement]:
    """In `很乾淨`, a model may know 乾, but beside 净 it must be 干."""
    for variant in variants(line):
        converted = [(start, end, text) for start, end, text in replacements if variant[start:end] != line[start:end]]
        if converted and all(_han(variant[start:end]) in _han(text) for start, end, text in converted):
            taken = {at for start, end, _ in replacements for at in range(start, end)}
            for at, (old, new) in enumerate(zip(line, variant, strict=True)):
                if old != new and at not in taken and not scheme.run(new).lost:
                    yield at, at + 1, new
            return


def _han(text: str) -> str:
    return "".join(HAN.findall(text))
