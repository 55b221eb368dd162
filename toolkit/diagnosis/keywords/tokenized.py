"""From a line of tokens back to the phrase that it stands for."""

import unicodedata

from ...files.keyword_list import KeywordLine
from ...pipeline.aligned import Aligned
from ...pipeline.scheme import Scheme
from ...pipeline.steps import pinyin
from .kinds import looks_tokenized

_TONE_OF = dict(zip("\u0304\u0301\u030c\u03001234", "12341234", strict=True))


def proven_phrase(scheme: Scheme, line: KeywordLine) -> str | None:
    """A label is often the name of an action, so it counts only if it sounds as the tokens do."""
    if "▁" in line.phrase:
        starts_with_word = line.phrase.split("▁")[0].strip().isascii() and not line.phrase.startswith("▁")
        return None if starts_with_word else " ".join(line.phrase.replace(" ", "").replace("▁", " ").split())
    label = (line.label or "").replace("_", "")
    if label and all(map(pinyin.has_reading, label)) and _sounds_as(line.phrase.split(), label):
        return label
    return None if looks_tokenized(scheme, line.phrase) else line.phrase


def _sounds_as(tokens: list[str], label: str) -> bool:
    syllables = [reading.syllable for reading in pinyin.readings(Aligned.of(label))]
    same_letters = "".join(map(pinyin.toneless, tokens)) == "".join(map(pinyin.toneless, syllables))
    return same_letters and _tones(tokens) in ([], _tones(syllables))


def _tones(texts: list[str]) -> list[str]:
    return [_TONE_OF[char] for char in unicodedata.normalize("NFD", "".join(texts)) if char in _TONE_OF]
