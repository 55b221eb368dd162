"""The step Extend: the model's files again, with the tokens that the visitor chooses."""

from dataclasses import dataclass
from typing import Any

from .. import InputError, Tokenizer
from ..api import extending
from ..messages import message
from . import corpus_input, corpus_run, storage
from .commands import corpus_command, flag
from .corpus_step import CorpusStep
from .html import render
from .visit import Action, Download, Visit

STEP = CorpusStep("extend", lambda visit: corpus_input.inputs(visit, [corpus_input.target(visit)]))

_SHOWN = 300
_ZIP = "extended-model.zip"


@dataclass
class _Findings:
    tokenizer: Tokenizer
    candidates: list[extending.Candidate]
    replaced: dict[str, str | None]
    last: extending.Extension | None = None  # The page is drawn far more often than the choice changes.

    def extension(self, visit: Visit) -> extending.Extension:
        chosen = [each for each in self.frequent(visit) if _is_ticked(visit, each)]
        if (last := self.last) is None or last.candidates != chosen:
            self.last = last = extending.extension(self.tokenizer, chosen)
        return last

    def frequent(self, visit: Visit) -> list[extending.Candidate]:
        typed = visit.get(corpus_input.key(visit, "extend/min-count")).strip() or "1"
        if not (typed.isdecimal() and len(typed) < 15):
            raise InputError(message("page-extend-count", "The minimum count must be a whole number, such as 5."))
        return [each for each in self.candidates if each.count >= int(typed)]


def view(visit: Visit) -> str:
    label = message("label-extend", "Find the missing tokens")
    return render(
        "extend_step.html",
        rows=corpus_input.rows(visit),
        target=corpus_input.target(visit),
        step=STEP.view(visit, label, lambda findings: _finished(visit, findings), _command(visit)),
    )


def _command(visit: Visit) -> str:
    prefix = corpus_input.key(visit, "extend/")
    found = run.result.candidates if (run := STEP.current(visit)) and run.result else []
    symbols = {_is_ticked(visit, each) for each in found if each.is_symbol}
    if len(symbols) > 1 or not all(_is_ticked(visit, each) for each in found if not each.is_symbol):
        return ""  # The command cannot choose a single candidate.
    count = flag("min-count", visit.get(f"{prefix}min-count").strip())
    return corpus_command(
        visit, "extend", [corpus_input.target(visit)], "extended-model", *count, *["--symbols"] * any(symbols)
    )


def _finished(visit: Visit, findings: _Findings) -> str:
    shown: dict[str, Any] = {"frequent": [], "extension": None, "refusal": None}
    try:
        shown["frequent"] = findings.frequent(visit)
        shown["extension"] = findings.extension(visit)
    except InputError as error:
        shown["refusal"] = error.message
    return render(
        "extend_result.html",
        visit=visit,
        total=len(findings.candidates),
        ticks=[(_tick(visit, each), each) for each in shown["frequent"][:_SHOWN]],
        replaced=extending.replaced_notice(findings.replaced),
        count_key=corpus_input.key(visit, "extend/min-count"),
        **shown,
    )


def _tick(visit: Visit, candidate: extending.Candidate) -> str:
    return corpus_input.key(visit, f"extend/{candidate.is_word:d}/{candidate.text[:60].encode().hex()}")


def _is_ticked(visit: Visit, candidate: extending.Candidate) -> bool:
    return visit.get(_tick(visit, candidate), "false" if candidate.is_symbol else "true") == "true"


def _find(visit: Visit, _: str) -> None:
    corpus, options = corpus_input.corpus(visit), corpus_input.read_options(visit)
    tokenizer = visit.tokenizer(*corpus_input.target(visit))
    tokenizer.require_files(exact=True)
    tokenizer.require_ids()

    def work(run: corpus_run.CorpusRun) -> _Findings:
        report = corpus_run.count(run, corpus, [tokenizer], options.layout, options.column)
        found = extending.candidates(tokenizer, report)
        return _Findings(tokenizer, found, extending.replaced_letters(tokenizer, report, found))

    STEP.start(visit, work)


def _save(visit: Visit, _: str) -> Download | None:
    if not ((run := STEP.current(visit)) and run.result):
        return None
    extending.save_zip(run.result.extension(visit).files, run.folder / _ZIP)
    return Download(_ZIP, address=storage.address(run.folder / _ZIP))


ACTIONS: dict[str, Action] = {"extend": _find, "save-extended": _save, **STEP.actions}
