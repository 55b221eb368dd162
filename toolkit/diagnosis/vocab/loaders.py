"""Whether a toolkit's own loader reads a vocab as we do."""

from weakref import WeakKeyDictionary

from ...files.vocab.vocab import Vocab
from ...messages import message, sentences
from ...pipeline.parts.loader import Loader, LoaderStopsError, Table
from ...results import Load as Load

_predicted: WeakKeyDictionary[Vocab, dict[type[Loader], Load]] = WeakKeyDictionary()


def predict_load(vocab: Vocab, loader: type[Loader]) -> Load:
    known = _predicted.setdefault(vocab, {})
    if loader not in known:
        reader = loader()
        try:
            load = _compare(vocab, reader.read(vocab))
        except LoaderStopsError as stop:
            load = Load("fails", stop.line, message("load-stops", "The loader stops. {reason}", reason=stop.reason))
        if load.verdict == "ok":
            load = load._replace(reason=reader.reservation(vocab) or load.reason)
        elif cause := reader.root_cause(vocab):
            load = load._replace(reason=sentences(load.reason, cause))
        known[loader] = load
    return known[loader]


def _compare(vocab: Vocab, table: Table) -> Load:
    id_of = vocab.id_of
    if wrong := [row for text, row in table.items() if id_of.get(text) != row[1]]:
        text, id, line = min(wrong, key=lambda row: row[2] or 0)
        if text in id_of:
            reason = message(
                "load-other-id",
                "It reads {token!q} with id {id}, but its id is {meant}.",
                token=text,
                id=id,
                meant=id_of[text],
            )
        else:
            reason = message(
                "load-other-token",
                "It reads {token!q} with id {id}, but the vocab has no such token.",
                token=text,
                id=id,
            )
        return Load("misreads", line, reason)
    if len(table) < len(id_of):
        missed = next(entry for entry in vocab if entry.text not in table)
        return Load(
            "misreads", missed.line, message("load-misses", "It does not see the token {token!q}.", token=missed.text)
        )
    return Load("ok")
