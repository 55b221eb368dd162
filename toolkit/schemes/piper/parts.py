"""Decoding, caveats, fit and coverage for Piper."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from ...messages import message
from ...pipeline.parts.advisor import Advisor
from ...pipeline.parts.general import Decoder
from ...pipeline.scheme import Run
from ...pipeline.steps.espeak.parts import VoiceExplainer, VoiceMatcher, VoiceSplitter
from ...results import Span, Token
from .config import stated_settings
from .scheme import END, PAD, START, Piper

_WORD = re.compile(r"[^ ]+ ?| ")


@Piper.has
class PiperDecoder(Decoder[Piper]):
    spells_sounds = True

    def spoken(self, tokens: list[Token]) -> list[Token]:
        """A phoneme with several ids is said once."""
        kept, position = [], 0
        while position < len(tokens):
            kept.append(tokens[position])
            ids = self.scheme.ids_of.get(tokens[position].text, [])
            position += len(ids) if ids and ids == [t.id for t in tokens[position : position + len(ids)]] else 1
        return kept

    def detokenize(self, texts: list[str]) -> str:
        return "".join({START: "", PAD: "", END: " "}.get(text, text) for text in texts).strip()


@Piper.has
class PiperExplainer(VoiceExplainer[Piper]):
    def caveats(self, run: Run) -> Iterable[str]:
        scheme = self.scheme
        if scheme.uses_espeak and "voice" not in scheme.chosen | stated_settings(scheme.config):
            yield message(
                "piper-voice-guessed",
                "The files name no espeak-ng voice, so en-us reads the text. Add the voice's .onnx.json, or set voice.",
            )
        words: dict[Span, list[Token]] = {}
        for token in run.tokens:
            if token.span and token.origin == "lexicon" and token.status == "ok" and token.text != " ":
                words.setdefault(token.span, []).append(token)
        if single := [span for span in words if run.text[slice(*span)].isalpha()]:
            span = max(single, key=lambda span: span[1] - span[0])
            said = scheme.part(Decoder).spoken(words[span])
            yield from filter(None, [scheme.part(Advisor).forced_reading(run.text[slice(*span)], tuple(said))])


@Piper.has
class PiperMatcher(VoiceMatcher[Piper]):
    def objection(self) -> str | None:
        return None if self.scheme.config else super().objection()


@Piper.has
class PiperSplitter(VoiceSplitter[Piper]):
    """A unit is a word's phonemes. With none, it is what stands around a sentence."""

    @cached_property
    def _known(self) -> set[str]:
        return {*self.scheme.ids_of, "\n"}

    def clean_units(self, line: str, phonemes: str) -> Sequence[Hashable]:
        found = self.scheme.phoneme_pattern.findall(phonemes) if self.values["vowel-clusters"] else phonemes
        if "[[" in line or not self._known.issuperset(found):
            return ()
        return [(word,) for said in phonemes.split("\n") if said for word in ("", *_WORD.findall(said))]

    def tokens_of(self, phonemes: str) -> list[Token]:
        scheme = self.scheme
        if not phonemes:
            return scheme.marks(START, PAD, END)
        found = scheme.phoneme_pattern.findall(phonemes)
        return [token for text in found for token in scheme.padded(scheme.token(text, None))]
