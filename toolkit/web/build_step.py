"""The step Build and choose: a new vocab from the corpus, and the table that compares all the models."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from ..api import building, coverage
from ..errors import InputError
from ..files.saving import save_zip
from ..messages import message
from ..models.opening import Member
from . import corpus_input, corpus_run, storage
from .commands import command, corpus_arguments, flag
from .corpus_step import CorpusStep, first_transcripts
from .html import render
from .uploads import Home, Upload, new_id
from .visit import Action, Download, Visit

if TYPE_CHECKING:
    from ..corpus.building.vocab import BuiltVocab

BUILD = CorpusStep("build", lambda visit: (corpus_input.inputs(visit, []), _choices(visit)))
CHOOSE = CorpusStep("choose", lambda visit: corpus_input.inputs(visit, corpus_input.rows(visit)))


class _BuildChoices(NamedTuple):
    scheme: str
    size: str  # as it was typed
    hold_out: bool


def view(visit: Visit) -> str:
    if is_choosing := visit.get("build/part") == "choose":
        shown = CHOOSE.view(visit, message("label-choose", "Compare the models"), partial(_comparison_view, visit))
    else:
        shown = BUILD.view(
            visit, message("label-build", "Build the vocab"), partial(_built_view, visit), _command(visit)
        )
    schemes, scheme = building.buildable(), _choices(visit).scheme
    return render("build_step.html", is_choosing=is_choosing, schemes=schemes, scheme=scheme, shown=shown)


def _command(visit: Visit) -> str:
    scheme, size, hold_out = _choices(visit)
    try:
        corpus = corpus_arguments(visit)
    except InputError:  # there is no corpus yet
        return ""
    return command(
        "build", *corpus, "new-vocab", "--scheme", scheme, *flag("size", size), *["--all-lines"] * (not hold_out)
    )


def _built_view(visit: Visit, built: "BuiltVocab") -> str:
    return render("build_result.html", visit=visit, built=built, name=_name(built))


def _comparison_view(visit: Visit, comparison: coverage.Comparison) -> str:
    return render("build_comparison.html", visit=visit, comparison=comparison, columns=comparison.columns())


def _name(built: "BuiltVocab") -> str:
    return f"{built.scheme}-{built.size}"


def _choices(visit: Visit) -> _BuildChoices:
    schemes = building.buildable()
    scheme = visit.get("build/scheme") if visit.get("build/scheme") in schemes else _suggested(visit)
    size = visit.get("build/size").strip() if schemes[scheme] else ""
    return _BuildChoices(scheme, size, visit.get("build/all-lines") != "true")


def _suggested(visit: Visit) -> str:
    options = corpus_input.read_options(visit)
    try:
        return _suggested_for(corpus_input.corpus(visit), options.layout, options.column)
    except InputError:  # The preview says why the corpus cannot be read.
        return "bpe"


@lru_cache(maxsize=8)
def _suggested_for(corpus: coverage.Corpus, layout: str | None, column: str | None) -> str:
    return building.suggested_scheme(first_transcripts(corpus, layout, column))


def _build(visit: Visit, _: str) -> None:
    corpus, options = corpus_input.corpus(visit), corpus_input.read_options(visit)
    scheme, size, hold_out = _choices(visit)
    if size and not (size.isdecimal() and len(size) < 10):
        raise InputError(message("page-build-size", "Write the size in digits, such as 500."))

    def work(run: corpus_run.CorpusRun) -> object:
        build = building.Build(scheme, int(size) if size else None, hold_out)
        with corpus_run.workers() as pool:
            built = build.run(corpus, options.layout, options.column, run.advance, pool)
        run.stop_if_unwanted()
        save_zip(built.files, run.folder / f"{_name(built)}.zip")
        return built

    BUILD.start(visit, work)


def _keep(visit: Visit, _: str) -> None:
    if not ((run := BUILD.current(visit)) and run.result):
        return
    home = Home(new_id(), _name(run.result), origin=f"{_name(run.result)}.zip")
    uploads = [Upload(Member.of_bytes(name, data), home) for name, data in run.result.files.items()]
    visit.keep(visit.workspace.adding(uploads))
    visit.set("build/part", "choose")
    _choose(visit, "")


def _choose(visit: Visit, _: str) -> None:
    corpus, options = corpus_input.corpus(visit), corpus_input.read_options(visit)
    tokenizers = corpus_input.tokenizers(visit)

    def work(run: corpus_run.CorpusRun) -> object:
        return corpus_run.count(run, corpus, tokenizers, options.layout, options.column).compared()

    CHOOSE.start(visit, work)


def _save_row(visit: Visit, number: str) -> Download | None:
    """The files of a built vocab in the table. The step's own result holds only the vocab that was built last."""
    if not ((run := CHOOSE.current(visit)) and run.result):
        return None
    for at, (target, row) in enumerate(zip(corpus_input.rows(visit), run.result.rows, strict=True)):
        if str(at) == number:
            members = [upload.member for upload in target.card.uploads if not upload.member.is_weights]
            path = run.folder / f"{row['scheme']}-{row['size']}.zip"
            path.unlink(missing_ok=True)
            save_zip({member.path: member.source().data for member in members}, path)
            return Download(path.name, address=storage.address(path))
    return None


ACTIONS: dict[str, Action] = {
    "build": _build,
    "keep-built": _keep,
    "choose": _choose,
    "save-built": _save_row,
    **BUILD.actions,
    **CHOOSE.actions,
}
