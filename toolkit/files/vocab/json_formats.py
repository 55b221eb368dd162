"""The vocab formats that are JSON."""

import re
from difflib import get_close_matches
from typing import Any

from ... import limits
from ...errors import printable
from ...messages import message, plural
from ..documents import JsonObject, parse_json
from ..source import Source
from .vocab import Vocab, checked

FORMATS = ("json-list", "json-map", "tokenizer-json", "piper", "id-map", "symbols")

_ID = re.compile(rf"[0-9]{{1,{limits.ID_DIGITS}}}")
_NESTS = re.compile(r'\s*\{\s*"[^"]*"\s*:\s*\{')
_LANGUAGES_SHOWN = 8

Pairs = list[tuple[Any, Any]]


def read(source: Source, text: str, format: str | None) -> Vocab:
    document = parse_json(source, text)
    if format in (None, "json-map") and (found := _languages(document)):
        raise source.error(
            plural(
                "vocab-languages",
                "this file holds a vocab under the name of a language ({some}), as MMS writes it. "
                "Open it as a model, and choose the language.",
                "this file holds the vocabs of {count:,} languages, such as {some}, as MMS writes it. "
                "Open it as a model, and choose the language.",
                len(found),
                some=[printable(name) for name in found[:_LANGUAGES_SHOWN]],
            )
        )
    return _vocab(source, document, format or _recognise(source, document))


def languages(source: Source) -> list[str]:
    """The languages of a vocab.json that has a vocab for each, as MMS's does. Empty for any other text file."""
    text = source.text()
    return _languages(parse_json(source, text)) if _NESTS.match(text) else []


def read_language(source: Source, language: str) -> Vocab:
    document = parse_json(source, source.text())
    if language not in (found := _languages(document)):
        if not found:
            raise source.error(message("vocab-one-language", "this vocab is not divided by language. Name none."))
        raise source.error(
            message(
                "vocab-no-language",
                "this file has no language {language!q}. The nearest that it has are {some}.",
                language=language,
                some=[*map(printable, get_close_matches(language, found, _LANGUAGES_SHOWN, 0))],
            )
        )
    return checked(_vocab(source, JsonObject([("vocab", document.get(language))]), "json-map"))


def _languages(document: Any) -> list[str]:
    if not isinstance(document, JsonObject) or document.get("vocab") is not None or _piper(document):
        return []
    is_nested = all(isinstance(part, JsonObject) and part for _, part in document)
    are_vocabs = is_nested and all(type(id) is int for _, part in document for _, id in part)
    # A config may have sections of numbers too, but no key of one character.
    return (
        [name for name, _ in document]
        if are_vocabs and any(len(key) == 1 for _, part in document for key, _ in part)
        else []
    )


def _vocab(source: Source, document: Any, format: str) -> Vocab:
    pairs = _PAIRS[format](document)
    if pairs is None:
        raise source.error(
            message(
                "json-shape", "this JSON does not have the shape of {format}. Choose another format.", format=format
            )
        )
    for token, id in pairs:
        if not isinstance(token, str):
            raise source.error(
                message("json-item", "item {id} of the JSON is not a string. Write each token in quotes.", id=id)
            )
        if type(id) is not int or not 0 <= id < 10**limits.ID_DIGITS:
            raise source.error(
                message(
                    "json-id",
                    "the value of {token!q} is not an id. A vocab gives each token one whole number; if this is a "
                    "model's config, give its vocab.json or tokens.txt instead.",
                    token=token,
                )
            )
    return Vocab(source, format, [token for token, _ in pairs], [id for _, id in pairs])


def _recognise(source: Source, document: Any) -> str:
    if not isinstance(document, JsonObject):
        return "json-list"
    if _tokenizer(document) is not None:
        return "tokenizer-json"
    if _piper(document) is not None:
        return "piper"
    if _symbols(document) is not None:
        return "symbols"
    if _id_map(document) and all(isinstance(token, str) for _, token in document):
        return "id-map"
    if isinstance(document.get("audio"), JsonObject):
        raise source.error(
            message(
                "json-coqui",
                "this is a Coqui TTS config.json, from which Coqui builds its vocab at run time. Open it as a "
                "model instead.",
            )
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


def _id_map(document: Any) -> Pairs | None:
    if not isinstance(document, JsonObject) or not all(_ID.fullmatch(id) for id, _ in document):
        return None
    return [(token, int(id)) for id, token in document]


def _symbols(document: Any) -> Pairs | None:
    return _list(_child(document, "symbols"))


_PAIRS = {
    "json-list": _list,
    "json-map": _map,
    "tokenizer-json": _tokenizer,
    "piper": _piper,
    "id-map": _id_map,
    "symbols": _symbols,
}
