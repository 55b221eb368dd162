"""The Vocab tab: what a vocab is made of, what is wrong with it, and how it differs from another."""

from typing import Any

from .. import limits
from ..diagnosis import makeup
from ..diagnosis.check import check, diff
from ..diagnosis.fit import rank_schemes
from ..files.model_files import ModelFiles
from ..files.source import fields
from ..files.vocab import Vocab, is_special
from ..files.vocab_writer import WRITABLE_FORMATS, changes, extended, file_name, own_format, write_vocab
from ..tokenizer import scheme_of
from .html import render, shown_or_error
from .visit import Action, Download, Visit

_SAMPLE_SCHEME = "cjkchar+bpe"
_PAGE = 60


def view(visit: Visit) -> str:
    parts = {part.__name__.lstrip("_"): shown_or_error(part, visit) for part in (_report, _table, _diff)}
    return render("vocab_tab.html", visit=visit, formats=WRITABLE_FORMATS, **parts)


def _files(visit: Visit) -> tuple[ModelFiles, Vocab]:
    files = scheme_of(visit.tokenizer(_SAMPLE_SCHEME)).files if visit.uses_samples else visit.files()
    return files, files.given["vocab"]


def _report(visit: Visit) -> str:
    size = visit.choice("model-size")
    return visit.workspace.remembered(("report", size, _files(visit)), lambda: _checked(visit, size))


def _checked(visit: Visit, size: str) -> str:
    files, vocab = _files(visit)
    digits = size.strip().replace(",", "")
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


def _table(visit: Visit) -> str:
    _, vocab = _files(visit)
    limits.check_text(query := visit.choice("search"), "The search")
    found = makeup.search(vocab, query)
    # The page is stored with its query, so that a new search starts at the top.
    page, _, paged_query = visit.choice("page").partition(" ")
    start = int(page) if paged_query == query and page.isdecimal() and len(page) < 9 and int(page) < len(found) else 0
    entries: list[dict[str, Any]] = [
        {
            "text": makeup.shown_text(vocab, vocab.texts[position]),
            "id": vocab.ids[position],
            "line": vocab.lines[position] if vocab.lines else None,
        }
        for position in found[start : start + _PAGE]
    ]
    return render(
        "vocab_table.html", visit=visit, entries=entries, start=start, total=len(found), step=_PAGE, query=query
    )


def _diff(visit: Visit) -> str:
    _, vocab = _files(visit)
    uploads = (upload for upload in visit.workspace.uploads if upload.role == "vocab")
    others = {upload.id: upload.vocab for upload in uploads if upload.vocab and upload.vocab is not vocab}
    other = others.get(visit.choice("against")) or next(reversed(others.values()), None)
    found = other and visit.workspace.remembered(("diff", other), lambda: diff(other, vocab))
    return render("vocab_diff.html", visit=visit, vocab=vocab, others=others, other=other, changes=found)


def _download(visit: Visit, _: str) -> Download:
    vocab = _files(visit)[1]
    limits.check_text(added := visit.choice("add-tokens"), "The list of tokens to add")
    format = visit.choice("format") or own_format(vocab)
    grown, name = extended(vocab, fields(added)), file_name(vocab, format)
    text = write_vocab(grown, format)
    made = f"{name} was made from {vocab.name}, in the format {format}."
    visit.tell("download-vocab", [made, *(changes(vocab, grown, format) or ["Nothing else was changed."])])
    return Download(name, text)


ACTIONS: dict[str, Action] = {"download-vocab": _download}
