"""The page as a function of the visitor's state. Its script calls nothing but `answer`."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError
from ..messages import message
from ..translation import LANGUAGES, speaking
from . import compare_tab, corpus_tab, decode_tab, files_panel, keywords_tab, links, stories, vocab_tab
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


_ACTIONS: dict[str, Action] = {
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
        download = _act(visit, asked["action"], str(asked["value"])) if asked.get("action") else None
        visit.forget_orphans()
        corpus_tab.keep_alive(visit)
        tab = visit.get("tab") if visit.get("tab") in TABS else "compare"
        html = render(
            "page.html", visit=visit, tabs=TABS, tab=tab, files=files_panel.view, limits=limits, languages=LANGUAGES
        )
    return {
        "html": html,
        "language": visit.language,
        "changes": visit.changes,
        "download": download and download._asdict(),
    }


def _act(visit: Visit, action: str, value: str) -> Download | None:
    try:
        return _ACTIONS[action](visit, value)
    except InputError as error:
        visit.tell(f"{action}/failed", [error.message])
        return None
