"""A result as one HTML file, which needs no script, no network and no server. It never imports Gradio."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from .. import InputError, Model, Tokenizer, __version__, limits
from ..api import vocabs
from ..api.coverage import CoverageReport
from ..files.source import explained_os_errors
from ..messages import message
from ..models.opening import as_model
from ..models.tokenizer import Load
from ..results import Encoding, FileIdentity, Found, Setup
from ..translation import translated
from . import corpus_report
from .html import prose, render

_STYLES = ("static/base.css", "static/tabs.css", "templates/report.css")  # all of static/ goes into the page too
# Users' text is escaped before these see it, so they can only match our own markup.
_EXCERPT = re.compile(r"<button [^>]*\bdata-text=[^>]*>(.*?)</button>", re.DOTALL)
_BUTTON = re.compile(r"<button\b.*?</button>", re.DOTALL)
_FOR_SCRIPTS = re.compile(r' (?:data-span|tabindex)="[^"]*"')


class Origin(NamedTuple):
    """What a part of a report was made from."""

    name: str
    files: dict[str, FileIdentity]  # an empty hash is one that is not known
    settings: dict[str, Found]
    uses_samples: bool = False


class Line(NamedTuple):
    text: str
    sections: list[str]  # the HTML of each result


class Bounded(NamedTuple):
    page: str
    cut: str | None  # says what was left out


def of_comparison(tokenizers: Sequence[Tokenizer], lines: Iterable[Sequence[Encoding]]) -> str:
    """Each of `lines` has a result for each tokenizer."""
    loads = [tokenizer.predict_load() for tokenizer in tokenizers]
    return _comparison(tokenizers, [Line(results[0].text, [*map(_section, results, loads)]) for results in lines])


def of_texts(tokenizers: Sequence[Tokenizer], texts: Sequence[str], refusals: Iterable[str]) -> Bounded:
    """A comparison of a limited size. Only one result is in memory at a time, and none is made past the limit."""
    loads = [tokenizer.predict_load() for tokenizer in tokenizers]
    lines: list[Line] = []
    room, cut = limits.PAGE_REPORT_BYTES, None
    for (number, text), (tokenizer, load) in product(enumerate(texts, 1), zip(tokenizers, loads, strict=True)):
        try:
            section = _section(tokenizer.encode(text), load)
        except InputError as error:
            section = render("error.html", message=f"{tokenizer.setup.scheme}: {translated(error.message)}")
        heading = text[: limits.TEXT_CHARS]
        room -= len((section + (prose(heading) if len(lines) < number else "")).encode(errors="replace"))
        if room < 0:
            cut = message(
                "report-cut",
                "The report reached its limit of {megabytes} MB at line {line} of {lines}, so the results from there "
                "on are missing. Give fewer lines or rows, or use the command line.",
                megabytes=limits.PAGE_REPORT_BYTES // limits.MB,
                line=number,
                lines=len(texts),
            )
            break
        if len(lines) < number:
            lines.append(Line(heading, []))
        lines[-1].sections.append(section)
    return Bounded(_comparison(tokenizers, lines, refusals, cut), cut)


def _section(result: Encoding, load: Load | None) -> Markup:
    return Markup(_FOR_SCRIPTS.sub("", render("report_result.html", result=result, load=load)))


def _comparison(
    tokenizers: Sequence[Tokenizer], lines: list[Line], refusals: Iterable[str] = (), cut: str | None = None
) -> str:
    body = render("report_comparison.html", lines=lines, refusals=refusals, cut=cut)
    return _page(message("report-comparison", "Comparison"), body, map(origin_of, tokenizers))


def of_check(files: Model, model_size: int | None = None, is_sample: bool = False) -> str:
    model = as_model(files)
    report, (makeup, specials) = vocabs.check(model, model_size), vocabs.composition(model)
    fits = [] if model.is_known else [candidate for candidate in model.ranking() if candidate.fits]
    body = render(
        "vocab_report.html", is_sample=False, report=report, bad_size=False, fits=fits, specials=specials, makeup=makeup
    )
    used = {str(role): FileIdentity(file.name, file.sha256) for role, file in model.files.given.items()}
    identity = model.identify()
    size = identity.output_size if model_size is None else Found(model_size, "user")
    settings = (identity.settings if report.own_loaders is not None else {}) | ({"model-size": size} if size else {})
    origin = Origin(model.name or report.files["vocab"], used | _configs(model), settings, is_sample)
    return _page(message("report-check", "Check of a vocab"), body, [origin])


def of_coverage(report: CoverageReport, corpus: Path | None, tokenizers: Sequence[Tokenizer] = ()) -> str:
    return of_digest(corpus_report.digest(copy(report)), corpus, tokenizers)


def of_digest(shown: dict[str, Any], corpus: Path | None, tokenizers: Sequence[Tokenizer] = ()) -> str:
    """The tokenizers add what a report does not keep: the configs and the language."""
    body = _BUTTON.sub("", _EXCERPT.sub(r"<div>\1</div>", str(corpus_report.view(shown, files={}))))
    name = shown["report"].corpus.name
    origins = [*map(origin_of, tokenizers)] or [_origin(part["setup"]) for part in shown["parts"]]
    return _page(
        message("report-coverage", "Coverage of a corpus"),
        Markup(re.sub(r"<details\b(?![^>]* open\b)", "<details open", body)),
        [Origin(name, {message("report-corpus", "corpus"): FileIdentity(name, _hash(corpus))}, {}), *origins],
    )


def origin_of(tokenizer: Tokenizer) -> Origin:
    origin, language = _origin(tokenizer.setup), tokenizer.text_language
    return origin._replace(
        files=origin.files | _configs(tokenizer.model),
        settings=origin.settings | ({"--language": Found(language, "")} if language else {}),
    )


def _origin(setup: Setup) -> Origin:
    return Origin(
        " · ".join(filter(None, (setup.model, setup.scheme))), setup.files, setup.settings, setup.uses_samples
    )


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


def _page(title: str, body: str, origins: Iterable[Origin]) -> str:
    style = "\n".join((Path(__file__).parents[1] / "web" / name).read_text("utf-8") for name in _STYLES)
    page = render("report.html", title=title, body=body, origins=origins, style=Markup(style), version=__version__)
    return str(page).encode(errors="backslashreplace").decode()  # a file's name may hold bytes that are no text
