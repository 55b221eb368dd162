"""What sherpa-onnx's text-to-speech front ends have in common."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any
from unicodedata import is_normalized

from ...files.source import Source
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.explainer import Explainer
from ...pipeline.parts.placed import Placed
from ...pipeline.parts.splitter import Splitter
from ...pipeline.scheme import Parts, Run, Scheme, special
from ...pipeline.settings import Setting
from ...results import Outcome, Token
from . import rule_fsts
from . import text as sherpa_text
from .error_lines import SHERPA_ERRORS

NFC = Setting(
    "nfc", "flag", True, message("voice-nfc", "Compose the text first, as sherpa-onnx 2.0.4 does and 1.13 does not.")
)
ADD_BLANK = Setting("add-blank", "flag", None, message("tts-lexicon-blank", "Put id 0 around every token."))

_EARLIER = Token("", -1, None, "special")  # stands for what was spoken earlier in the sentence


class VoiceExplainer(Explainer["Voice"]):
    def caveats(self, run: Run) -> Iterable[str]:
        if sherpa_text.composed(Aligned.of(run.text)).text != run.text:
            yield message(
                "voice-not-composed",
                "This text is not composed (NFC), so versions differ: sherpa-onnx 1.13 takes it as it is "
                "(nfc=false) and 2.0.4 composes it first (nfc=true).",
            )


class VoiceSplitter(Splitter["Voice"]):
    """The tokens that a voice adds around a sentence are counted with the last unit of that sentence."""

    def __init__(self, scheme: "Voice") -> None:
        super().__init__(scheme)
        self._is_spoken: dict[str, bool] = {}

    @cached_property
    def _needs_whole_lines(self) -> bool:
        """True if a mark stops the toolkit, or if a mark that ends a sentence has no id although blanks are added."""
        marks = ".,;:!?-。；！？：”"
        is_silent = (not self.scheme.run(mark).sentences for mark in marks if self.scheme.ends_sentence(mark))
        return self.scheme.run(marks).outcome == "error" or (bool(self.scheme.blank) and any(is_silent))

    def units(self, line: str) -> Sequence[Hashable]:
        if self.scheme.rules or self._needs_whole_lines or (self.values["nfc"] and not is_normalized("NFC", line)):
            return (Placed(line, "line"),)
        units: list[Any] = self.scheme.stretches(line)
        last = self._spoken_before(units, len(units))
        if last is None:
            units.append(Placed("", "line"))
        else:
            units[last] = Placed(units[last], "line" if self._spoken_before(units, last) is None else "end")
        return units

    def _spoken_before(self, units: list[str], end: int) -> int | None:
        """The nearest unit of the same sentence that gives an id."""
        for at in range(end - 1, -1, -1):
            if self.scheme.ends_sentence(unit := units[at]):
                return None
            if unit not in self._is_spoken:
                if len(self._is_spoken) > 100_000:
                    self._is_spoken.clear()
                self._is_spoken[unit] = any(token.id is not None for token in self._spelled(unit))
            if self._is_spoken[unit]:
                return at
        return None

    def _spelled(self, unit: str) -> list[Token]:
        return [*self.scheme.spell(self.scheme.rewrite(Aligned.of(unit)))]

    def run_unit(self, unit: str | Placed) -> Run:
        scheme = self.scheme
        if isinstance(unit, Placed) and unit.place == "line":
            return scheme.run(unit.text)
        if isinstance(unit, Placed):
            run = scheme.assemble(unit.text, [_EARLIER, *scheme.tokenize(unit.text)])
            at = run.tokens.index(_EARLIER)
            return run._replace(tokens=run.tokens[:at] + run.tokens[at + 1 + len(scheme.blank) :])
        if scheme.ends_sentence(unit):
            return Scheme.assemble(scheme, unit, next(iter(scheme.sentences(scheme.tokenize(unit)))))
        return Scheme.assemble(scheme, unit, with_blanks(self._spelled(unit), scheme.blank, opens=False))


class Voice(Scheme):
    toolkit = "sherpa-onnx"
    on_unknown: Outcome = "skipped"
    error_lines = SHERPA_ERRORS
    parts: Parts = (VoiceExplainer, VoiceSplitter)

    def sentences(self, tokens: list[Token]) -> Iterable[list[Token]]:
        """Every token in its sentence, unknown ones too, with the inserted ones around them."""
        raise NotImplementedError

    def stretches(self, line: str) -> list[str]:
        """The parts of a line that get their tokens on their own."""
        raise NotImplementedError

    def spell(self, text: Aligned) -> Iterable[Token]:
        """The tokens of a stretch in the middle of a sentence."""
        raise NotImplementedError

    def ends_sentence(self, unit: str) -> bool:
        raise NotImplementedError

    @cached_property
    def blank(self) -> list[Token]:
        return [special("<blank>", 0, is_blank=True)] if self.values["add-blank"] else []

    def folded(self, text: str) -> str:
        """Replace each character that the toolkit reads as another, such as A by a. The length stays the same."""
        return sherpa_text.ascii_lower(text)

    @cached_property
    def rules(self) -> list[Source]:
        return rule_fsts.named(self.values["rule-fsts"], self.files.rule_fsts)

    def rewrite(self, text: Aligned) -> Aligned:
        text = rule_fsts.rewritten(text, self.rules)
        return (sherpa_text.composed(text) if self.values["nfc"] else text).recase(self.folded)

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        sentences = list(self.sentences(tokens))
        run = super().assemble(text, [token for sentence in sentences for token in sentence])
        return run._replace(sentences=[each for each in sentences if any(t.id is not None for t in each)])


def with_blanks(tokens: list[Token], blank: list[Token], opens: bool = True) -> list[Token]:
    if all(token.id is None for token in tokens):
        return tokens
    spaced = [part for token in tokens for part in ((token,) if token.id is None else (token, *blank))]
    return blank + spaced if opens else spaced


def unspoken(tokens: Iterable[Token]) -> list[Token]:
    """What remains to be shown of tokens that the toolkit throws away."""
    return [
        token._replace(id=None, status="oov", origin="unspoken") if token.status == "ok" else token
        for token in tokens
        if token.status != "special"
    ]
