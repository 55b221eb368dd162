"""The Keywords tab: a verdict on each line of a list, and the file for the toolkit."""

from pathlib import Path

import gradio as gr

from toolkit import limits
from toolkit.diagnosis.fit import fitting_schemes
from toolkit.diagnosis.keywords import KINDS, KeywordList, Kind, check_keywords
from toolkit.errors import InputError
from toolkit.files.source import Source
from toolkit.schemes import SCHEMES
from toolkit.schemes.base import Scheme
from toolkit.tokenizer import scheme_of
from toolkit.web import downloads
from toolkit.web.files_panel import ENCODINGS
from toolkit.web.html import render
from toolkit.web.session import Session, Visit, error_html, hidden_box, panel, parse_box

LABEL = "Keywords"

_AUTOMATIC = "automatic"
_SAMPLE_SCHEME = "ppinyin"
_SAMPLE = "小爱同学 :2.0 #0.6 @小爱同学\n你好 问问 :3.5 @你好问问\n打开银行 @打开银行\n小艾同学 @小艾同学"
_LINES_SHOWN = 200


def build(session: Session) -> None:
    names = [name for name, scheme in SCHEMES.items() if scheme.keyword_file]
    with gr.Row():
        text = gr.Textbox(
            _SAMPLE,
            label="Keywords or hotwords",
            info="One a line, with an optional :boost, #threshold and @label.",
            lines=8,
            max_lines=12,
            scale=3,
            elem_id="keywords",
        )
        with gr.Column(scale=2):
            with gr.Row():
                scheme = gr.Dropdown([("best fit", _AUTOMATIC), *names], label="Scheme", elem_id="keyword-scheme")
                kinds = [(_AUTOMATIC, _AUTOMATIC), *((label, kind) for kind, label in KINDS.items())]
                kind = gr.Dropdown(kinds, label="Kind of list", elem_id="keyword-kind")
            encoding = gr.Dropdown([*ENCODINGS], label="Encoding of an uploaded list")
            upload = gr.UploadButton("Upload a list", size="md", elem_id="keyword-file")
    upload_error = panel()
    readings = hidden_box("readings")
    inputs = [text, scheme, kind, readings]
    session.live(LABEL, _view, inputs, [panel(id="keyword-results")])
    downloads.button(session, "Download the usable lines", "download-keywords", _file, inputs)
    upload.upload(_read, [upload, encoding, text], [text, upload_error], api_visibility="private")


def _read(path: str, encoding: str, current: str) -> tuple[str, str]:
    try:
        return _within_limit(Source.read(Path(path), encoding).text()), ""
    except InputError as error:
        return current, error_html(error)


def _within_limit(text: str) -> str:
    if text.count("\n") > limits.PAGE_KEYWORD_LINES or len(text) > limits.PAGE_KEYWORD_CHARS:
        raise InputError(
            f"The list is over the page's limit of {limits.PAGE_KEYWORD_LINES:,} lines or "
            f"{limits.PAGE_KEYWORD_CHARS:,} characters. Check it with `vocabscope keywords`."
        )
    return text


def _check(visit: Visit, text: str, name: str, kind: str, readings: str) -> tuple[Scheme, KeywordList]:
    if name == _AUTOMATIC:
        fitting = [_SAMPLE_SCHEME] if visit.uses_samples else fitting_schemes(visit.files())
        name = next((name for name in fitting if SCHEMES[name].keyword_file), "")
    if not name:
        raise InputError("No keyword scheme fits these files. Add the model's bpe.model or lexicon, or pick a scheme.")
    scheme = scheme_of(visit.tokenizer(name))
    chosen: Kind | None = next((option for option in KINDS if option == kind), None)
    return scheme, check_keywords(scheme, _within_limit(text or ""), chosen, parse_box(readings))


def _view(visit: Visit, text: str, name: str, kind: str, readings: str) -> str:
    scheme, checked = _check(visit, text, name, kind, readings)
    filled = [keyword for keyword in checked.keywords if keyword.line.text.strip()]
    by_concern = sorted(filled, key=lambda keyword: (keyword.output is not None, not keyword.warnings))
    return render(
        "keywords.html",
        scheme=scheme,
        kind=KINDS[checked.kind],
        keywords=filled,
        shown=sorted(by_concern[:_LINES_SHOWN], key=lambda keyword: keyword.line.number),
        dropped=sum(keyword.output is None for keyword in filled),
        fixes={keyword.line.number: keyword.fixed_line for keyword in filled if keyword.fixed_line},
    )


def _file(visit: Visit, text: str, name: str, kind: str, readings: str) -> tuple[str, str]:
    scheme, checked = _check(visit, text, name, kind, readings)
    usable = "".join(f"{keyword.output}\n" for keyword in checked.keywords if keyword.output and keyword.tokens)
    if not usable:
        raise InputError("No line is usable yet, so there is nothing to download.")
    return "keywords.txt" if scheme.keyword_file == "tokens" else "hotwords.txt", usable
