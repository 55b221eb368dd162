"""Builds the page from its tabs, and runs it."""

import gc
import os
import sys
import threading
import time
from pathlib import Path

import gradio as gr

from toolkit import limits
from toolkit.errors import InputError
from toolkit.schemes import english
from toolkit.web import api, compare_tab, corpus_tab, decode_tab, files_panel, keywords_tab, storage, vocab_tab
from toolkit.web.html import render
from toolkit.web.session import Session, panel
from toolkit.web.store import Store

FETCH_NLTK_DATA = "VOCABSCOPE_FETCH_NLTK_DATA"

_STATIC = Path(__file__).parent / "static"
_SCRIPTS = ("page.js", "files.js", "compare.js")
_SWEEP_SECONDS = 60
_FETCH_SECONDS = 60


def build_page(store: Store) -> gr.Blocks:
    keeps = (_SWEEP_SECONDS, limits.PAGE_KEEPS_SECONDS)  # it also deletes the uploads when the server stops
    page = gr.Blocks(title="vocabscope", analytics_enabled=False, delete_cache=keeps)
    with page:
        session = Session(store)
        panel(render("header.html"))
        files_panel.build(session)
        with gr.Tabs(elem_id="tabs"):
            for tab in (compare_tab, vocab_tab, keywords_tab, decode_tab, corpus_tab):
                with session.tab(tab.LABEL):
                    tab.build(session)
        panel(render("footer.html", minutes=limits.PAGE_KEEPS_SECONDS // 60))
        api.build()
    page.queue(max_size=200)
    return page


def launch(host: str | None, port: int | None, store: Store | None = None) -> None:
    store = store or Store()
    storage.claim_folder()
    fetch_if_asked()
    threading.Thread(target=_sweep, args=(store,), daemon=True).start()
    page = build_page(store)
    gc.freeze()  # or each full collection would walk all of Gradio, in the middle of someone's keystroke
    try:
        page.launch(
            server_name=host,  # unset, Gradio takes loopback, or what a Space's environment says
            server_port=port,
            theme=_theme(),
            css_paths=sorted(_STATIC.glob("*.css")),
            head="".join(f"<script>{(_STATIC / name).read_text('utf-8')}</script>" for name in _SCRIPTS),
            max_file_size=limits.PAGE_CORPUS_BYTES,
            footer_links=["api"],
            state_session_capacity=500,  # no gr.State is used, so losing a session loses nothing
            run_history=False,
            enable_monitoring=False,
            ssr_mode=False,
        )
    except (OSError, OverflowError) as error:
        raise InputError(f"The page cannot listen there. Choose another --port or --host. ({error})") from None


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
        block_info_text_color="var(--vs-muted)",
        block_info_text_color_dark="var(--vs-muted)",
        button_primary_background_fill="*primary_700",
        button_primary_background_fill_dark="*primary_700",
    )


def fetch_if_asked() -> None:
    if os.environ.get(FETCH_NLTK_DATA, "").lower() not in ("1", "true", "yes"):
        return
    # In a thread, because NLTK's downloader may wait for ever on a network that drops packets.
    fetch = threading.Thread(target=english.fetch_nltk_data, daemon=True)
    fetch.start()
    fetch.join(_FETCH_SECONDS)
    if not english.has_nltk_data():
        print("NLTK's data could not be fetched, so g2p-en uses its built-in dictionary.", file=sys.stderr)


def _sweep(store: Store) -> None:
    while True:
        store.sweep()
        storage.sweep()
        time.sleep(_SWEEP_SECONDS)
