"""The Compare tab: one line under several schemes, with the tokens in columns under their text."""

import json
import threading
from contextlib import suppress
from functools import partial
from itertools import product
from typing import NamedTuple

from .. import InputError, limits
from ..api.catalog import TASKS, SchemeInfo, scheme_info, scheme_names
from ..messages import message
from ..reports import pages as reports
from ..reports.grid import USUAL_WIDTH, Grid
from . import compare_rows
from .commands import command_on_lines
from .compare_rows import Row
from .examples import EXAMPLES, OPENING_TEXT
from .html import render, shown_or_error
from .links import link_to
from .verdict import verdict_of
from .visit import Action, Download, Visit
from .workspace import Card

_NARROWEST = 200  # A page that measures less is hidden.
_CHARACTERS_SHOWN = 500  # The rest of a longer line is drawn on request.

_reporting = threading.Semaphore(2)  # All visitors share it, which bounds the memory.


class _TypedLine(NamedTuple):
    offset: int  # in the whole text
    text: str


def view(visit: Visit) -> str:
    examples = () if visit.workspace.uploads else EXAMPLES  # They are about the samples.
    rows: list[Row] = []
    results = shown_or_error(partial(_results, drawn=rows), visit)
    return render(
        "compare_tab.html",
        visit=visit,
        opening=OPENING_TEXT,
        examples=examples,
        results=results,
        command=_command(visit, rows),
        link=link_to(visit),
    )


def _rows(visit: Visit) -> list[tuple[Card, str]]:
    return [(card, row.info.name) for card in visit.cards for row in compare_rows.group_of(visit, card).rows]


def _command(visit: Visit, drawn: list[Row]) -> str:
    answered = [(row.card, row.info.name) for row in drawn if not row.error]
    with suppress(InputError):  # The error is shown in place of the results.
        return command_on_lines(visit, "encode", answered, [text for _, text in _lines(visit) if text])
    return ""


def _results(visit: Visit, drawn: list[Row]) -> str:
    """`drawn` receives the rows."""
    lines = _lines(visit)
    number = min(int(visit.get("line")) if visit.get("line").isdecimal() else 0, len(lines) - 1)
    offset, text = lines[number]
    limits.check_text(text)
    groups = [compare_rows.group_of(visit, card) for card in visit.cards]
    rows = [row for group in groups for row in group.rows]
    drawn += rows
    # An example is about one row, which comes first and has the verdict to itself.
    example = None if visit.workspace.uploads else next((each for each in EXAMPLES if each.text == text), None)
    taught = [row for row in rows if example and row.info.name == example.scheme]
    rows = [*taught, *(row for row in rows if row not in taught)]
    compare_rows.fill(rows, visit, text)
    compare_rows.mark_twins(rows)
    width = int(visit.get("width")) if visit.get("width").isdecimal() else 0
    width = width if width >= _NARROWEST else USUAL_WIDTH
    grid = Grid(text, [row.result for row in rows], width, shows_blanks=visit.get("blanks") == "true")
    return render(
        "compare.html",
        visit=visit,
        text=text,
        offset=offset,
        line=(number, len(lines)),
        groups=groups,
        rows=rows,
        grid=grid,
        staves=grid.staves if visit.get("whole-line") else grid.staves_within(_CHARACTERS_SHOWN),
        verdict=verdict_of(text, taught or rows),
        lesson=example.lesson if example and taught else None,
        picker=_picker,
    )


def _lines(visit: Visit) -> list[_TypedLine]:
    found, offset = [], 0
    for line in visit.get("text", OPENING_TEXT).split("\n"):
        found += [_TypedLine(offset, line)] * bool(line)
        offset += len(line) + 1
    if len(found) > limits.PAGE_COMPARE_LINES:
        raise InputError(
            message(
                "page-many-lines",
                "Compare takes {most} lines. For more, use the Corpus tab.",
                most=limits.PAGE_COMPARE_LINES,
            )
        )
    return found or [_TypedLine(0, "")]


def _picker() -> dict[str, list[SchemeInfo]]:
    """The schemes under the heading of each task, in the order of their toolkits."""
    listed = sorted(map(scheme_info, scheme_names()), key=lambda info: info.toolkit.casefold())
    return {heading: [info for info in listed if info.task == task] for task, heading in TASKS.items()}


def _download(visit: Visit, _value: str) -> Download:
    results, refusals, room = [], [], limits.PAGE_RESULTS_BYTES
    for (_, text), row in product(_lines(visit), _rows(visit)):
        try:
            results.append(json.dumps(visit.tokenizer(*row).encode(text).as_json(), ensure_ascii=False) + "\n")
            room -= len(results[-1].encode())
        except InputError as error:
            refusals.append(error.message)
        if room < 0:
            raise InputError(
                message(
                    "page-results-large",
                    "The results are over the limit of {megabytes} MB. Give fewer lines or rows, or use the command "
                    "line.",
                    megabytes=limits.PAGE_RESULTS_BYTES // limits.MB,
                )
            )
    visit.tell("download-results", dict.fromkeys(refusals))
    return Download("results.jsonl", "".join(results))


def _report(visit: Visit, _value: str) -> Download:
    tokenizers, refusals = [], []
    for row in _rows(visit):
        try:
            tokenizers.append(visit.tokenizer(*row))
        except InputError as error:
            refusals.append(error.message)
    with _reporting:
        report = reports.of_texts(tokenizers, [text for _, text in _lines(visit)], dict.fromkeys(refusals))
    visit.tell("report-compare/failed", filter(None, [report.cut]))
    return Download("comparison.html", report.page)


ACTIONS: dict[str, Action] = {"report-compare": _report, "download-results": _download}
