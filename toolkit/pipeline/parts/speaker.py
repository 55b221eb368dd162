"""The part of a voice that says how it would speak a text, so that two spellings can be compared by their sound."""

from collections.abc import Iterable, Mapping, Sequence

from ...results import Token
from ..scheme import Part, SchemeType


class Speaker(Part[SchemeType]):
    """Only a scheme that turns digits and abbreviations into speech has one. Speech is a string in its own notation."""

    vowels = ""  # among the letters of `sounds`
    weak_forms: Mapping[str, str] = {}  # the sounds that small words have only inside a sentence

    @property
    def reads_text(self) -> bool:
        return False

    @property
    def language(self) -> str:
        """That of the voice, which may differ from the text's."""
        return "en"

    @property
    def step(self) -> str:
        """The name of the step that chooses the readings."""
        raise NotImplementedError

    def speech(self, tokens: Iterable[Token]) -> str:
        return "".join(token.text for token in tokens)

    def say(self, texts: Sequence[str]) -> list[str]:
        return [self.speech(token for token in self.scheme.run(text).tokens if token.span) for text in texts]

    def sounds(self, speech: str) -> str:
        """Without stress, pauses and whatever else changes with the neighbouring words."""
        raise NotImplementedError

    def word_count(self, speech: str) -> int:
        return len(speech.split())

    def in_words(self, speech: str) -> str | None:
        """Only where the speech is written in words already."""
        return None

    def switches_language(self, text: str) -> bool:
        return False
