"""The step Mend: the same corpus back, with the fixes that the visitor chose."""

from collections.abc import Collection
from contextlib import closing
from typing import NamedTuple

from ..api.mending import CHANGE_ACTIONS, FIX_CAUSES, OWN_RULE, FixReport, OpenChoice, Rule, mending, preview_rules
from ..errors import InputError
from ..messages import message
from . import corpus_input, corpus_run
from .commands import corpus_command, flag
from .corpus_step import CorpusStep, first_transcripts
from .html import render, shown_or_error
from .visit import Action, Visit

_MOST_RULES, _KINDS_SHOWN = 200, 50


class _Mended(NamedTuple):
    report: FixReport
    files: dict[str, str]  # names by role
    subject: object  # the corpus and the model


def _subject(visit: Visit) -> object:
    return corpus_input.inputs(visit, [corpus_input.target(visit)])


def _inputs(visit: Visit) -> object:
    return _subject(visit), _ticked(visit), _rules(visit), _chosen(visit), _sets_aside(visit)


STEP = CorpusStep("mend", _inputs)


def view(visit: Visit) -> str:
    return render(
        "mend_step.html",
        visit=visit,
        rows=corpus_input.rows(visit),
        target=corpus_input.target(visit),
        causes=FIX_CAUSES,
        previews=shown_or_error(_previews, visit),
        choices=_choices(visit),
        chosen=_chosen(visit),
        run=STEP.view(visit, message("label-mend", "Mend the corpus"), _finished, _command(visit)),
    )


def _previews(visit: Visit) -> str:
    if not (rules := _rules(visit)) or not visit.get("corpus"):
        return ""
    options = corpus_input.read_options(visit)
    texts = first_transcripts(corpus_input.corpus(visit), options.layout, options.column)
    return render("mend_rules.html", previews=preview_rules(rules, texts), lines=len(texts))


def _choices(visit: Visit) -> list[OpenChoice]:
    """The open choices of the last run. Settling one makes that run out of date, but the table must stay."""
    run = STEP.last(visit)
    if not (run and run.result and run.result.subject == _subject(visit)):
        return []
    report: FixReport = run.result.report
    return report.choices.commonest()[:_KINDS_SHOWN]


def _chosen(visit: Visit) -> list[tuple[str, str]]:
    chosen = visit.under("mend/choose/")
    return [(kind, reading.strip()) for kind, reading in sorted(chosen.items()) if reading.strip()]


def _command(visit: Visit) -> str:
    try:
        name, rules, ticked = corpus_input.output_name(visit), _rules(visit), _ticked(visit)
    except InputError:  # The visitor sees the error when the step is run.
        return ""
    arguments = [
        *flag("changes", "changes.csv"),
        *flag("rejects", f"rejects-{name}" if _sets_aside(visit) else None),
        *flag("only", None if len(ticked) == len(FIX_CAUSES) else ",".join(ticked) or OWN_RULE),
        *(part for old, new, whole in rules for part in flag("replace-word" if whole else "replace", f"{old}={new}")),
        *(part for kind, reading in _chosen(visit) for part in flag("choose", f"{kind}={reading}")),
    ]
    return corpus_command(visit, "fix", [corpus_input.target(visit)], f"mended-{name}", *arguments)


def _finished(mended: _Mended) -> str:
    return render("mend_result.html", report=mended.report, files=mended.files, causes=CHANGE_ACTIONS)


def keep_lines_and_mend_only(visit: Visit, causes: Collection[str]) -> None:
    """For a test set, which must not lose a line."""
    visit.set(corpus_input.key(visit, "rejects"), "false")
    for cause in FIX_CAUSES:
        visit.set(corpus_input.key(visit, f"fix/{cause}"), "true" if cause in causes else "false")


def _ticked(visit: Visit) -> list[str]:
    return [cause for cause in FIX_CAUSES if visit.get(corpus_input.key(visit, f"fix/{cause}")) != "false"]


def _sets_aside(visit: Visit) -> bool:
    return visit.get(corpus_input.key(visit, "rejects")) != "false"


def _rules(visit: Visit) -> list[Rule]:
    """Rules and readings are kept for the next corpus, which is often the test set of this one."""
    lines = [*filter(str.strip, visit.get("mend/rules").split("\n"))]
    if len(lines) > _MOST_RULES:
        raise InputError(
            message("page-many-rules", "The page takes up to {most} rules. Use the command for more.", most=_MOST_RULES)
        )
    whole = visit.under("mend/whole-words/")
    return [rule._replace(whole_words=whole.get(rule.old) == "true") for rule in map(Rule.parsed, lines)]


def _mend(visit: Visit, _: str) -> None:
    corpus, options = corpus_input.corpus(visit), corpus_input.read_options(visit)
    tokenizer, ticked, rules = visit.tokenizer(*corpus_input.target(visit)), _ticked(visit), _rules(visit)
    name, chosen, subject = corpus_input.output_name(visit), _chosen(visit), _subject(visit)
    files = {"corpus": f"mended-{name}", "changes": "changes.csv"}
    if _sets_aside(visit):
        files["rejects"] = f"rejects-{name}"

    def work(run: corpus_run.CorpusRun) -> object:
        paths = {role: run.folder / name for role, name in files.items()}
        with corpus_run.workers() as pool:
            reports = mending(
                corpus,
                tokenizer,
                paths["corpus"],
                rejects=paths.get("rejects"),
                changes=paths["changes"],
                only=None if len(ticked) == len(FIX_CAUSES) else ticked,
                rules=rules,
                choose=chosen,
                layout=options.layout,
                column=options.column,
                executor=pool,
            )
            with closing(reports):
                for report in reports:
                    run.advance(report.lines, report.progress)
        return _Mended(report, files, subject)

    STEP.start(visit, work)


ACTIONS: dict[str, Action] = {"mend": _mend, **STEP.actions}
