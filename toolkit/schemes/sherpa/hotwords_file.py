"""The hotwords file of a sherpa-onnx recognizer: plain text, then a boost."""

from collections.abc import Iterable

from ...messages import message
from ...pipeline.parts.general import Explainer
from ...pipeline.parts.keyword_file import Extras, KeywordFile
from ...pipeline.scheme import Run
from .hotwords import Hotwords
from .keywords_file import number_warnings


@Hotwords.has
class BoostedFile(KeywordFile):
    scheme: Hotwords
    is_only_use = True

    def effect(self, run: Run) -> str:
        return self.scheme.part(Explainer).sentence(run)

    def effect_as_typed(self, line: str) -> str | None:
        run = self.scheme.run(line)
        if run.outcome == "ok":
            return None
        return message(
            "hotword-as-typed",
            "The line does not work as it was typed. {effect} The written file mends that.",
            effect=self.effect(run),
        )

    def warnings(self, run: Run, kept: Extras) -> Iterable[str]:
        return number_warnings(self, kept)

    def notes(self) -> Iterable[str]:
        yield self.scheme.unit_advice
