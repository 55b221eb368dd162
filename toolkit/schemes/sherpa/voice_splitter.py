"""Coverage for voices. Only the end of a sentence depends on what is around it, so it carries what is inserted."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any
from unicodedata import is_normalized

from ...pipeline.aligned import Aligned
from ...pipeline.parts.general import Splitter
from ...pipeline.parts.placed import Placed
from ...pipeline.scheme import Run, Scheme
from ...results import Token
from .voice import Voice, with_blanks

_EARLIER = Token("", -1, None, "special")  # stands for what was spoken earlier in the sentence


@Voice.has
class VoiceSplitter(Splitter[Voice]):
    def __init__(self, scheme: Voice) -> None:
        super().__init__(scheme)
        self._is_spoken: dict[str, bool] = {}

    @cached_property
    def _needs_whole_lines(self) -> bool:
        """Where a mark stops the toolkit, or a sentence's end has no id to carry the opening blank."""
        marks = ".,;:!?-。；！？：”"
        is_silent = (not self.scheme.run(mark).sentences for mark in marks if self.scheme.ends_sentence(mark))
        return self.scheme.run(marks).outcome == "error" or (bool(self.scheme.blank) and any(is_silent))

    def units(self, line: str) -> Sequence[Hashable]:
        if self._needs_whole_lines or (self.values["nfc"] and not is_normalized("NFC", line)):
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
