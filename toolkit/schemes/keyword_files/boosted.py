"""The hotwords file of a sherpa-onnx recognizer: plain text, then a boost."""

from collections.abc import Iterable

from ..base import Run
from ..hotwords import Hotwords
from .base import Extras, KeywordFile
from .tokens import number_warnings


class BoostedFile(KeywordFile):
    scheme: Hotwords

    def effect(self, run: Run) -> str:
        return f"With this line, {self.scheme.verdict(run)}."

    def effect_as_typed(self, line: str) -> str | None:
        run = self.scheme.run(line)
        return None if run.outcome == "ok" else f"{self.effect(run)} The written file mends that."

    def warnings(self, run: Run, kept: Extras) -> Iterable[str]:
        return number_warnings(self, kept)

    def notes(self) -> Iterable[str]:
        yield self.scheme.unit_advice
