"""The page as a function of the visitor's state. Its script calls nothing but `answer`."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError
from ..messages import message
from ..reports.html import writable
from ..translation import LANGUAGES, speaking
from . import compare_tab, corpus_tab, decode_tab, files_panel, keywords_tab, links, stories, vocab_tab
from .failures import drawn, explained
from .html import render
from .store import Store
from .visit import Action, Download, Visit


class Tab(NamedTuple):
    label: str
    view: Callable[[Visit], str]


TABS = {
    "compare": Tab(message("tab-compare", "Compare"), compare_tab.view),
    "vocab": Tab(message("tab-vocab", "Vocab"), vocab_tab.view),
    "keywords": Tab(message("tab-keywords", "Keywords"), keywords_tab.view),
    "decode": Tab(message("tab-decode", "Decode"), decode_tab.view),
    "corpus": Tab(message("tab-corpus", "Corpus"), corpus_tab.view),
}


def _reset(visit: Visit, prefix: str) -> None:
    visit.forget_under(prefix)


def _start_again(visit: Visit, _: str) -> None:
    """Forgets everything except the page's language."""
    files_panel.ACTIONS["clear-files"](visit, "")
    visit.forget(visit.state.keys() - {"reader", "browser"})


_ACTIONS: dict[str, Action] = {
    "start-again": _start_again,
    "reset": _reset,
    **files_panel.ACTIONS,
    **links.ACTIONS,
    **compare_tab.ACTIONS,
    **vocab_tab.ACTIONS,
    **keywords_tab.ACTIONS,
    **stories.ACTIONS,
    **corpus_tab.ACTIONS,
}


def answer(store: Store, request: str) -> dict[str, Any]:
    """Does the request's action, if it has one. Gives the whole page, and the changes to the state."""
    asked = json.loads(request)
    visit = Visit(store, {key: value for key, value in asked["state"].items() if isinstance(value, str)})
    with speaking(visit.language):
        download = _act(visit, str(asked["action"]), str(asked["value"])) if asked.get("action") else None
        html = drawn(lambda: _page(visit))
    return {
        "html": writable(html),
        "language": visit.language,
        "changes": {writable(key): value and writable(value) for key, value in visit.changes.items()},
        "download": download and {key: value and writable(value) for key, value in download._asdict().items()},
    }


def _act(visit: Visit, action: str, value: str) -> Download | None:
    try:
        if action not in _ACTIONS:
            raise InputError(message("page-old", "This page is from another version of vocabscope. Reload it."))
        return _ACTIONS[action](visit, value)
    except InputError as error:
        visit.tell(f"{action}/failed", [error.message])
    except Exception as error:
        visit.tell("page/failed", [explained(error)])
    return None


def _page(visit: Visit) -> str:
    """Each part fails by itself. A failure that has no place in any part is shown at the top."""
    failures = []
    for chore in (links.follow, Visit.forget_orphans, corpus_tab.keep_alive):
        try:
            chore(visit)
        except Exception as error:
            failures.append(explained(error))
    tab = visit.get("tab") if visit.get("tab") in TABS else "compare"
    visit.shown_notices.clear()
    files, shown = drawn(lambda: files_panel.view(visit)), drawn(lambda: TABS[tab].view(visit))
    for place in visit.under("notice:"):
        if place.endswith("/failed") and place not in visit.shown_notices:
            failures += visit.notices(place)
    return render(
        "page.html",
        visit=visit,
        failures=[render("failure.html", message=failure) for failure in failures],
        link=drawn(lambda: links.view(visit)),
        files=files,
        tabs=TABS,
        tab=tab,
        shown=shown,
        limits=limits,
        languages=LANGUAGES,
    )
