"""Slow work that must not hold up a page. The page asks again until it is done."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from .. import InputError, Tokenizer
from ..api.catalog import scheme_info

_loading = ThreadPoolExecutor(2)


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
