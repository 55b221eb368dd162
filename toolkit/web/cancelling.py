"""Runs that stop themselves. Gradio's `cancels=` can leave an error, or a late progress bar, on the page."""

import secrets
import threading
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any, Literal

import gradio as gr
from cachetools import LRUCache

from toolkit.web.html import render

_MOST_RUNS = 1_000  # more than the queue holds


class Runs:
    """Each method is a listener. A run's name is kept in a hidden box on its visitor's page."""

    def __init__(self) -> None:
        self._states = LRUCache[str, Literal["wanted", "cancelled"]](_MOST_RUNS)
        self._lock = threading.Lock()

    def begin(self, earlier: str) -> tuple[str, str]:
        """The name and the first view of a run that replaces the earlier one."""
        run = secrets.token_urlsafe()
        with self._lock:
            self._states.pop(earlier, None)
            self._states[run] = "wanted"
        return run, render("progress.html", report=None)

    def cancel(self, run: str) -> Any:
        with self._lock:
            if run not in self._states:  # it has ended, and its report should stay
                return gr.skip()
            self._states[run] = "cancelled"
        return render("cancelled.html")

    def follow(self, run: str, views: Generator[str, None, None]) -> Iterator[Any]:
        """The views while they are wanted. Gradio sends the last one again at the end, so it must not be stale."""
        with closing(views):
            while self._state(run) == "wanted":
                view = next(views, None)
                if view is None:
                    with self._lock:
                        self._states.pop(run, None)
                    return
                if self._state(run) == "wanted":
                    yield view
        yield render("cancelled.html") if self._state(run) else gr.skip()

    def _state(self, run: str) -> str | None:
        with self._lock:
            return self._states.get(run)
