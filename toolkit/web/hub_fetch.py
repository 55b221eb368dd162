"""Fetches a model of the Hub for a visitor, in a thread of its own, so that a slow Hub holds up nobody else."""

import threading
from concurrent.futures import Future, wait

from cachetools import TTLCache

from .. import limits
from ..errors import InputError
from ..files.model.bundle import Bundle, fetch_bundle
from ..files.model.hub import Transfer
from ..messages import message
from .uploads import new_id

_CHECK_SECONDS = 0.2

_places = threading.Semaphore(limits.PAGE_HUB_MODELS)
_lock = threading.Lock()
_kept: "TTLCache[str, Fetch]" = TTLCache(
    2 * limits.PAGE_HUB_MODELS, limits.PAGE_HUB_SECONDS + limits.PAGE_SILENT_SECONDS
)


class Fetch:
    """A download, which starts as soon as this object is made."""

    def __init__(self, location: str, encoding: str | None = None) -> None:
        if not _places.acquire(blocking=False):
            raise InputError(
                message(
                    "page-hub-busy",
                    "The server is fetching too many models from the Hub. Try again in a minute, or download the "
                    "model and give its files.",
                )
            )
        self.location = location
        self.transfer = Transfer(for_visitor=True, seconds=limits.PAGE_HUB_SECONDS, most_bytes=limits.PAGE_HUB_BYTES)
        self._bundle: Future[Bundle] = Future()
        threading.Thread(target=self._run, args=(encoding,), daemon=True).start()

    def _run(self, encoding: str | None) -> None:
        try:
            self._bundle.set_result(fetch_bundle(self.location, encoding, self.transfer))
        except Exception as error:  # it is raised again for whoever asks for the result
            self._bundle.set_exception(error)
        finally:
            _places.release()

    @property
    def is_done(self) -> bool:
        return self._bundle.done()

    def result(self) -> Bundle | None:
        """Gives None until the download ends. The time limit holds even if the thread is still waiting for the Hub."""
        if self.is_done:
            return self._bundle.result()
        self.transfer.check(self.location)
        return None

    def awaited(self) -> Bundle:
        while (bundle := self.result()) is None:
            wait([self._bundle], _CHECK_SECONDS)
        return bundle


def keep(fetch: Fetch) -> str:
    """Gives the id under which a page asks for it. If the cache is full, a finished download makes room."""
    with _lock:
        if len(_kept) >= _kept.maxsize:
            _kept.pop(next((id for id, old in _kept.items() if old.is_done), ""), None)
        _kept[id := new_id()] = fetch
    return id


def named(id: str) -> Fetch | None:
    with _lock:
        return _kept.get(id)


def end(id: str) -> None:
    with _lock:
        fetch = _kept.pop(id, None)
    if fetch:
        fetch.transfer.cancel()
