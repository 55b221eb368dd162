"""Whether a toolkit's own loader reads a vocab as we do."""

from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from ..errors import quote
from ..files.vocab import Vocab
from ..schemes import SCHEMES
from ..schemes.base import Scheme
from ..schemes.loading import Loader, LoaderStopsError, Table


class Load(NamedTuple):
    verdict: Literal["ok", "misreads", "fails"]
    line: int | None = None
    reason: str = "It reads every token with its id."


LOADERS = {loader.name: loader() for scheme in SCHEMES.values() if (loader := scheme.declared(Loader))}

_predicted: WeakKeyDictionary[Vocab, dict[str, Load]] = WeakKeyDictionary()


def loader_of(scheme: type[Scheme]) -> str | None:
    loader = scheme.declared(Loader)
    return loader.name if loader else None


def is_predicted(vocab: Vocab, loader: str) -> bool:
    return loader in _predicted.get(vocab, ())


def predict_load(vocab: Vocab, loader: str) -> Load:
    known = _predicted.setdefault(vocab, {})
    if loader not in known:
        try:
            load = _compare(vocab, LOADERS[loader].read(vocab))
        except LoaderStopsError as stop:
            load = Load("fails", stop.line, f"It stops: {stop.reason}.")
        reservation = LOADERS[loader].reservation(vocab) if load.verdict == "ok" else None
        known[loader] = load._replace(reason=reservation or load.reason)
    return known[loader]


def _compare(vocab: Vocab, table: Table) -> Load:
    id_of = vocab.id_of
    if wrong := [row for text, row in table.items() if id_of.get(text) != row[1]]:
        text, id, line = min(wrong, key=lambda row: row[2] or 0)
        meant = f"its id is {id_of[text]}" if text in id_of else "the vocab has no such token"
        return Load("misreads", line, f"It reads {quote(text)} with id {id}, but {meant}.")
    if len(table) < len(id_of):
        missed = next(entry for entry in vocab if entry.text not in table)
        return Load("misreads", missed.line, f"It does not see the token {quote(missed.text)}.")
    return Load("ok")
