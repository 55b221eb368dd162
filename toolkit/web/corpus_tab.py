"""The Corpus tab: what a whole training set loses under each scheme."""

from contextlib import suppress
from pathlib import Path

from .. import SCHEME_NAMES, InputError, convert, limits
from ..api.coverage import LAYOUTS, CorpusFile, preview
from ..api.vocabs import samples_of
from ..messages import message
from . import corpus_report, corpus_run, storage
from .html import render, shown_or_error
from .uploads import new_id
from .visit import Action, Download, Visit
from .workspace import Card

_BLOCK_BYTES = 1 << 18  # small, so that progress moves and Cancel is heard


def view(visit: Visit) -> str:
    run = corpus_run.named(visit.get("run"))
    is_current = run is not None and not visit.expired and run.inputs == _inputs(visit)
    if run and run.is_going and not is_current:
        run.cancelled = True
    return render(
        "corpus_tab.html",
        visit=visit,
        layouts=LAYOUTS,
        schemes=SCHEME_NAMES,
        chosen=_chosen_schemes(visit),
        preview=shown_or_error(_preview, visit),
        run=run,
        report=corpus_report.view(run.result) if run and run.result and is_current else None,
        is_current=is_current,
        limit=limits.PAGE_CORPUS_BYTES,
    )


def keep_alive(visit: Visit) -> None:
    """The corpus and its report stay for as long as the page is open, whichever tab it shows."""
    with suppress(InputError):
        storage.keep(_path(visit))
    if run := corpus_run.named(visit.get("run")):
        run.keep_alive()


def _path(visit: Visit) -> Path:
    if not visit.get("corpus"):
        raise InputError(
            message("page-no-corpus", "There is no corpus yet. Drop a file of transcripts in the box above.")
        )
    with suppress(InputError):  # the path is from before a restart
        if (path := storage.uploaded_path(visit.get("corpus"))).exists():
            return path
    raise InputError(message("page-corpus-gone", "The corpus is no longer on the server. Drop it in again."))


def _reading(visit: Visit) -> dict[str, str]:
    chosen = visit.under(f"{visit.get('corpus-id')}:")
    return {name: value.strip() for name, value in chosen.items() if value.strip()}


def _corpus(visit: Visit) -> CorpusFile:
    return CorpusFile(_path(visit), _reading(visit).get("encoding"), limits.PAGE_CORPUS_UNPACKED_BYTES, _BLOCK_BYTES)


def _preview(visit: Visit) -> str:
    if not visit.get("corpus"):
        return render("corpus_preview.html", layout=None)
    layout, first = preview(_corpus(visit), _reading(visit).get("layout"), _reading(visit).get("column"))
    return render("corpus_preview.html", layout=layout, first=first)


def _chosen_schemes(visit: Visit) -> list[str]:
    return [name for name in SCHEME_NAMES if visit.choice(f"corpus/{name}") == "true"]


def _rows(visit: Visit) -> list[tuple[Card, str]]:
    """Each model under the schemes that were ticked for it, or else under its own."""
    rows = []
    for card in visit.cards:
        ticked = [name for name in SCHEME_NAMES if visit.choice(f"corpus/{name}", card) == "true"]
        with suppress(InputError):  # a toolkit that is not covered, as its card says
            rows += [(card, name) for name in ticked or visit.model(card).schemes("coverage")]
    return rows


def _inputs(visit: Visit) -> object:
    """All that a report depends on."""
    rows = [(card.id, len(card.uploads), name, visit.settings(card, name)) for card, name in _rows(visit)]
    return visit.get("corpus-id"), _reading(visit), rows


def _use_corpus(visit: Visit, path: str) -> None:
    visit.set("corpus", path)
    visit.set("corpus-id", new_id())


def _measure(visit: Visit, _: str) -> None:
    corpus_run.discard(visit.get("run"))
    visit.forget(["run"])
    corpus, reading = _corpus(visit), _reading(visit)
    if not (tokenizers := [visit.tokenizer(*row) for row in _rows(visit)]):
        raise InputError(
            message(
                "page-no-scheme", "No scheme fits these files. Add the model's bpe.model or lexicon, or pick a scheme."
            )
        )

    def work(run: corpus_run.Run) -> object:
        return corpus_report.digest(
            corpus_run.measure(run, corpus, tokenizers, reading.get("layout"), reading.get("column"))
        )

    visit.set("run", corpus_run.start(_inputs(visit), work))


def _cancel(visit: Visit, _: str) -> None:
    if (run := corpus_run.named(visit.get("run"))) and run.is_going:
        run.cancelled = True


def _download(visit: Visit, name: str) -> Download | None:
    """Nothing, if the report has expired or is out of date. The view then says so."""
    run = corpus_run.named(visit.get("run"))
    paths = run.folder.glob("*") if run and not visit.expired and run.inputs == _inputs(visit) else ()
    return next((Download(name, address=storage.address(path)) for path in paths if path.name == name), None)


def _download_extended(visit: Visit, position: str) -> Download | None:
    run = corpus_run.named(visit.get("run"))
    if not (run and run.result and run.inputs == _inputs(visit)):
        return None
    card, scheme = _rows(visit)[int(position)]
    model = visit.model(card) if card.uploads else samples_of(scheme)
    made = convert(model, add=run.result["parts"][int(position)]["added"])
    visit.tell("download-extended", made.changes)
    return Download(made.file_name, made.text)


ACTIONS: dict[str, Action] = {
    "use-corpus": _use_corpus,
    "measure": _measure,
    "cancel": _cancel,
    "download-extended": _download_extended,
    "download-report": _download,
}
