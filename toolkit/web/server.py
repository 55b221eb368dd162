"""Puts the page and the HTTP API into Gradio, and runs it."""

import gc
import os
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any

import gradio as gr

from .. import limits
from ..api.english import fetch_nltk_data, has_nltk_data
from ..errors import InputError
from ..messages import message
from ..reports.html import style_paths
from ..translation import translated
from . import api, corpus_run, page, storage
from .html import render
from .store import Store
from .turns import Turns

FETCH_NLTK_DATA = "VOCABSCOPE_FETCH_NLTK_DATA"

_STATIC = Path(__file__).parent / "static"
_SCRIPTS = ("patch.js", "page.js", "headers.js", "files.js", "text.js")
_SWEEP_SECONDS = 60
_FETCH_SECONDS = 60
_TURN_SECONDS = 0.05  # longer than the answer to a key takes


def build_page(store: Store) -> gr.Blocks:
    turns = Turns(_TURN_SECONDS)

    def answer(request: str) -> dict[str, Any]:
        with turns.taken():
            return page.answer(store, request)

    blocks = gr.Blocks(title="vocabscope", analytics_enabled=False)
    with blocks:
        # Gradio's own boxes and events would double a keystroke's delay, and forget their values on a reload.
        # The default template must stay: with `{{value}}`, a visitor's `${7*7}` would run.
        gr.HTML(
            render("shell.html", limits=limits),
            elem_classes="vocabscope",
            apply_default_css=False,
            js_on_load="window.vocabscope.connect(element, server.answer, upload)",
            server_functions=[answer],
        )
        api.build()
    blocks.queue(max_size=200)
    return blocks


def launch(host: str | None, port: int | None) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up, as it does on Ctrl+C
    with storage.own_folder():
        try:
            _run(host, port)
        finally:
            corpus_run.stop_all()


def _run(host: str | None, port: int | None) -> None:
    store = Store()
    fetch_if_asked()
    threading.Thread(target=_sweep, args=(store,), daemon=True).start()
    blocks = build_page(store)
    gc.freeze()  # or each full collection would walk all of Gradio, in the middle of someone's keystroke
    gc.set_threshold(2_000, 10, 100)  # full collections still walk the visitors' files, so they should be rare
    try:
        blocks.launch(
            server_name=host,  # unset, Gradio takes loopback, or what a Space's environment says
            server_port=port,
            theme=_theme(),
            css_paths=[*style_paths("colors", "results"), *sorted(_STATIC.glob("*.css"))],
            head="".join(f"<script>{(_STATIC / name).read_text('utf-8')}</script>" for name in _SCRIPTS),
            max_file_size=max(limits.PAGE_CORPUS_BYTES, limits.PAGE_ARCHIVE_BYTES),
            footer_links=["api"],
            state_session_capacity=500,  # no gr.State is used, so losing a session loses nothing
            run_history=False,
            enable_monitoring=False,
            ssr_mode=False,
        )
    except (OSError, OverflowError) as error:
        raise InputError(
            message("page-port", "The page cannot listen there ({reason}). Choose another port.", reason=str(error)),
            "--port",
        ) from None


def _theme() -> gr.Theme:
    """Fonts are the visitor's own, so none is fetched."""
    return gr.themes.Base(
        primary_hue="teal",
        neutral_hue="slate",
        font=[gr.themes.Font(name) for name in ("Inter", "ui-sans-serif", "system-ui", "sans-serif")],
        font_mono=[gr.themes.Font(name) for name in ("ui-monospace", "Menlo", "Consolas", "monospace")],
    ).set(
        body_background_fill="var(--vs-page)",
        body_background_fill_dark="var(--vs-page)",
    )


def fetch_if_asked() -> None:
    if os.environ.get(FETCH_NLTK_DATA, "").lower() not in ("1", "true", "yes"):
        return
    # In a thread, because NLTK's downloader may wait for ever on a network that drops packets.
    fetch = threading.Thread(target=fetch_nltk_data, daemon=True)
    fetch.start()
    fetch.join(_FETCH_SECONDS)
    if not has_nltk_data():
        print(
            translated(
                message("page-no-nltk", "NLTK's data could not be fetched, so g2p-en uses its built-in dictionary.")
            ),
            file=sys.stderr,
        )


def _sweep(store: Store) -> None:
    while True:
        store.sweep()
        corpus_run.sweep()
        storage.sweep()
        time.sleep(_SWEEP_SECONDS)
