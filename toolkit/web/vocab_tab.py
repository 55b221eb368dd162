"""The Vocab tab: what a vocab is made of, what is wrong with it, and how it differs from another."""

from .. import InputError, Model, check, convert, diff, limits
from ..api import vocabs
from ..api.vocabs import WRITABLE_FORMATS
from ..messages import message
from ..reports import pages as reports
from ..reports.views import guesses_for
from . import commands, stories
from .html import render, shown_or_error
from .visit import Action, Download, Visit

_SAMPLE_SCHEME = "cjkchar+bpe"
_PAGE = 60


def view(visit: Visit) -> str:
    report, table, changes = (shown_or_error(part, visit) for part in (_report, _table, _diff))
    shown = {"report": report, "table": table, "diff": changes, "examples": stories.view(visit, "vocab")}
    return render("vocab_tab.html", visit=visit, formats=WRITABLE_FORMATS, command=_command(visit), **shown)


def _command(visit: Visit) -> str:
    try:
        return commands.check_command(visit, visit.card, _size(visit))
    except InputError:  # the report says why
        return ""


def _size(visit: Visit) -> int | None:
    digits = visit.choice("model-size").strip().replace(",", "")
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= limits.ID_DIGITS else None


def _model(visit: Visit) -> Model:
    card = visit.card
    return visit.model(card) if card.uploads else card.remembered("vocab", lambda: vocabs.samples_of(_SAMPLE_SCHEME))


def _report(visit: Visit) -> str:
    model, size = _model(visit), _size(visit)
    makeup, specials = visit.card.remembered(("makeup", model), lambda: vocabs.composition(model))
    return render(
        "vocab_check.html",
        is_sample=not visit.card.uploads,
        report=visit.card.remembered(("check", model, size), lambda: check(model, size)),
        bad_size=bool(visit.choice("model-size").strip()) and size is None,
        guesses={} if model.is_known else guesses_for(model),
        specials=specials,
        makeup=makeup,
    )


def _table(visit: Visit) -> str:
    limits.check_text(query := visit.choice("search"), message("the-search", "The search"))
    # The page is stored with its query, so that a new search starts at the top.
    page, _, paged_query = visit.choice("page").partition(" ")
    start = int(page) if paged_query == query and page.isdecimal() and len(page) < 9 else 0
    entries, total = vocabs.search(_model(visit), query, start, _PAGE)
    return render("vocab_table.html", visit=visit, entries=entries, start=start, total=total, step=_PAGE, query=query)


def _diff(visit: Visit) -> str:
    model, others = _model(visit), {card.id: card for card in visit.cards if card is not visit.card}
    other = others.get(visit.choice("against")) or next(reversed(others.values()), None)
    changes = other and visit.card.remembered(("diff", model, other.model), lambda: diff(other.model, model))
    return render(
        "vocab_diff.html",
        visit=visit,
        others=others,
        other=other,
        changes=changes,
        command=other and commands.diff_command(visit, other, visit.card),
    )


def _download(visit: Visit, _: str) -> Download:
    added = [token for token in visit.choice("add-tokens").split(" ") if token]
    made = convert(_model(visit), visit.choice("format") or None, added)
    heading = message(
        "page-converted", "{file} was written in the format {format}.", file=made.file_name, format=made.format
    )
    visit.tell("download-vocab", [heading, *(made.changes or [message("page-unchanged", "Nothing else was changed.")])])
    return Download(made.file_name, made.text)


def _download_report(visit: Visit, _: str) -> Download:
    return Download("check.html", reports.of_check(_model(visit), _size(visit), is_sample=not visit.card.uploads))


ACTIONS: dict[str, Action] = {"report-vocab": _download_report, "download-vocab": _download}
