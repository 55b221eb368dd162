"""The Vocab tab: what a vocab is made of, what is wrong with it, and how it differs from another."""

from typing import Any

import gradio as gr

from toolkit import limits
from toolkit.diagnosis import makeup
from toolkit.diagnosis.check import check, diff
from toolkit.diagnosis.fit import rank_schemes
from toolkit.files.model_files import ModelFiles
from toolkit.files.source import fields
from toolkit.files.vocab import Vocab, is_special
from toolkit.files.vocab_writer import WRITABLE_FORMATS, extended, file_name, own_format, write_vocab
from toolkit.tokenizer import scheme_of
from toolkit.web import downloads
from toolkit.web.html import render
from toolkit.web.session import Session, Visit, hidden_box, panel, parse_box

LABEL = "Vocab"

_SAMPLE_SCHEME = "cjkchar+bpe"
_PAGE = 60
_SAME_FORMAT = "as it is, cleaned"


def build(session: Session) -> None:
    report = panel(render("waiting.html"), id="vocab-report")
    size = gr.Textbox(
        label="Model's output size",
        info="Optional: the size of the model's last layer, to check against the vocab.",
        max_lines=1,
        elem_id="model-size",
    )
    panel("<h2>Entries</h2>")
    query = gr.Textbox(
        label="Search", container=False, placeholder="Search by token, id or code point (U+4F60)", elem_id="search"
    )
    table = panel(id="vocab-table")
    changes = panel(id="vocab-diff")
    view = hidden_box("vocab-view")
    panel("<h2>Download</h2><p class=muted>No existing id ever changes. New tokens follow the highest id.</p>")
    with gr.Row():
        format = gr.Dropdown([_SAME_FORMAT, *WRITABLE_FORMATS], label="Format", elem_id="download-format")
        added = gr.Textbox(label="Tokens to add", placeholder="separated by spaces", scale=3, elem_id="add-tokens")
    downloads.button(session, "Download the vocab", "download-vocab", _file, [format, added])
    session.live(LABEL, _report, [size], [report])
    session.live(LABEL, _table, [query, view], [table])
    session.live(LABEL, _diff, [view], [changes])


def _files(visit: Visit) -> tuple[ModelFiles, Vocab]:
    files = scheme_of(visit.tokenizer(_SAMPLE_SCHEME)).files if visit.uses_samples else visit.files()
    return files, files.given["vocab"]


def _report(visit: Visit, size: str) -> str:
    files, vocab = _files(visit)
    digits = (size or "").strip().replace(",", "")
    is_number = digits.isascii() and digits.isdigit() and len(digits) <= limits.ID_DIGITS
    return render(
        "vocab_report.html",
        vocab=vocab,
        is_sample=visit.uses_samples,
        report=check(files, int(digits) if is_number else None),
        bad_size=bool(digits) and not is_number,
        fits=[fit for fit in rank_schemes(files) if fit.fits],
        specials=[entry for entry in vocab if is_special(entry.text)],
        makeup=makeup.makeup(vocab),
    )


def _table(visit: Visit, query: str, view: str) -> str:
    _, vocab = _files(visit)
    limits.check_text(query := query or "", "The search")
    found = makeup.search(vocab, query)
    # The page is stored with its query, so that a new search starts at the top.
    page, _, paged_query = parse_box(view).get("page", "").partition(" ")
    start = int(page) if paged_query == query and page.isdecimal() and len(page) < 9 and int(page) < len(found) else 0
    entries: list[dict[str, Any]] = [
        {
            "text": makeup.shown_text(vocab, vocab.texts[position]),
            "id": vocab.ids[position],
            "line": vocab.lines[position] if vocab.lines else None,
        }
        for position in found[start : start + _PAGE]
    ]
    return render("vocab_table.html", entries=entries, start=start, total=len(found), step=_PAGE, query=query)


def _diff(visit: Visit, view: str) -> str:
    _, vocab = _files(visit)
    uploads = (upload for upload in visit.workspace.uploads if upload.role == "vocab")
    others = {upload.name: upload.vocab for upload in uploads if upload.vocab and upload.vocab is not vocab}
    other = others.get(parse_box(view).get("against", "")) or next(reversed(others.values()), None)
    return render("vocab_diff.html", vocab=vocab, others=others, other=other, changes=other and diff(other, vocab))


def _file(visit: Visit, format: str, added: str) -> tuple[str, str]:
    _, vocab = _files(visit)
    limits.check_text(added := added or "", "The list of tokens to add")
    format = own_format(vocab) if format == _SAME_FORMAT else format
    tokens = fields(added.replace("\n", " "))
    return file_name(vocab, format), write_vocab(extended(vocab, tokens), format)
