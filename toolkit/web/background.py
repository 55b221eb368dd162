"""Slow work that must not hold up a page. The page asks again until it is done."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from .. import InputError, Tokenizer
from ..api.catalog import scheme_info
from ..models.tokenizer import Load
from .workspace import Card

_QUICK_ENTRIES = 50_000

_loading = ThreadPoolExecutor(2)
_predicting = ThreadPoolExecutor(1)  # one for all visitors, which bounds the memory


def scheme_is_ready(scheme: str) -> bool:
    """The first question about a scheme starts the loading of its libraries."""
    return not scheme_info(scheme).libraries or _loaded(scheme).done()


@cache
def _loaded(scheme: str) -> Future[None]:
    def load() -> None:
        with suppress(InputError):  # a missing library, which the row reports
            for text in scheme_info(scheme).typical:
                Tokenizer(scheme).encode(text)

    return _loading.submit(load)


def predicted_load(card: Card, tokenizer: Tokenizer) -> tuple[bool, Load | None]:
    """Whether the prediction is ready, and what it is."""
    if tokenizer.vocab_size <= _QUICK_ENTRIES:
        return True, tokenizer.predict_load()
    prediction = card.remembered(("load", tokenizer), lambda: _predicting.submit(tokenizer.predict_load))
    return (True, prediction.result()) if prediction.done() else (False, None)
