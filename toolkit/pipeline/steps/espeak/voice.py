"""A scheme that hands its text to espeak-ng."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar, TypeVar

from ....messages import message
from ....results import Outcome, Token
from ...aligned import Aligned
from ...scheme import Scheme, ToolkitStopsError
from ...settings import Setting
from .links import MARKS, link, words_to_say
from .process import Espeak, Failure

PHONEMES = Setting("phonemes", "flag", False, message("espeak-phonemes", "The text is phonemes already."))

_MOST_REMEMBERED = 5_000


class Phonemes(str):
    """Text that is phonemes already, whatever the settings say."""


class PhonemeVoice(Scheme):
    espeak: ClassVar[Espeak]
    on_unknown: Outcome = "skipped"
    _would_spell_phonemes = False

    @property
    @abstractmethod
    def voice(self) -> str: ...

    @property
    def uses_espeak(self) -> bool:
        return not self.values["phonemes"]

    def is_typed(self, text: str) -> bool:
        return self.values["phonemes"] or isinstance(text, Phonemes)

    def obstacle(self) -> str | None:
        if self.uses_espeak and self.absent_library():
            return message(
                "espeak-not-installed",
                "This scheme needs espeak-ng, which is an extra because it is under the GPL. "
                'Run `pip install "vocabscope[espeak]"`.',
            )
        return None

    @cached_property
    def _alone(self) -> dict[str, str]:
        """The phonemes of recent words, since typing repeats most of a line."""
        return {}

    def say(self, text: Aligned) -> Aligned:
        """The phonemes of the whole text, each with the span of its word."""
        known = {word: self._alone.get(word) for word in words_to_say(text.text)}
        new = sorted(word for word, phonemes in known.items() if phonemes is None)
        (whole,) = self.espeak.phonemize(self.voice, [text.text])
        if isinstance(whole, Failure):
            raise ToolkitStopsError(whole.reason, text.span)
        results = self.espeak.phonemize(self.voice, new, rough=True) if new else []
        learned = {word: each if isinstance(each, str) else "" for word, each in zip(new, results, strict=True)}
        if len(self._alone) > _MOST_REMEMBERED:
            self._alone.clear()
        self._alone.update(learned)
        return link(text, whole, {word: each or learned.get(word, "") for word, each in known.items()})

    def typed(self, phonemes: Aligned) -> list[Token]:
        return [self.token(char, span, "reading") for char, span in phonemes.chars()]

    def said(self, phonemes: Aligned) -> Iterator[Token]:
        return (self.token(char, span, "text" if char in MARKS else "lexicon") for char, span in phonemes.chars())


VoiceType = TypeVar("VoiceType", bound=PhonemeVoice)
