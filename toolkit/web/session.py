"""What the tabs share: the visitor's ticket and choices, which live in hidden boxes in the browser."""

import json
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any, ParamSpec
from weakref import WeakKeyDictionary

import gradio as gr
from cachetools import LRUCache

from toolkit.errors import InputError
from toolkit.files.model_files import ModelFiles
from toolkit.schemes import SCHEMES, scheme_named
from toolkit.tokenizer import Tokenizer
from toolkit.web.html import render
from toolkit.web.store import ExpiredError, Store
from toolkit.web.workspace import Workspace

Parameters = ParamSpec("Parameters")

_tokenizers: WeakKeyDictionary[Workspace, LRUCache[object, Tokenizer]] = WeakKeyDictionary()
_lock = threading.Lock()


class Visit:
    """One request's view of a visitor. A row's choices are keyed `scheme/setting`, and hold for every tab."""

    def __init__(self, store: Store, ticket: str, choices: str) -> None:
        self.workspace = store.get(ticket)
        self.choices = parse_box(choices)

    def files(self, scheme: str = "") -> ModelFiles:
        return self.workspace.files(self.choices.get(f"{scheme}/vocab"))

    @property
    def uses_samples(self) -> bool:
        return self.files().vocab is None

    def settings(self, scheme: str) -> dict[str, str]:
        keys = {setting.name: f"{scheme}/{setting.name}" for setting in scheme_named(scheme).settings}
        return {name: self.choices[key] for name, key in keys.items() if key in self.choices}

    def tokenizer(self, scheme: str) -> Tokenizer:
        files, settings = self.files(scheme), self.settings(scheme)
        key = (scheme, files, *settings.items())
        with _lock:
            kept = _tokenizers.setdefault(self.workspace, LRUCache(2 * len(SCHEMES)))
            tokenizer = kept.get(key)
        if tokenizer is None:
            tokenizer = Tokenizer(scheme, files, settings)
            with _lock:
                kept[key] = tokenizer
        return tokenizer


class Session:
    """Build it outside the tabs, whose components Gradio creates only when they are opened."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.ticket, self.choices = hidden_box("ticket"), hidden_box("choices")
        self.active_tab = hidden_box("active-tab")

    def visit(self, ticket: str, choices: str) -> Visit:
        return Visit(self.store, ticket or "", choices or "")

    def tab(self, label: str) -> gr.Tab:
        tab = gr.Tab(label, id=label, elem_id=f"tab-{label.lower()}")
        tab.select(None, outputs=self.active_tab, js=f"() => '{label}'", api_visibility="private")
        return tab

    def live(self, label: str, view: Callable[..., Any], inputs: Sequence[Any], outputs: Sequence[gr.HTML]) -> None:
        """Keep `outputs` equal to `view(visit, *inputs)` while the tab is open."""

        def update(active: str, ticket: str, choices: str, *values: Any) -> Any:
            if active != label:
                return gr.skip()
            return errors_as_html(lambda: view(self.visit(ticket, choices), *values))()

        watched = [self.active_tab, self.ticket, self.choices, *inputs]
        gr.on([box.change for box in watched], update, watched, outputs, **LIVE)


# `.change` sees pastes and input methods, which `.input` misses. Unqueued, no visitor waits for another.
LIVE: dict[str, Any] = {
    "queue": False,
    "trigger_mode": "always_last",
    "show_progress": "hidden",
    "api_visibility": "private",
}


def panel(html: str = "", id: str | None = None, on_render: str = "", **options: Any) -> gr.HTML:
    """A place for rendered HTML. The default template must stay: with `{{value}}`, `${7*7}` would run."""
    script = f"watch('value', () => {{ window.vocabscope.syncControls(element); {on_render} }})"
    options.setdefault("js_on_load", script)
    return gr.HTML(html, elem_id=id, elem_classes="vs", apply_default_css=False, **options)


def hidden_box(id: str) -> gr.Textbox:
    """A value that page.js can set."""
    return gr.Textbox(elem_id=id, elem_classes="hidden-box", container=False, interactive=True)


def parse_box(value: str) -> dict[str, str]:
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(value), dict):
            return {key: item for key, item in parsed.items() if isinstance(item, str)}
    return {}


def error_html(error: InputError) -> str:
    return render("error.html", message=str(error), expired=isinstance(error, ExpiredError))


def errors_as_html(view: Callable[Parameters, str]) -> Callable[Parameters, str]:
    """Toasts would render users' text as HTML, and unqueued listeners do not show them."""

    @wraps(view)
    def guarded(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> str:
        try:
            return view(*arguments, **keywords)
        except InputError as error:
            return error_html(error)

    return guarded
