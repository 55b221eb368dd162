"""The step Score: what a recogniser's errors owe to formatting and to its vocab. The corpus holds the references."""

import json
from contextlib import nullcontext, suppress
from typing import NamedTuple

from .. import InputError, Tokenizer, limits
from ..api import scoring
from ..api.coverage import LAYOUTS, Corpus
from ..languages import chosen_language
from ..messages import message
from ..reports import pages as reports
from . import corpus_input, corpus_run, corpus_upload, mend_step, storage
from .commands import Disk, as_path, command, command_for, flag
from .corpus_input import Target
from .corpus_step import CorpusStep
from .html import render
from .visit import Action, Download, Visit

_JSON = "score.json"


class _Sides(NamedTuple):
    references: Corpus
    hypotheses: Corpus | None


def _inputs(visit: Visit) -> object:
    target = _target(visit)
    models = corpus_input.inputs(visit, [target] if target else []), [card.id for card in visit.cards]
    return models, visit.get("hypotheses"), _choices(visit)


STEP = CorpusStep("score", _inputs)


def view(visit: Visit) -> str:
    hypotheses = None
    with suppress(InputError):  # The button says what is wrong.
        hypotheses = _sides(visit).hypotheses if visit.get("corpus") else _dropped(visit)
    label = message("label-score", "Score")
    return render(
        "score_step.html",
        visit=visit,
        hypotheses=hypotheses,
        layouts=LAYOUTS,
        uploading=corpus_upload.UPLOADING,
        rows=corpus_input.rows(visit),
        target=_target(visit),
        step=STEP.view(visit, label, _finished, _command(visit)),
    )


def _finished(score: scoring.Score) -> str:
    return render("score_result.html", score=score, file=_JSON, most_chars=limits.TEXT_CHARS)


def _choices(visit: Visit) -> tuple[str | None, str | None, bool]:
    layout, column = (visit.get(f"hypotheses/{name}").strip() or None for name in ("layout", "column"))
    return layout, column, visit.get("hypotheses/by-position") == "true"


def _dropped(visit: Visit) -> Corpus | None:
    return corpus_input.corpus(visit, "hypotheses") if visit.get("hypotheses") else None


def _sides(visit: Visit) -> _Sides:
    """Two files that were dropped together, such as ref.txt and hyp.txt, are told apart by their names."""
    corpus, hypotheses = corpus_input.corpus(visit), _dropped(visit)
    if hypotheses is None and len(corpus.files) == len(corpus.paths) == 2:
        first, second = sorted(corpus.files, key=lambda file: scoring.likeness_to_hypotheses(file.name))
        if scoring.likeness_to_hypotheses(first.name) < scoring.likeness_to_hypotheses(second.name):
            return _Sides(Corpus.of_file(first), Corpus.of_file(second))
    return _Sides(corpus, hypotheses)


def _target(visit: Visit) -> Target | None:
    """A sample says nothing about the visitor's errors, so one is used only if its scheme is ticked."""
    has_model = any(card.uploads or corpus_input.ticked_schemes(visit, card) for card in visit.cards)
    return corpus_input.target(visit) if has_model and corpus_input.rows(visit) else None


def _tokenizer(visit: Visit) -> Tokenizer | str | None:
    if target := _target(visit):
        return visit.tokenizer(*target)
    return scoring.why_no_scheme(visit.model(visit.card)) if visit.card.uploads else None


def _command(visit: Visit) -> str:
    try:
        sides, options, target = _sides(visit), corpus_input.read_options(visit), _target(visit)
    except InputError:
        return ""
    if any(side and len(side.paths) > 1 for side in sides):
        return ""  # The command takes one file or folder for each side.
    layout, column, by_position = _choices(visit)
    arguments = [
        *(as_path(side.paths[0].name) for side in sides if side),
        *flag("layout", options.layout),
        *flag("column", options.column),
        *flag("text-encoding", options.encoding),
        *flag("hypothesis-layout", layout),
        *flag("hypothesis-column", column),
        *["--by-position"] * by_position,
    ]
    if target:
        return command_for(visit, "score", [target], *arguments)
    disk = Disk(visit)
    model = ["--model", *disk.model(visit.card)] if visit.card.uploads else []
    return disk.explained([command("score", *arguments, *model, *flag("language", visit.text_language))])


def _score(visit: Visit, _: str) -> None:
    sides, options, tokenizer = _sides(visit), corpus_input.read_options(visit), _tokenizer(visit)
    layout, column, by_position = _choices(visit)
    language = chosen_language(visit.text_language) if visit.text_language else ""
    said = scoring.Side(sides.references, options.layout, options.column)

    def work(run: corpus_run.CorpusRun) -> scoring.Score:
        pairing = scoring.read_pairs(said, scoring.Side(sides.hypotheses, layout, column), by_position)
        with corpus_run.workers() if len(scoring.batches_of(pairing)) > 1 else nullcontext() as pool:
            score = scoring.scored(pairing, tokenizer, language, pool, run.advance)
        (run.folder / _JSON).write_text(json.dumps(score.as_json(), ensure_ascii=False), "utf-8", "backslashreplace")
        return score

    STEP.start(visit, work)


def _result(visit: Visit) -> scoring.Score | None:
    return run.result if (run := STEP.current(visit)) else None


def _report(visit: Visit, _: str) -> Download | None:
    if not (score := _result(visit)):
        return None  # The view says why.
    said, heard = _sides(visit)
    paths = [side.paths[0] if side.is_one_file else None for side in (said, heard or said)]
    tokenizers = [visit.tokenizer(*target)] if (target := _target(visit)) else []
    return Download("score.html", reports.of_score(score, paths[0], paths[1], tokenizers))


def _go_on(visit: Visit, remedy: str) -> None:
    """The next step must read the same references, which it might not recognise by itself."""
    if score := _result(visit):
        said, source = _sides(visit), score.references
        if said.references != corpus_input.corpus(visit) and said.hypotheses:
            visit.set("corpus", str(said.references.paths[0]))
            visit.set("hypotheses", str(said.hypotheses.paths[0]))
        for name, value in source.told.items():
            visit.set(corpus_input.key(visit, f"read/{name}"), value)
        if score.unwritable and remedy != "extend":
            mend_step.keep_lines_and_mend_only(visit, score.unwritable.causes_to_mend)
    visit.set("step", "extend" if remedy == "extend" else "mend")


def _use(visit: Visit, path: str) -> None:
    visit.forget_under("hypotheses/")
    visit.set("hypotheses", path)


ACTIONS: dict[str, Action] = {
    "score": _score,
    "report-score": _report,
    "after-score": _go_on,
    "use-hypotheses": _use,
    "use-hypotheses-files": lambda visit, path: _use(visit, str(corpus_upload.unpack(storage.uploaded_path(path)))),
    **STEP.actions,
}
