"""Why a phoneme is lost, and how to force another reading."""

from ....messages import message, sentences
from ....results import Token
from ...parts.advisor import Advice, Advisor, LostText
from .voice import VoiceType

_TYPED_FOR = {"g": "ɡ", "'": "ˈ", ":": "ː", "ʤ": "dʒ", "ʧ": "tʃ"}


class PhonemeAdvisor(Advisor[VoiceType]):
    def explain(self, loss: LostText) -> Advice | None:
        """Another spelling would be another word, so no respelling is kept."""
        if made := _texts(loss.tokens, "lexicon"):
            return Advice("model-mismatch", self.lacks_made(loss.source, made), keep_fix=False)
        if not (typed := _texts(loss.tokens, "reading")):
            return None
        lacks = message(
            "espeak-typed-absent",
            "{text!q} is taken as phonemes, and the vocab lacks {lost!q}. Type only phonemes that it lists.",
            text=loss.source,
            lost=typed,
        )
        twins = [
            _TYPED_FOR[text] for text in typed if text in _TYPED_FOR and {*_TYPED_FOR[text]} <= self.vocab.id_of.keys()
        ]
        twin = message("espeak-typed-twin", "In the vocab's IPA signs, this is written {twin!q}.", twin=twins)
        return Advice("absent", sentences(lacks, twin if twins else None), keep_fix=False)

    def lacks_made(self, source: str, lost: list[str]) -> str:
        raise NotImplementedError


def _texts(tokens: tuple[Token, ...], origin: str) -> list[str]:
    return [*dict.fromkeys(token.text for token in tokens if token.origin == origin)]
