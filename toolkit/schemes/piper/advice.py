"""Causes and remedies in Piper's words."""

from ...messages import message, sentences
from ...pipeline.steps.espeak.advice import PhonemeAdvisor
from ...pipeline.steps.espeak.voice import PhonemeVoice
from ...results import Token


class PiperAdvisor(PhonemeAdvisor[PhonemeVoice]):
    def lacks_made(self, source: str, lost: list[str]) -> str:
        lacks = message(
            "piper-phoneme-absent",
            "For {text!q}, the espeak-ng voice {voice!q} writes {lost!q}, which phoneme_id_map lacks. Piper logs "
            "“Missing phoneme from id map” and goes on without it.",
            text=source,
            voice=self.scheme.voice,
            lost=lost,
        )
        if any(map(str.isdigit, lost)) and not any(map(str.isdigit, self.vocab.texts)):
            remedy = message(
                "piper-old-map",
                "These digits are tones, and this map is an old one with no digits, so the voice cannot be told any "
                "tone. Use a voice that was trained with a newer map. Adding ids to this one would need new training.",
            )
        else:
            remedy = message(
                "piper-phoneme-remedy",
                "Check that espeak.voice is the one that the model was trained with, or type the word as phonemes "
                "that the map has, between [[ and ]].",
            )
        return sentences(lacks, remedy)

    def forced_reading(self, source: str, tokens: tuple[Token, ...]) -> str | None:
        return message(
            "piper-force",
            "To force a reading, type phonemes in place of the word. For {text!q}, start from [[ {phonemes} ]].",
            text=source,
            phonemes="".join(token.text for token in tokens if token.status == "ok"),
        )
