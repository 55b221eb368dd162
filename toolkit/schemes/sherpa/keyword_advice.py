"""Advice on hotwords and keywords, in the words of sherpa-onnx's options and files."""

import re
from functools import cached_property

from ...files.vocab.vocab import is_special
from ...messages import message
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.scheme import Scheme, is_han
from ...pipeline.steps.byte_alphabet import is_byte_level
from . import text as sherpa_text

_LATIN = re.compile("[A-Za-z]")


class HotwordsAdvisor(Advisor[Scheme]):
    def explain(self, loss: LostText) -> Advice | None:
        if loss.cause not in ("absent", "script", "word-marker", "byte-fallback") or loss.fix is not None:
            return None
        unit, needed = self.values["unit"], self._unit_for(loss)
        if needed not in (None, unit):
            said = message(
                "hotword-other-unit",
                "{text!q} gets no token with the modeling_unit {unit}. For this vocab, set the recognizer's "
                "modeling_unit to {needed}.",
                text=loss.source,
                unit=unit,
                needed=needed,
            )
            return Advice(loss.cause, said)
        if "cjkchar" in unit and (whole := self._split_tokens.get(loss.source)):
            said = message(
                "hotword-token-split",
                "{text!q} is in the vocab only as a part of {tokens!q}. The recognizer splits a hotword into "
                "characters before it looks them up, so no hotword can have such a token. The keyword spotter's "
                "keywords file takes tokens as they are written.",
                text=loss.source,
                tokens=whole[:8],
            )
            return Advice(loss.cause, said)
        return None

    def _unit_for(self, loss: LostText) -> str | None:
        if self._is_byte_level:
            return "bbpe"
        if loss.cause == "byte-fallback":
            return "bpe"
        if self.values["unit"] == "cjkchar" and self.vocab.has_latin_pieces and _LATIN.match(loss.source):
            return self._with_pieces
        if all(is_han(char) and char in self.vocab for char in loss.source):
            return "cjkchar+bpe" if self.vocab.has_latin_pieces else "cjkchar"
        return None

    @cached_property
    def _is_byte_level(self) -> bool:
        return is_byte_level(self.vocab)

    @cached_property
    def _with_pieces(self) -> str | None:
        if not any(text.startswith("▁") for text in self.vocab.texts):
            return None
        return "cjkchar+bpe" if any(map(is_han, self.vocab.texts)) else "bpe"

    @cached_property
    def _split_tokens(self) -> dict[str, list[str]]:
        """The tokens that the recognizer would split, by each of their parts."""
        found: dict[str, list[str]] = {}
        for token in self.vocab.texts:
            if not is_special(token) and "▁" not in token and len(parts := sherpa_text.UNIT.findall(token)) > 1:
                for part in dict.fromkeys(parts):
                    found.setdefault(part, []).append(token)
        return found
