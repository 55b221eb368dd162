"""The step Measure: what a whole corpus loses under each scheme."""

from ..messages import message
from . import corpus_input, corpus_report, corpus_run
from .corpus_step import Step
from .visit import Action, Visit

STEP = Step("measure", lambda visit: corpus_input.inputs(visit, corpus_input.rows(visit)))


def view(visit: Visit) -> str:
    return STEP.view(visit, message("label-measure", "Measure coverage"), corpus_report.view)


def _measure(visit: Visit, _: str) -> None:
    corpus, reading = corpus_input.corpus(visit), corpus_input.reading(visit)
    tokenizers = corpus_input.tokenizers(visit)

    def work(run: corpus_run.Run) -> object:
        report = corpus_run.measure(run, corpus, tokenizers, reading.get("layout"), reading.get("column"))
        return corpus_report.digest(report)

    STEP.start(visit, work)


ACTIONS: dict[str, Action] = {"measure": _measure, **STEP.actions}
