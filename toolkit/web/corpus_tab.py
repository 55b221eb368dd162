"""The Corpus tab: what a whole training set loses under each scheme."""

import time
from collections import Counter
from collections.abc import Generator, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import gradio as gr

from toolkit import limits
from toolkit.coverage.fold import open_corpus
from toolkit.coverage.report import RARE, CoverageReport, SchemeCoverage
from toolkit.diagnosis.fit import corpus_schemes
from toolkit.errors import InputError
from toolkit.files.corpus import Block, CorpusFile
from toolkit.files.layouts import LAYOUTS, Layout
from toolkit.schemes import SCHEMES
from toolkit.tokenizer import scheme_of
from toolkit.web import corpus_run, downloads, storage
from toolkit.web.cancelling import Runs
from toolkit.web.files_panel import ENCODINGS
from toolkit.web.html import render
from toolkit.web.session import LIVE, Session, Visit, error_html, errors_as_html, hidden_box, panel, parse_box

LABEL = "Corpus"

_AUTOMATIC = "automatic"
_BLOCK_BYTES = 1 << 18  # small, so that progress moves and Cancel is heard
_UNKNOWNS_SHOWN = 100
_BARS = 30


def build(session: Session) -> None:
    label, remedy = "Drop a corpus, or click", "Gzip it, or run `vocabscope coverage` on it."
    zone = render("zone.html", label=label, limit=limits.PAGE_CORPUS_BYTES, remedy=remedy, multiple=False)
    corpus = hidden_box("corpus-file")
    with gr.Row():
        panel(zone, id="corpus", js_on_load="window.vocabscope.files.connectCorpus(element, upload)")
        with gr.Column():
            with gr.Row():
                layouts = [(_AUTOMATIC, _AUTOMATIC), *((label, name) for name, label in LAYOUTS.items())]
                layout = gr.Dropdown(layouts, label="Layout", elem_id="layout")
                column = gr.Textbox(label="Column", placeholder="name or number", max_lines=1, elem_id="column")
                encoding = gr.Dropdown([*ENCODINGS], label="Encoding")
            names = gr.Dropdown(
                [*SCHEMES],
                value=[],
                multiselect=True,
                label="Schemes (if empty, those that fit best)",
                elem_id="corpus-schemes",
            )
    preview = panel(render("corpus_preview.html", layout=None), id="corpus-preview")
    with gr.Row():
        start = gr.Button("Measure coverage", variant="primary", size="md", scale=0, min_width=200, elem_id="measure")
        cancel = gr.Button("Cancel", size="md", scale=0, elem_id="cancel")
    results, run, runs = panel(id="corpus-results"), hidden_box("corpus-run"), Runs()

    def views(ticket: str, choices: str, chosen: list[str], *reading: Any) -> Generator[str, None, None]:
        try:
            yield from _measure(session.visit(ticket, choices), chosen, *_open(*reading))
        except InputError as error:
            yield error_html(error)

    def measure(run: str, *inputs: Any) -> Iterator[Any]:
        yield from runs.follow(run, views(*inputs))

    reading: list[Any] = [corpus, layout, column, encoding]
    gr.on([box.change for box in reading], _preview, reading, preview, **LIVE)
    start.click(runs.begin, run, [run, results], **LIVE).then(
        measure,
        [run, session.ticket, session.choices, names, *reading],
        results,
        concurrency_limit=corpus_run.RUNS_AT_A_TIME,
        trigger_mode="multiple",
        show_progress="hidden",
        api_visibility="private",
    )
    cancel.click(runs.cancel, run, results, **LIVE)


def _open(upload: str, layout: str, column: str | None, encoding: str) -> tuple[Layout, Iterator[Block]]:
    if not upload:
        raise InputError("There is no corpus yet. Drop a file of transcripts in the box above.")
    if not (path := storage.uploaded_path(parse_box(upload).get("path"))).exists():
        raise InputError(f"The corpus has expired, after {limits.PAGE_KEEPS_SECONDS // 60} minutes. Drop it in again.")
    corpus = CorpusFile(path, encoding, limits.PAGE_CORPUS_UNPACKED_BYTES, _BLOCK_BYTES)
    return open_corpus(corpus, None if layout == _AUTOMATIC else layout, (column or "").strip() or None)


@errors_as_html
def _preview(upload: str, *reading: Any) -> str:
    if not upload:
        return render("corpus_preview.html", layout=None)
    layout, blocks = _open(upload, *reading)
    records = layout.records(next(blocks))
    first = [*islice(zip(records.numbers, records.texts, strict=True), 4)]
    return render("corpus_preview.html", layout=layout, first=first)


def _measure(visit: Visit, chosen: list[str], layout: Layout, blocks: Iterator[Block]) -> Iterator[str]:
    names = chosen or corpus_schemes(visit.files())
    if not names:
        raise InputError("No scheme fits these files. Add the model's bpe.model or lexicon, or pick a scheme.")
    schemes = [scheme_of(visit.tokenizer(name)) for name in names]
    folder, last_shown = storage.new_folder(), 0.0
    for report in corpus_run.run(layout, blocks, schemes, folder):
        if time.monotonic() - last_shown > 0.25:
            last_shown = time.monotonic()
            yield render("progress.html", report=report)
    yield _report(report, folder)


def _report(report: CoverageReport, folder: Path) -> str:
    return render(
        "corpus_report.html",
        report=report,
        parts=[_part(part) for part in report.parts],
        files={folder / name: label for name, label in corpus_run.FILES.items()},
        extended=corpus_run.write_extended_vocabs(report, folder),
        address=downloads.address,
        rare=RARE,
    )


def _part(part: SchemeCoverage) -> dict[str, Any]:
    usage = list(part.usage())
    shown = [*islice(part.unknowns(), _UNKNOWNS_SHOWN), *islice(part.unknowns(tokens=False), _UNKNOWNS_SHOWN)]
    return {
        "scheme": part.scheme,
        "summary": part.summary(),
        "recoveries": list(part.recoveries()),
        "unknowns": sorted(shown, key=lambda row: -row["count"])[:_UNKNOWNS_SHOWN],
        "distinct": len(part.tally.unknowns),
        "lengths": _binned(part.tally.lengths),
        "entries": len(usage),
        "unused": [row["text"] for row in usage if row["count"] == 0],
        "rare": [row["text"] for row in usage if 0 < row["count"] < RARE],
    }


def _binned(lengths: Counter[int]) -> list[tuple[int, int, int]]:
    """The shortest and the longest length of each bar, and its lines."""
    width = max(lengths) // _BARS + 1
    bins: Counter[int] = Counter()
    for length, lines in lengths.items():
        bins[length // width] += lines
    return [(bin * width, (bin + 1) * width - 1, bins[bin]) for bin in range(max(bins) + 1)]
