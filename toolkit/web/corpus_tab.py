"""The Corpus tab: what a whole training set loses under each scheme."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from .. import limits
from ..coverage.fold import open_corpus
from ..diagnosis.fit import corpus_schemes
from ..errors import InputError
from ..files.corpus import Block, CorpusFile
from ..files.layouts import LAYOUTS, Layout
from ..schemes import SCHEMES
from ..tokenizer import scheme_of
from . import corpus_report, corpus_run, storage
from .html import render, shown_or_error
from .visit import Action, Download, Visit
from .workspace import new_id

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
        schemes=SCHEMES,
        chosen=_chosen_schemes(visit),
        preview=shown_or_error(_preview, visit),
        run=run,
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
        raise InputError("There is no corpus yet. Drop a file of transcripts in the box above.")
    with suppress(InputError):  # the path is from before a restart
        if (path := storage.uploaded_path(visit.get("corpus"))).exists():
            return path
    raise InputError("The corpus is no longer on the server. Drop it in again.")


def _reading(visit: Visit) -> dict[str, str]:
    chosen = visit.under(f"{visit.get('corpus-id')}:")
    return {name: value.strip() for name, value in chosen.items() if value.strip()}


def _open(visit: Visit) -> tuple[Layout, Iterator[Block]]:
    reading = _reading(visit)
    corpus = CorpusFile(_path(visit), reading.get("encoding"), limits.PAGE_CORPUS_UNPACKED_BYTES, _BLOCK_BYTES)
    return open_corpus(corpus, reading.get("layout"), reading.get("column"))


def _preview(visit: Visit) -> str:
    if not visit.get("corpus"):
        return render("corpus_preview.html", layout=None)
    layout, blocks = _open(visit)
    records = layout.records(next(blocks))
    first = [*islice(zip(records.numbers, records.texts, strict=True), 4)]
    return render("corpus_preview.html", layout=layout, first=first)


def _chosen_schemes(visit: Visit) -> list[str]:
    return [name for name in SCHEMES if visit.choice(f"corpus/{name}") == "true"]


def _schemes(visit: Visit) -> list[str]:
    return _chosen_schemes(visit) or corpus_schemes(visit.files())


def _inputs(visit: Visit) -> object:
    """All that a report depends on."""
    files = [upload.id for upload in visit.workspace.in_use.values()]
    vocabs = {name: visit.choice(f"row/{name}/vocab") for name in _schemes(visit)}
    rows = [(name, visit.settings(name), id in visit.workspace.vocabs and id) for name, id in vocabs.items()]
    return visit.get("corpus-id"), _reading(visit), files, rows


def _use_corpus(visit: Visit, path: str) -> None:
    visit.set("corpus", path)
    visit.set("corpus-id", new_id())


def _measure(visit: Visit, _: str) -> None:
    corpus_run.discard(visit.get("run"))
    visit.forget(["run"])
    layout, blocks = _open(visit)
    if not (schemes := [scheme_of(visit.tokenizer(name)) for name in _schemes(visit)]):
        raise InputError("No scheme fits these files. Add the model's bpe.model or lexicon, or pick a scheme.")

    def work(run: corpus_run.Run) -> str:
        return corpus_report.view(corpus_run.measure(run, layout, blocks, schemes), run.folder)

    visit.set("run", corpus_run.start(_inputs(visit), work))


def _cancel(visit: Visit, _: str) -> None:
    if (run := corpus_run.named(visit.get("run"))) and run.is_going:
        run.cancelled = True


def _download(visit: Visit, name: str) -> Download | None:
    """Nothing, if the report has expired or is out of date. The view then says so."""
    run = corpus_run.named(visit.get("run"))
    paths = run.folder.glob("*") if run and not visit.expired and run.inputs == _inputs(visit) else ()
    return next((Download(name, address=storage.address(path)) for path in paths if path.name == name), None)


ACTIONS: dict[str, Action] = {
    "use-corpus": _use_corpus,
    "measure": _measure,
    "cancel": _cancel,
    "download-report": _download,
}
