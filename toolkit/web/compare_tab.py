"""The Compare tab: one line under every scheme."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import gradio as gr

from toolkit import limits
from toolkit.diagnosis.fit import rank_schemes
from toolkit.diagnosis.loaders import Load, predict_load
from toolkit.errors import InputError
from toolkit.results import Encoding, Problem
from toolkit.schemes import SCHEMES
from toolkit.schemes.base import Scheme
from toolkit.tokenizer import scheme_of
from toolkit.web import background, downloads
from toolkit.web.examples import EXAMPLES, OPENING_TEXT
from toolkit.web.html import render
from toolkit.web.session import Session, Visit, errors_as_html, panel

LABEL = "Compare"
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
    def token_line(self) -> str:
        return " ".join([token.text for token in self.result.tokens]) if self.result else ""

    @property
    def id_line(self) -> str:
        """The ids by sentence; for a line that is dropped, those that it would have had."""
        if self.result is None:
            return ""
        ids: Sequence[object] | None = self.result.ids
        if ids is None:
            ids = ["?" if token.id is None else token.id for token in self.result.tokens]
        sentences: Sequence[Sequence[object]] = self.result.sentences or (ids,)
        return " / ".join(" ".join(map(str, sentence)) for sentence in sentences)

    @property
    def distinct_problems(self) -> list[Problem]:
        first: dict[str, Problem] = {}
        for problem in self.result.problems if self.result else ():
            first.setdefault(problem.message, problem)
        return [*first.values()]

    @property
    def round_trip(self) -> str:
        if self.result is None or self.result.detokenized is None:
            return "no output"
        if self.kind.spells_sounds:
            return "read as sounds"
        return "same text" if self.result.detokenized == self.result.text else "text differs"


def build(session: Session) -> None:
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

    def rows_for(values: list[str]) -> str:
        ticket, choices, line = map(str, values)
        return errors_as_html(lambda: compare(session.visit(ticket, choices), line))()

    connect = "window.vocabscope.compare.connect(element, server.rows_for)"
    panel('<div class="rows"></div>', id="results", js_on_load=connect, server_functions=[rows_for])
    downloads.button(session, "Download all results (JSON)", "download-results", _results_file, [text])


def compare(visit: Visit, text: str) -> str:
    limits.check_text(text)
    rows = _rows(visit)
    for row in rows:
        if not row.folded:
            _fill(row, visit, text)
    for row in rows:  # last, since it may start a thread that would slow the encoding
        _add_load_verdict(row)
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
        row.loading = not background.scheme_is_ready(row.kind.name)
        row.result = None if row.loading else tokenizer.encode(text)
    except InputError as error:
        row.error = str(error)


def _add_load_verdict(row: Row) -> None:
    if row.scheme is None or row.scheme.uses_samples or row.kind.loader is None:
        return
    if not background.verdict_is_ready(row.scheme.vocab, row.kind.loader):
        row.loading = True
    elif (load := predict_load(row.scheme.vocab, row.kind.loader)).verdict != "ok":
        row.load = load


def _results_file(visit: Visit, text: str) -> tuple[str, str]:
    shown = (visit.tokenizer(row.kind.name) for row in _rows(visit) if not row.folded)
    results = (tokenizer.encode(text or "") for tokenizer in shown if not scheme_of(tokenizer).missing())
    return "results.jsonl", "".join(json.dumps(result.as_json(), ensure_ascii=False) + "\n" for result in results)
