"""Slow work that must not hold up a page. The page asks again until it is done."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from .. import InputError, Tokenizer
from ..api.catalog import scheme_info
from ..models.tokenizer import Load
from .workspace import Card

_QUICK_ENTRIES = 50_000

_loading = ThreadPoolExecutor(2)
_predicting = ThreadPoolExecutor(1)  # All visitors share one thread, which bounds the memory.


class LoadPrediction(NamedTuple):
    is_ready: bool
    load: Load | None = None


def scheme_is_ready(scheme: str) -> bool:
    """The first question about a scheme starts the loading of its libraries."""
    return not scheme_info(scheme).libraries or _loaded(scheme).done()


@cache
def _loaded(scheme: str) -> Future[None]:
    def load() -> None:
        with suppress(InputError):  # If a library is missing, the row says so.
            for text in scheme_info(scheme).typical:
                Tokenizer(scheme).encode(text)

    return _loading.submit(load)


def predicted_load(card: Card, tokenizer: Tokenizer) -> LoadPrediction:
    if tokenizer.vocab_size <= _QUICK_ENTRIES:
        return LoadPrediction(True, tokenizer.predict_load())
    prediction = card.remembered(("load", tokenizer), lambda: _predicting.submit(tokenizer.predict_load))
    return LoadPrediction(True, prediction.result()) if prediction.done() else LoadPrediction(False)
