"""The step Mend: the same corpus back, with the fixes that the visitor chose."""

from contextlib import closing

from ..api.mending import CHANGE_ACTIONS, FIX_CAUSES, OWN_RULE, FixReport, mending
from ..errors import InputError
from ..messages import message
from . import corpus_input, corpus_run
from .commands import corpus_command, flag
from .corpus_step import Step
from .html import render
from .visit import Action, Visit


def _inputs(visit: Visit) -> object:
    choices = _ticked(visit), _rules_text(visit), _sets_aside(visit)
    return corpus_input.inputs(visit, [corpus_input.target(visit)]), choices


STEP = Step("mend", _inputs)


def view(visit: Visit) -> str:
    return render(
        "mend_step.html",
        visit=visit,
        rows=corpus_input.rows(visit),
        target=corpus_input.target(visit),
        causes=FIX_CAUSES,
        run=STEP.view(visit, message("label-mend", "Mend the corpus"), _finished, _command(visit)),
    )


def _command(visit: Visit) -> str:
    try:
        name, rules, ticked = corpus_input.output_name(visit), _rules(visit), _ticked(visit)
    except InputError:  # running the step says why
        return ""
    arguments = [
        *flag("changes", "changes.csv"),
        *flag("rejects", f"rejects-{name}" if _sets_aside(visit) else None),
        *flag("only", None if len(ticked) == len(FIX_CAUSES) else ",".join(ticked) or OWN_RULE),
        *(part for old, new in rules for part in flag("replace", f"{old}={new}")),
    ]
    return corpus_command(visit, "fix", [corpus_input.target(visit)], f"mended-{name}", *arguments)


def _finished(result: tuple[FixReport, dict[str, str]]) -> str:
    report, files = result
    return render("mend_report.html", report=report, files=files, causes=CHANGE_ACTIONS)


def _ticked(visit: Visit) -> list[str]:
    return [cause for cause in FIX_CAUSES if visit.get(corpus_input.key(visit, f"fix/{cause}")) != "false"]


def _sets_aside(visit: Visit) -> bool:
    return visit.get(corpus_input.key(visit, "rejects")) != "false"


def _rules_text(visit: Visit) -> str:
    return visit.get(corpus_input.key(visit, "rules"))


def _rules(visit: Visit) -> list[tuple[str, str]]:
    rules = []
    for number, line in enumerate(_rules_text(visit).split("\n"), 1):
        old, sign, new = line.partition("=")
        if old and sign:
            rules.append((old, new))
        elif line.strip():
            raise InputError(message("page-bad-rule", "Rule {number} must have the form FROM=TO.", number=number))
    return rules


def _mend(visit: Visit, _: str) -> None:
    corpus, reading = corpus_input.corpus(visit), corpus_input.reading(visit)
    tokenizer, ticked, rules = visit.tokenizer(*corpus_input.target(visit)), _ticked(visit), _rules(visit)
    name = corpus_input.output_name(visit)
    files = {"corpus": f"mended-{name}", "changes": "changes.csv"}
    if _sets_aside(visit):
        files["rejects"] = f"rejects-{name}"

    def work(run: corpus_run.Run) -> object:
        paths = {role: run.folder / name for role, name in files.items()}
        with corpus_run.workers() as pool:
            reports = mending(
                corpus,
                tokenizer,
                paths["corpus"],
                rejects=paths.get("rejects"),
                changes=paths["changes"],
                only=None if len(ticked) == len(FIX_CAUSES) else ticked,
                replace=rules,
                layout=reading.get("layout"),
                column=reading.get("column"),
                executor=pool,
            )
            with closing(reports):
                for report in reports:
                    run.advance(report.lines, report.progress)
        return report, files

    STEP.start(visit, work)


ACTIONS: dict[str, Action] = {"mend": _mend, **STEP.actions}
