"""Loads slow schemes in the background, so that they never hold up a page."""

import threading

from toolkit.schemes import SCHEMES
from toolkit.tokenizer import Tokenizer

_threads: dict[str, threading.Thread] = {}
_lock = threading.Lock()


def is_ready(scheme: str) -> bool:
    """The first question about a slow scheme starts its loading."""
    if not SCHEMES[scheme].slow_start:
        return True
    with _lock:
        if scheme not in _threads:
            _threads[scheme] = threading.Thread(target=_load, args=(scheme,), daemon=True)
            _threads[scheme].start()
        return not _threads[scheme].is_alive()


def _load(scheme: str) -> None:
    for text in SCHEMES[scheme].typical:
        Tokenizer(scheme).encode(text)
