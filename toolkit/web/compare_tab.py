"""The Compare tab: one line under every scheme."""

import json
from dataclasses import dataclass

import gradio as gr

from toolkit import limits
from toolkit.diagnosis.fit import rank_schemes
from toolkit.diagnosis.loaders import Load, predict_load
from toolkit.errors import InputError
from toolkit.results import Encoding
from toolkit.schemes import SCHEMES
from toolkit.schemes.base import Scheme
from toolkit.tokenizer import scheme_of
from toolkit.web import downloads, warm_up
from toolkit.web.examples import EXAMPLES, OPENING_TEXT
from toolkit.web.html import render
from toolkit.web.session import LIVE, Session, Visit, errors_as_html, panel

TOKENS_SHOWN = 200


@dataclass
class Row:
    kind: type[Scheme]
    misfit: str | None = None  # why the scheme does not fit the upload
    folded: bool = False
    loading: bool = False
    error: str | None = None
    scheme: Scheme | None = None
    result: Encoding | None = None
    load: Load | None = None  # only where the toolkit's loader has trouble with the vocab

    @property
    def unknowns(self) -> int:
        return sum(token.status == "oov" for token in self.result.tokens) if self.result else 0

    @property
    def round_trip(self) -> str:
        if self.result is None or self.result.detokenized is None:
            return "no output"
        if self.kind.spells_sounds:
            return "read as sounds"
        return "same text" if self.result.detokenized == self.result.text else "text differs"


def build(session: Session, page: gr.Blocks) -> None:
    text = gr.Textbox(
        OPENING_TEXT,
        label="Text",
        show_label=False,
        container=False,
        placeholder="Type a sentence, a keyword or a hotword",
        max_lines=4,
        elem_id="text",
    )
    panel(render("examples.html", examples=EXAMPLES))
    results = panel(id="results")
    downloads.button(session, "Download all results (JSON)", "download-results", _results_file, [text])

    @errors_as_html
    def update(ticket: str, choices: str, line: str) -> str:
        return compare(session.visit(ticket, choices), line or "")

    inputs = [session.ticket, session.choices, text]
    gr.on([page.load, *(box.change for box in inputs)], update, inputs, results, api_name="compare", **LIVE)


def compare(visit: Visit, text: str) -> str:
    limits.check_text(text)
    rows = _rows(visit)
    for row in rows:
        if not row.folded:
            _fill(row, visit, text)
    lessons = {example.scheme: example.lesson for example in EXAMPLES if example.text == text and visit.uses_samples}
    return render("compare.html", text=text, rows=rows, visit=visit, lessons=lessons, shown=TOKENS_SHOWN)


def _rows(visit: Visit) -> list[Row]:
    """Best fit first. A row that was given another vocab stays in its place, and opens."""
    if visit.uses_samples:
        return [Row(kind) for kind in SCHEMES.values()]
    rows = []
    for fit in rank_schemes(visit.files()):
        name = fit.scheme.name
        own_vocab = visit.files(name) is not visit.files()
        folded = not (fit.fits or own_vocab or visit.choices.get(f"{name}/unfolded"))
        rows.append(Row(SCHEMES[name], None if fit.fits or own_vocab else fit.reason, folded))
    return rows


def _fill(row: Row, visit: Visit, text: str) -> None:
    try:
        tokenizer = visit.tokenizer(row.kind.name)
        row.scheme = scheme_of(tokenizer)
        row.loading = not warm_up.is_ready(row.kind.name)
        row.result = None if row.loading else tokenizer.encode(text)
    except InputError as error:
        row.error = str(error)
        return
    if row.kind.loader and not visit.uses_samples:
        load = predict_load(row.scheme.vocab, row.kind.loader)
        row.load = None if load.verdict == "ok" else load


def _results_file(visit: Visit, text: str) -> tuple[str, str]:
    shown = (visit.tokenizer(row.kind.name) for row in _rows(visit) if not row.folded)
    results = (tokenizer.encode(text or "") for tokenizer in shown if not scheme_of(tokenizer).missing())
    return "results.jsonl", "".join(json.dumps(result.as_json(), ensure_ascii=False) + "\n" for result in results)
