"""Advice on hotwords and keywords, in the words of sherpa-onnx's options and files."""

import re
from functools import cached_property

from ...files.vocab.vocab import is_special
from ...messages import message
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.scheme import Scheme, is_han
from . import text as sherpa_text
from .modeling_unit import UnitChooser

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
        """The unit that suits the files, where it is the unit that loses this text."""
        unit, needed = self.values["unit"], self._units.unit_for(loss.source)
        if needed in ("bpe", "bbpe") and (unit == "cjkchar" or not loss.source.isascii()):
            return needed
        is_word = unit == "cjkchar" and _LATIN.match(loss.source)
        return needed if is_word or all(is_han(char) and char in self.vocab for char in loss.source) else None

    @cached_property
    def _units(self) -> UnitChooser:
        return UnitChooser(self.files)

    @cached_property
    def _split_tokens(self) -> dict[str, list[str]]:
        """The tokens that the recognizer would split, by each of their parts."""
        found: dict[str, list[str]] = {}
        for token in self.vocab.texts:
            if not is_special(token) and "▁" not in token and len(parts := sherpa_text.UNIT.findall(token)) > 1:
                for part in dict.fromkeys(parts):
                    found.setdefault(part, []).append(token)
        return found
