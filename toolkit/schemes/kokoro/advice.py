"""Causes and remedies in the words of kokoro-onnx."""

from ...messages import message
from ...pipeline.parts.advisor import Advice, LostText
from ...pipeline.steps.espeak.advice import PhonemeAdvisor
from ...pipeline.steps.espeak.voice import PhonemeVoice
from ...results import Token
from .batches import LIMIT


class KokoroAdvisor(PhonemeAdvisor[PhonemeVoice]):
    def explain(self, loss: LostText) -> Advice | None:
        if not any(token.origin == "unspoken" for token in loss.tokens):
            return super().explain(loss)
        too_long = message(
            "kokoro-past-limit",
            "{text!q} lies past the limit of {limit} phonemes, so Tokenizer.tokenize raises “text is too long”. Give "
            "the text to Kokoro.create, which cuts it into batches, or end the line earlier.",
            text=loss.source,
            limit=LIMIT,
        )
        return Advice("too-long", too_long, keep_fix=False)

    def lacks_made(self, source: str, lost: list[str]) -> str:
        return message(
            "kokoro-phoneme-absent",
            "For {text!q}, espeak-ng writes {lost!q} in the language {language!q}. The vocab lacks that, and "
            "kokoro-onnx drops it with no log. Check that lang is one that the model was trained on, or give "
            "phonemes of your own with is_phonemes=True.",
            text=source,
            language=self.scheme.voice,
            lost=lost,
        )

    def forced_reading(self, source: str, tokens: tuple[Token, ...]) -> str | None:
        return message(
            "kokoro-force",
            "To force a reading, edit the phonemes of the whole line, and give them as "
            "create({phonemes}, voice, is_phonemes=True).",
            phonemes=repr("".join(token.text for token in tokens if token.status == "ok")),
        )
