"""Writes a vocab in a format, or refuses if that would change an id."""

import base64
import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from ...errors import InputError
from ...messages import Message, message
from ..source import Source
from . import byte_letters
from . import in_config as vocab_config
from .changes import BY_POSITION, has_counts
from .changes import changes as changes
from .columns import FAIRSEQ_SPECIALS
from .json_formats import FORMATS as JSON_FORMATS
from .reader import FORMATS, format_error, read_vocab
from .vocab import Vocab


def write_vocab(vocab: Vocab, format: str) -> str:
    """The text of the file. Where ids are written out, only the first of two duplicates is kept."""
    if format not in FORMATS:
        raise format_error(format, WRITABLE_FORMATS)
    if format not in _WRITERS:
        raise _refusal(
            vocab,
            format,
            message("write-whole-tokenizer", "it holds a whole tokenizer, which a vocab alone does not give"),
        )
    arranged = _in_id_order(vocab, format) if format in BY_POSITION else _without_duplicates(vocab)
    text = _WRITERS[format](arranged)
    _verify(arranged, format, text)
    return text


def extended(vocab: Vocab, tokens: Iterable[str]) -> Vocab:
    """The vocab with new tokens after its highest id."""
    texts = (_as_base64(token.encode()) if vocab.format == "base64" else token for token in tokens if token)
    added = [text for text in dict.fromkeys(texts) if text not in vocab]
    ids = [id for id, _ in zip(count(max(vocab.ids) + 1), added)]
    weights = vocab.weights and [*vocab.weights, *[min(vocab.weights)] * len(added)]
    return Vocab(vocab.source, vocab.format, [*vocab.texts, *added], [*vocab.ids, *ids], None, weights)


def own_format(vocab: Vocab) -> str:
    """The vocab's format, or the nearest one if that format cannot be written."""
    nearest = {"spm-model": "token-id", "tokenizer-json": "json-map", "nemo-yaml": "json-list", "ggml": "json-map"}
    if vocab.format == "csv":
        return "token-count" if has_counts(vocab) else "token-id"
    return nearest.get(vocab.format, vocab.format)


def file_name(vocab: Vocab, format: str) -> str:
    names = {"fairseq": "dict.ltr.txt", "spm-vocab": "bpe.vocab", "yaml": "tokens.yaml"}
    if format == vocab.format:
        return vocab.name
    return names.get(format, "tokens.json" if format in JSON_FORMATS else "tokens.txt")


def _refusal(vocab: Vocab, format: str, reason: Message) -> InputError:
    return vocab.source.error(
        message(
            "write-refused",
            "it cannot be written as {format}: {reason}. json-map holds any vocab.",
            format=format,
            reason=reason,
        )
    )


def _select(vocab: Vocab, positions: list[int]) -> Vocab:
    return replace(
        vocab,
        texts=[vocab.texts[position] for position in positions],
        ids=[vocab.ids[position] for position in positions],
        lines=None,
        weights=vocab.weights and [vocab.weights[position] for position in positions],
    )


def _without_duplicates(vocab: Vocab) -> Vocab:
    first = {text: position for position, text in reversed([*enumerate(vocab.texts)])}
    return _select(vocab, sorted(first.values()))


def _in_id_order(vocab: Vocab, format: str) -> Vocab:
    ordered = _select(vocab, sorted(range(len(vocab)), key=vocab.ids.__getitem__))
    for position, entry in enumerate(ordered):
        if entry.id != position:
            if entry.id > position:
                raise _refusal(
                    vocab,
                    format,
                    message("write-id-gap", "there an id is a position, and no token has id {id}", id=position),
                )
            raise _refusal(
                vocab,
                format,
                message("write-id-shared", "there an id is a position, and id {id} is shared", id=entry.id),
            )
        if vocab.id_of[entry.text] > position:
            raise _refusal(
                vocab, format, message("write-duplicate", "the duplicate {token!q} would come first", token=entry.text)
            )
    return ordered


def _verify(vocab: Vocab, format: str, text: str) -> None:
    """Reading the file back catches every token that the format cannot spell."""
    try:
        reread = read_vocab(Source("the result", text.encode()), format).id_of
    except InputError:
        reread = None
    expected = _encoded(vocab) if format == "base64" else vocab
    if reread != expected.id_of:
        awkward = (text for text in vocab.texts if text != " " and text.split() != [text])
        culprit = next(awkward, vocab.texts[0])
        raise _refusal(
            vocab, format, message("write-token", "the token {token!q} would not be read back as it is", token=culprit)
        )


def _as_base64(token: bytes) -> str:
    return base64.b64encode(token).decode() or "="


def _encoded(vocab: Vocab) -> Vocab:
    if vocab.format == "base64":
        return vocab
    spelling = byte_letters.bytes_of if byte_letters.is_byte_level(vocab) else vocab.spelling
    return replace(vocab, texts=[_as_base64(spelling(text)) for text in vocab.texts])


def _pairs(texts: Iterable[str], values: Iterable[object], separator: str = " ") -> str:
    return "".join(f"{text}{separator}{value}\n" for text, value in zip(texts, values, strict=True))


def _counts(vocab: Vocab, skip: int = 0) -> str:
    # Without real counts, falling placeholders let the file be recognised again.
    placeholders = range(100 * len(vocab), 0, -100)
    counts = vocab.weights if has_counts(vocab) else None
    return _pairs(vocab.texts[skip:], (counts or placeholders)[skip:])


def _fairseq(vocab: Vocab) -> str:
    if tuple(vocab.texts[:4]) != FAIRSEQ_SPECIALS:
        raise _refusal(
            vocab,
            "fairseq",
            message("write-fairseq", "there ids 0 to 3 are always {tokens}", tokens=" ".join(FAIRSEQ_SPECIALS)),
        )
    return _counts(vocab, skip=4)


def _scores(vocab: Vocab) -> str:
    if vocab.weights is None or not vocab.format.startswith("spm"):
        raise _refusal(vocab, "spm-vocab", message("write-scores", "that needs the scores of a SentencePiece model"))
    return _pairs(vocab.texts, vocab.weights, "\t")


def _json(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _yaml(vocab: Vocab) -> str:
    import yaml

    if vocab.format == "yaml":
        return vocab_config.yaml_document(vocab)
    return yaml.safe_dump({"token_list": [*vocab.texts]}, allow_unicode=True, default_style='"').replace(
        '"token_list":', "token_list:", 1
    )


_WRITERS: dict[str, Callable[[Vocab], str]] = {
    "token-id": lambda vocab: _pairs(vocab.texts, vocab.ids),
    "token-count": _counts,
    "fairseq": _fairseq,
    "base64": lambda vocab: _pairs(_encoded(vocab).texts, vocab.ids),
    "lines": lambda vocab: "".join(text + "\n" for text in vocab.texts),
    "spm-vocab": _scores,
    "json-list": lambda vocab: _json([*vocab.texts]),
    "json-map": lambda vocab: _json(vocab_config.json_document(vocab, "json-map", {e.text: e.id for e in vocab})),
    "piper": lambda vocab: _json(vocab_config.json_document(vocab, "piper", {e.text: [e.id] for e in vocab})),
    "id-map": lambda vocab: _json({str(entry.id): entry.text for entry in vocab}),
    "symbols": lambda vocab: _json(vocab_config.json_document(vocab, "symbols", [*vocab.texts])),
    "yaml": _yaml,
}
WRITABLE_FORMATS = tuple(_WRITERS)
