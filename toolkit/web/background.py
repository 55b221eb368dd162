"""Slow work that must not hold up a page. The page asks again until it is done."""

import threading
from collections.abc import Callable

from ..diagnosis.loaders import is_predicted, predict_load
from ..files.vocab import Vocab
from ..schemes import SCHEMES
from ..schemes.parts import Matcher
from ..tokenizer import Tokenizer

_QUICK_ENTRIES = 50_000

_loading: dict[str, threading.Thread] = {}
_lock = threading.Lock()
_predicting = threading.Lock()


def scheme_is_ready(scheme: str) -> bool:
    """The first question about a slow scheme starts its loading."""
    if not SCHEMES[scheme].libraries:
        return True
    with _lock:
        if scheme not in _loading:
            _loading[scheme] = _start(lambda: [*map(Tokenizer(scheme).encode, Matcher.typical)])
        return not _loading[scheme].is_alive()


def verdict_is_ready(vocab: Vocab, loader: str) -> bool:
    """Large vocabs are read as the loader would in turn, one for all visitors, which bounds the memory."""
    if len(vocab) <= _QUICK_ENTRIES or is_predicted(vocab, loader):
        return True

    def predict() -> None:
        try:
            predict_load(vocab, loader)
        finally:
            _predicting.release()

    if _predicting.acquire(blocking=False):
        _start(predict)
    return False


def _start(work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
