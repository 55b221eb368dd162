"""A result as one HTML file, which needs no script, no network and no server. It never imports Gradio."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from .. import InputError, Model, Tokenizer, __version__, limits
from ..api import vocabs
from ..api.coverage import CoverageReport
from ..api.scoring import Score
from ..files.source import explained_os_errors
from ..messages import message
from ..models.opening import as_model
from ..results import Encoding, FileIdentity, Found, Setup
from ..translation import translated
from .digest import CoverageDigest, digest_of
from .grid_html import draw_grid
from .html import Templates, style, writable
from .views import guesses_for

render = Templates().render

_WIDTH = 1_200  # as in report.css
_LEAST_BYTES_A_TOKEN = 40


class Provenance(NamedTuple):
    """What a part of a report was made from."""

    name: str
    files: dict[str, FileIdentity]  # A hash is empty if it is not known.
    settings: dict[str, Found]
    uses_samples: bool = False


class _LineResults(NamedTuple):
    results: list[Encoding]
    errors: list[str]
    is_whole: bool


class BoundedReport(NamedTuple):
    page: str
    cut: str | None  # It says what was left out.


def of_comparison(
    tokenizers: Sequence[Tokenizer], lines: Iterable[Sequence[Encoding]], refusals: Iterable[str] = ()
) -> str:
    """Every result is in it. A grid takes much room, so the lines past the page's limit list their tokens instead."""
    drawn, room = [], limits.PAGE_REPORT_BYTES
    for results in lines:
        drawn.append(_line(results, has_grid=room > 0))
        room -= _size(drawn[-1])
    return _comparison(tokenizers, drawn, refusals)


def of_texts(tokenizers: Sequence[Tokenizer], texts: Sequence[str], refusals: Iterable[str]) -> BoundedReport:
    """A comparison of a limited size. Only one line's results are in memory, and none is made past the limit."""
    lines = []
    room, cut = limits.PAGE_REPORT_BYTES, None
    for number, text in enumerate(texts, 1):
        results, errors, is_whole = _results_within(tokenizers, text, room)
        drawn = _line(results, text[: limits.TEXT_CHARS], errors)
        while results and _size(drawn) > room:
            results, is_whole = results[: len(results) // 2], False
            drawn = _line(results, text, errors)
        room -= _size(drawn)
        if room >= 0 and (results or is_whole):
            lines.append(drawn)
        if room < 0 or not is_whole:
            cut = message(
                "report-cut",
                "The report reached its limit of {megabytes} MB at line {line} of {lines}, so the results from there "
                "on are missing. Give fewer lines or rows, or use the command line.",
                megabytes=limits.PAGE_REPORT_BYTES // limits.MB,
                line=number,
                lines=len(texts),
            )
            break
    return BoundedReport(_comparison(tokenizers, lines, refusals, cut), cut)


def _results_within(tokenizers: Sequence[Tokenizer], text: str, room: int) -> _LineResults:
    results: list[Encoding] = []
    errors: list[str] = []
    for tokenizer in tokenizers:
        try:
            result = tokenizer.encode(text)
        except InputError as error:
            errors.append(f"{_title(tokenizer.model.name, tokenizer.scheme.name)}: {translated(error.message)}")
            continue
        if (room := room - _LEAST_BYTES_A_TOKEN * len(result.tokens)) < 0:
            return _LineResults(results, errors, is_whole=False)
        results.append(result)
    return _LineResults(results, errors, is_whole=True)


def _line(results: Sequence[Encoding], text: str = "", errors: Sequence[str] = (), has_grid: bool = True) -> Markup:
    grid = draw_grid(results, [*map(_row_title, results)], _WIDTH) if results and has_grid else None
    return render(
        "compared_line.html", text=results[0].text if results else text, grid=grid, results=results, errors=errors
    )


def _row_title(result: Encoding) -> str:
    """The grid names the model under it."""
    if result.basis == "guess":
        return message("report-row-guess", "{scheme} (guess)", scheme=result.scheme)
    if result.basis == "sample":
        return message("report-row-sample", "{scheme} (sample)", scheme=result.scheme)
    return result.scheme


def _size(html: str) -> int:
    return len(html.encode(errors="replace"))


def _title(model: str | None, scheme: str) -> str:
    return " · ".join(filter(None, (model, scheme)))


def _comparison(
    tokenizers: Sequence[Tokenizer], lines: list[Markup], refusals: Iterable[str], cut: str | None = None
) -> str:
    doubts: dict[str, list[str]] = {}
    for each in tokenizers:
        if each.basis.doubt:
            doubts.setdefault(each.basis.doubt, []).append(_title(each.model.name, each.scheme.name))
    body = render("comparison.html", lines=lines, doubts=doubts, refusals=refusals, cut=cut)
    return _page(message("report-comparison", "Comparison"), body, map(_of_tokenizer, tokenizers))


def of_check(files: Model, model_size: int | None = None, is_sample: bool = False) -> str:
    model = as_model(files)
    report, (makeup, specials) = vocabs.check(model, model_size), vocabs.composition(model)
    guesses = {} if model.is_known else guesses_for(model)
    body = render("check.html", report=report, guesses=guesses, specials=specials, makeup=makeup)
    used = {str(role): FileIdentity(file.name, file.sha256) for role, file in model.files.given.items()}
    identity = model.identify()
    size = identity.output_size if model_size is None else Found(model_size, "user")
    settings = (identity.settings if report.own_loaders is not None else {}) | ({"model-size": size} if size else {})
    provenance = Provenance(model.name or report.files["vocab"], used | _configs(model), settings, is_sample)
    return _page(message("report-check", "Check of a vocab"), body, [provenance])


def of_coverage(report: CoverageReport, corpus: Path | None, tokenizers: Sequence[Tokenizer] = ()) -> str:
    return of_digest(digest_of(report), corpus, tokenizers)


def of_digest(digest: CoverageDigest, corpus: Path | None, tokenizers: Sequence[Tokenizer] = ()) -> str:
    """The tokenizers add what a report does not keep: the configs and the language."""
    name = digest.report.corpus.name
    provenances = [*map(_of_tokenizer, tokenizers)] or [_of_setup(part["setup"]) for part in digest.parts]
    return _page(
        message("report-coverage", "Coverage of a corpus"),
        render("coverage.html", is_unfolded=True, **digest._asdict()),
        [Provenance(name, {message("report-corpus", "corpus"): FileIdentity(name, _hash(corpus))}, {}), *provenances],
    )


def of_score(
    score: Score, references: Path | None, hypotheses: Path | None, tokenizers: Sequence[Tokenizer] = ()
) -> str:
    files: dict[str, FileIdentity] = {
        message("score-references", "References"): FileIdentity(score.references.name, _hash(references)),
        message("score-hypotheses", "Hypotheses"): FileIdentity(score.hypotheses.name, _hash(hypotheses)),
    }
    language = {"--language": Found(score.language, "")} if score.language else {}
    models = [*map(_of_tokenizer, tokenizers)] or [*map(_of_setup, filter(None, [score.setup]))]
    body = render("score.html", score=score)
    title = message("report-score", "Score of a recogniser")
    return _page(title, body, [Provenance(score.references.name, files, language), *models])


def _of_tokenizer(tokenizer: Tokenizer) -> Provenance:
    provenance, language = _of_setup(tokenizer.setup), tokenizer.text_language
    return provenance._replace(
        files=provenance.files | _configs(tokenizer.model),
        settings=provenance.settings | ({"--language": Found(language, "")} if language else {}),
    )


def _of_setup(setup: Setup) -> Provenance:
    return Provenance(_title(setup.model, setup.scheme), setup.files, setup.settings, setup.uses_samples)


def _configs(model: Model) -> dict[str, FileIdentity]:
    """Weights are never read, so an ONNX file that gave its metadata has no hash."""
    return {
        message("report-config", "config {number}", number=number): FileIdentity(
            member.path, "" if member.is_weights else hashlib.sha256(member.source().data).hexdigest()
        )
        for number, member in enumerate(model.configs, 1)
    }


def _hash(path: Path | None) -> str:
    if path is None or not path.is_file():  # a pipe cannot be read again
        return ""
    with explained_os_errors(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _page(title: str, body: str, parts: Iterable[Provenance]) -> str:
    css = style("colors", "results", "report")
    return writable(render("report.html", title=title, body=body, provenances=parts, style=css, version=__version__))
