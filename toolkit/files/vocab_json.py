"""The vocab formats that are JSON."""

from typing import Any

from .. import limits
from ..errors import quote
from .documents import JsonObject, parse_json
from .source import Source
from .vocab import Vocab

FORMATS = ("json-list", "json-map", "tokenizer-json", "piper")

Pairs = list[tuple[Any, Any]]


def read(source: Source, text: str, format: str | None) -> Vocab:
    document = parse_json(source, text)
    format = format or _recognise(source, document)
    pairs = _PAIRS[format](document)
    if pairs is None:
        raise source.error(f"this JSON does not have the shape of {format}. Choose another format.")
    for token, id in pairs:
        if not isinstance(token, str):
            raise source.error(f"item {id} of the JSON is not a string. Write each token in quotes.")
        if type(id) is not int or not 0 <= id < 10**limits.ID_DIGITS:
            raise source.error(
                f"the value of {quote(token)} is not an id. A vocab gives each token one whole number; "
                "if this is a model's config, give its vocab.json or tokens.txt instead."
            )
    return Vocab(source, format, [token for token, _ in pairs], [id for _, id in pairs])


def _recognise(source: Source, document: Any) -> str:
    if not isinstance(document, JsonObject):
        return "json-list"
    if _tokenizer(document) is not None:
        return "tokenizer-json"
    if _piper(document) is not None:
        return "piper"
    if isinstance(document.get("audio"), JsonObject):
        raise source.error(
            "this is a Coqui TTS config.json, from which Coqui builds its vocab at run time. "
            "Give the tokens.txt that the export to sherpa-onnx writes."
        )
    return "json-map"


def _child(parent: Any, key: str) -> Any:
    return parent.get(key) if isinstance(parent, JsonObject) else None


def _list(document: Any) -> Pairs | None:
    return [(token, id) for id, token in enumerate(document)] if type(document) is list else None


def _map(document: Any) -> Pairs | None:
    nested = _child(document, "vocab")
    return next((found for found in (nested, document) if isinstance(found, JsonObject)), None)


def _tokenizer(document: Any) -> Pairs | None:
    listed = _child(_child(document, "model"), "vocab")
    if type(listed) is list:  # a Unigram model: [piece, score] by position
        listed = [(item[0] if type(item) is list and item else None, id) for id, item in enumerate(listed)]
    if not isinstance(listed, list):
        return None
    known = {token for token, _ in listed if isinstance(token, str)}
    added = _child(document, "added_tokens")
    pairs = [(_child(item, "content"), _child(item, "id")) for item in added] if type(added) is list else []
    return [*listed, *((token, id) for token, id in pairs if not (isinstance(token, str) and token in known))]


def _piper(document: Any) -> Pairs | None:
    listed = _child(document, "phoneme_id_map")
    if not isinstance(listed, JsonObject):
        return None
    return [(token, ids[0] if type(ids) is list and len(ids) == 1 else ids) for token, ids in listed]


_PAIRS = {"json-list": _list, "json-map": _map, "tokenizer-json": _tokenizer, "piper": _piper}
