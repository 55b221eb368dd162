"""The step Measure: what a whole corpus loses under each scheme."""

from ..messages import message
from ..reports import pages as reports
from ..reports.digest import CoverageDigest, digest_of
from . import corpus_input, corpus_run
from .commands import corpus_command
from .corpus_step import CorpusStep
from .html import render
from .visit import Action, Download, Visit

STEP = CorpusStep("measure", lambda visit: corpus_input.inputs(visit, corpus_input.rows(visit)))


def view(visit: Visit) -> str:
    label = message("label-measure", "Measure coverage")
    command = corpus_command(visit, "coverage", corpus_input.rows(visit))
    return STEP.view(visit, label, _finished, command)


def _finished(digest: CoverageDigest) -> str:
    return render("measure_result.html", files=corpus_run.FILES, is_unfolded=False, **digest._asdict())


def _measure(visit: Visit, _: str) -> None:
    corpus, options = corpus_input.corpus(visit), corpus_input.read_options(visit)
    tokenizers = corpus_input.tokenizers(visit)

    def work(run: corpus_run.CorpusRun) -> object:
        report = corpus_run.measure(run, corpus, tokenizers, options.layout, options.column)
        return digest_of(report)

    STEP.start(visit, work)


def _report(visit: Visit, _: str) -> Download | None:
    if not ((run := STEP.current(visit)) and run.result):
        return None  # the view says why
    return Download(
        "coverage.html", reports.of_digest(run.result, corpus_input.path(visit), corpus_input.tokenizers(visit))
    )


ACTIONS: dict[str, Action] = {"measure": _measure, "report-measure": _report, **STEP.actions}
