"""How espeak-ng speaks a text."""

import re
from collections.abc import Sequence
from functools import cached_property

import regex

from ....languages import language_tag
from ...parts.speaker import Speaker
from .voice import VoiceType

_LANGUAGE_FLAG = re.compile(r"\([a-z]{2,3}(?:-[a-z0-9]+)*\)")
_UNHEARD = regex.compile(r"[\P{L}ˈˌːʲ]")
_VARIANTS = str.maketrans("aɐᵻɾ", "ææɪt")
_LINKING_R = re.compile("(?<=[ɹɚ])ɹ")


class EspeakSpeaker(Speaker[VoiceType]):
    vowels = "aeiouyæɑɒɔəɚɛɜɪʊʌøœɨʏ"
    weak_forms = {"ən": "and", "ənd": "and", "tə": "to"}

    @property
    def reads_text(self) -> bool:
        return self.scheme.uses_espeak

    @cached_property
    def language(self) -> str:
        return language_tag(self.scheme.voice.rpartition("/")[2].partition("+")[0])

    @property
    def step(self) -> str:
        return "espeak-ng"

    def say(self, texts: Sequence[str]) -> list[str]:
        return [
            each if isinstance(each, str) else "" for each in self.scheme.espeak.phonemize(self.scheme.voice, texts)
        ]

    def sounds(self, speech: str) -> str:
        return _LINKING_R.sub("", _UNHEARD.sub("", _LANGUAGE_FLAG.sub("", speech)).translate(_VARIANTS))

    def switches_language(self, text: str) -> bool:
        (said,) = self.scheme.espeak.phonemize(self.scheme.voice, [text], rough=True)  # It keeps espeak-ng's flags.
        return isinstance(said, str) and bool(_LANGUAGE_FLAG.search(said))
