"""The hotwords file of a sherpa-onnx recognizer: plain text, then a boost."""

from collections.abc import Iterable

from ..base import Run
from ..keyword_file import Extras, KeywordFile
from ..parts import Explainer
from .hotwords import Hotwords
from .keywords_file import number_warnings


@Hotwords.has
class BoostedFile(KeywordFile):
    scheme: Hotwords
    is_only_use = True

    def effect(self, run: Run) -> str:
        return f"With this line, {self.scheme.part(Explainer).headline(run)}."

    def effect_as_typed(self, line: str) -> str | None:
        run = self.scheme.run(line)
        return None if run.outcome == "ok" else f"{self.effect(run)} The written file mends that."

    def warnings(self, run: Run, kept: Extras) -> Iterable[str]:
        return number_warnings(self, kept)

    def notes(self) -> Iterable[str]:
        yield self.scheme.unit_advice
