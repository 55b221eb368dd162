"""Compares speech, and puts it into words. The voice itself says each word that is listened for."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from string import ascii_uppercase
from typing import Any

from ...pipeline.parts.speaker import Speaker
from ..fixes.english_abbreviations import senses
from ..fixes.numbers import words

# Words that only stand in a description if the voice's own sounds for them are found.
_NAMES = (
    "point dot dash slash hash star at and or plus minus equals colon percent degrees underscore bar backslash times "
    "dollar dollars cent cents euro euros pound pounds yen roman letter Chinese Japanese Arabic of the to oh o'clock"
)
_WORD = re.compile("[A-Za-z]{2,}")
_MOST_REMEMBERED, _LONGEST_DESCRIBED = 20_000, 400


class Listener:
    def __init__(self, speaker: Speaker[Any]) -> None:
        self._speaker = speaker
        self._sounds: dict[str, str] = {}
        self._vowels = re.compile(f"[{re.escape(speaker.vowels)}]+" if speaker.vowels else "(?!)")

    def sounds_of(self, texts: Sequence[str]) -> list[str]:
        known = {text: self._sounds.get(text) for text in texts}
        new = [text for text, sounds in known.items() if sounds is None]
        learned = dict(zip(new, map(self._speaker.sounds, self._speaker.say(new) if new else ()), strict=True))
        if len(self._sounds) > _MOST_REMEMBERED:
            self._sounds.clear()
        self._sounds.update(learned)
        return [known[text] or learned.get(text, "") for text in texts]

    def is_among(self, sounds: str, others: Iterable[str]) -> bool:
        """Vowels are weakened in a sentence, so only the consonants and the places of the vowels must agree."""
        return self._outline(sounds) in map(self._outline, others)

    def is_spelled(self, word: str, sounds: str) -> bool:
        letters = "".join(self.sounds_of([*word.upper()]))
        return sounds == letters or (not _has_a_vowel(word.lower()) and self.is_among(sounds, [letters]))

    def in_words(self, speech: str, source: str) -> str | None:
        """The fewest words that make up exactly these sounds, or None if some sound is left over."""
        sounds = self._speaker.sounds(speech)
        if (written := self._speaker.in_words(speech)) or not 0 < len(sounds) <= _LONGEST_DESCRIBED:
            return written
        names = " ".join(unicodedata.name(char, "").lower() for char in source if not char.isalnum())
        own = [word for word in _WORD.findall(source) if not self.is_spelled(word, self.sounds_of([word])[0])]
        listened = [*_usual_words(), *_WORD.findall(names), *senses(source), *filter(_has_a_vowel, own)]
        word_of = dict(zip(reversed(self.sounds_of(listened)), reversed(listened), strict=True))
        word_of = {**self._speaker.weak_forms, **word_of}
        best: dict[int, list[str]] = {0: []}
        for start in range(len(sounds)):
            for end in range(start + 1, min(start + 30, len(sounds)) + 1) if start in best else ():
                if (word := word_of.get(sounds[start:end])) and len(best[start]) + 1 < len(best.get(end, sounds * 2)):
                    best[end] = [*best[start], word]
        return " ".join(best[len(sounds)]) if len(sounds) in best else None

    def _outline(self, sounds: str) -> str:
        return re.sub(r"(.)\1+", r"\1", self._vowels.sub("_", sounds))


def _has_a_vowel(word: str) -> bool:
    """A word such as `kg` says nothing about its own sound."""
    return bool(re.search("[aeiouy]", word))


@cache
def _usual_words() -> list[str]:
    """Of words that sound alike, the earlier is taken."""
    numbers = [*range(20), *range(20, 101, 10), 1_000, 10**6, 10**9]
    spelled = [words.cardinal(number, "en") for number in numbers]
    spelled += [words.forms(number, "en", "ordinal")["ordinal"] for number in numbers]
    return [*(each.split()[-1] for each in spelled), *ascii_uppercase, *_NAMES.split()]
