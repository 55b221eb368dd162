"""The Corpus tab: a training set, and the steps that can be taken with it."""

import shutil
from contextlib import suppress
from types import ModuleType
from typing import NamedTuple

from .. import InputError
from ..api.catalog import scheme_names
from ..api.coverage import LAYOUTS, preview
from ..files.model.samples import SAMPLES
from ..messages import message
from . import (
    build_step,
    corpus_input,
    corpus_run,
    corpus_upload,
    extend_step,
    measure_step,
    mend_step,
    score_step,
    storage,
)
from .html import render, shown_or_error
from .uploads import new_id
from .visit import Action, Visit


class _OfferedStep(NamedTuple):
    label: str
    module: ModuleType


STEPS = {
    "measure": _OfferedStep(message("step-measure", "Measure the losses"), measure_step),
    "mend": _OfferedStep(message("step-mend", "Mend the corpus"), mend_step),
    "extend": _OfferedStep(message("step-extend", "Extend the vocab"), extend_step),
    "build": _OfferedStep(message("step-build", "Build and choose"), build_step),
    "score": _OfferedStep(message("step-score", "Score the errors"), score_step),
}


def view(visit: Visit) -> str:
    step = visit.get("step") if visit.get("step") in STEPS else "measure"
    return render(
        "corpus_tab.html",
        visit=visit,
        offers_example=_has_nothing_uploaded(visit),
        layouts=LAYOUTS,
        schemes=scheme_names(),
        chosen=corpus_input.ticked_schemes(visit),
        preview=shown_or_error(_preview, visit),
        steps={name: each.label for name, each in STEPS.items()},
        step=step,
        shown=shown_or_error(STEPS[step].module.view, visit),
        uploading=corpus_upload.UPLOADING,
    )


def keep_alive(visit: Visit) -> None:
    """The corpus and its results stay for as long as the page is open, whichever tab it shows."""
    for name in ("corpus", "hypotheses"):
        with suppress(InputError):
            corpus_upload.keep(corpus_input.path(visit, name))
    for run in filter(None, map(corpus_run.named, visit.under("run/").values())):
        run.keep_alive()


def _preview(visit: Visit) -> str:
    if not visit.get("corpus"):
        return render("corpus_preview.html", corpus=None)
    options = corpus_input.read_options(visit)
    corpus, first = preview(corpus_input.corpus(visit), options.layout, options.column)
    return render("corpus_preview.html", corpus=corpus, first=first)


def _use_corpus(visit: Visit, path: str) -> None:
    visit.set("corpus", path)
    visit.set("corpus-id", new_id())


def _use_files(visit: Visit, path: str) -> None:
    _use_corpus(visit, str(corpus_upload.unpack(storage.uploaded_path(path))))


def _has_nothing_uploaded(visit: Visit) -> bool:
    has_own_corpus = visit.get("corpus") and not visit.get(corpus_input.key(visit, "example"))
    return not (visit.expired or visit.workspace.cards or has_own_corpus or visit.get("hypotheses"))


def _try_example(visit: Visit, file: str, scheme: str, step: str) -> None:
    """The visitor gets a copy, which is kept and deleted as an upload is."""
    _use_corpus(visit, str(shutil.copyfile(SAMPLES / file, storage.new_folder() / file)))
    visit.set(corpus_input.key(visit, "example"), step)
    visit.forget_under(visit.key("corpus/"))
    visit.set(visit.key(f"corpus/{scheme}"), "true")
    visit.set("step", step)
    STEPS[step].module.ACTIONS[step](visit, "")


ACTIONS: dict[str, Action] = {
    "use-corpus": _use_corpus,
    "use-corpus-files": _use_files,
    "example-corpus": lambda visit, _: _try_example(visit, "example-corpus.txt", "cjkchar", "measure"),
    "example-score": lambda visit, _: _try_example(visit, "example-manifest.json", "wav2vec2", "score"),
}
for _step in STEPS.values():
    ACTIONS |= _step.module.ACTIONS
