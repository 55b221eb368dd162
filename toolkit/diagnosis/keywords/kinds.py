"""What the lines of a list hold. The scheme and its vocab are the evidence, as the look of a line can mislead."""

import re
from typing import Literal

from ...files.keyword_list import KeywordLine, split_weight
from ...messages import message
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.keyword_file import keyword_format
from ...pipeline.scheme import Scheme, is_han
from ...pipeline.steps import pinyin
from ..line.causes import other_tone_style

Kind = Literal["phrases", "tokenized", "weighted"]
KINDS: dict[Kind, str] = {
    "phrases": message("kind-phrases", "plain phrases"),
    "tokenized": message("kind-tokenized", "already tokenized"),
    "weighted": message("kind-weighted", "words with weights"),
}

_PHONE = re.compile(r"[A-Z]{1,2}[012]?")
_STRESSED_VOWEL = re.compile(r"[AEIOU][AEHORWY][012]")


def recognise_kind(scheme: Scheme, lines: list[KeywordLine]) -> Kind:
    filled = [line for line in lines if line.phrase and not line.text.lstrip().startswith("#")]
    if 2 * sum(looks_tokenized(scheme, line.phrase) for line in filled) > len(filled):
        return "tokenized"
    numbered = [line.phrase for line in filled if split_weight(line.phrase)[1] and not line.extras]
    if 2 * len(numbered) <= len(filled):
        return "phrases"
    # A last number may be part of a name, as in "IPHONE 15". It is a weight only if two of these three signs hold.
    evidence = [keyword_format(scheme).knows_weights, len(numbered) == len(filled), any(map(looks_weighted, numbered))]
    return "weighted" if sum(evidence) >= 2 else "phrases"


def looks_weighted(phrase: str) -> bool:
    """Chinese is written without spaces, so a number that stands apart from it is seldom one of its words."""
    words, weight = split_weight(phrase)
    return weight is not None and is_han(words[-1])


def looks_tokenized(scheme: Scheme, phrase: str) -> bool:
    if "▁" in with_word_marks(scheme, phrase):
        return True
    words = phrase.split()
    if len(words) < 2 or not (_spell_sounds(words) or _are_sounds_of_vocab(scheme, words)):
        return False
    return scheme.run(phrase).outcome != "ok"


def with_word_marks(scheme: Scheme, phrase: str) -> str:
    """Keyboards have no ▁, so people who copy tokens by eye type an underscore."""
    words = phrase.split()
    if not any(word[0] in "_＿" and word not in scheme.vocab for word in words):
        return phrase
    if not any(token.startswith("▁") for token in scheme.vocab.texts):
        return phrase
    return " ".join(word if word in scheme.vocab else re.sub("[_＿]", "▁", word) for word in words)


def _spell_sounds(words: list[str]) -> bool:
    """Pinyin or phones, whatever the vocab. Only a tone or a stress tells them from words such as "hi ben"."""
    shapes = (pinyin.INITIAL, pinyin.FINAL, pinyin.SYLLABLE)
    syllables = [word for word in words if not _PHONE.fullmatch(word)]
    if not all(any(shape.fullmatch(pinyin.toneless(word)) for shape in shapes) for word in syllables):
        return False
    return any(pinyin.tone_style(word) != "none" for word in syllables) or any(map(_STRESSED_VOWEL.fullmatch, words))


def _are_sounds_of_vocab(scheme: Scheme, words: list[str]) -> bool:
    if not scheme.part(Decoder).spells_sounds:
        return False
    known = (word in scheme.vocab or bool(other_tone_style(scheme.token(word, None), scheme.vocab)) for word in words)
    return 2 * sum(known) > len(words)
