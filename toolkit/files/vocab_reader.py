"""Recognises a vocab's format by its content, and reads it."""

import re

from .. import limits
from ..errors import choice_error
from . import vocab_columns, vocab_json
from .documents import yaml_list
from .sentencepiece_model import is_model, load_processor
from .source import Source
from .vocab import Vocab

FORMATS = (*vocab_columns.FORMATS, "spm-model", *vocab_json.FORMATS, "yaml")

# A vocab's first token may be a bracket, so the next characters must look like JSON too.
_JSON = re.compile(r'\s*(\{\s*("(?:[^"\n\\]|\\.)*"\s*:|\}\s*$)|\[\s*("[^\n]*"|\]\s*$|[\[{]\s*[\[{"]))')
_YAML_KEY = re.compile(r"^[A-Za-z_]\w*:(?: +(?![0-9]+ *$)\S.*|\s*\n *(?:- |\w+:).*)$", re.MULTILINE)


def read_vocab(source: Source, format: str | None = None) -> Vocab:
    if format is not None and format not in FORMATS:
        raise choice_error("vocab format", format, FORMATS)
    vocab = _read(source, format)
    if not vocab.texts:
        raise source.error("the vocab is empty. Give the file that lists the model's tokens.")
    if len(vocab) > limits.FILE_LINES:
        raise source.error(f"the vocab is over the limit of {limits.FILE_LINES:,} entries. Is it a corpus?")
    if surrogate := limits.lone_surrogate("".join(vocab.texts)):
        raise source.error(f"a token holds {surrogate}, half of a character. Correct its escape.")
    return vocab


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def is_yaml(text: str) -> bool:
    return bool(_YAML_KEY.search(text, 0, 10_000))


def _read(source: Source, format: str | None) -> Vocab:
    if format == "spm-model" or (format is None and is_model(source.data)):
        model = load_processor(source)
        ids = range(len(model))
        return Vocab(source, "spm-model", [*map(model.IdToPiece, ids)], ids, None, [*map(model.GetScore, ids)])
    text = source.text()
    if format in vocab_json.FORMATS or (format is None and is_json(text)):
        return vocab_json.read(source, text, format)
    if format == "yaml" or (format is None and is_yaml(text)):
        items = yaml_list(source, text, ("token_list",))
        return Vocab(source, "yaml", [item[0] for item in items], range(len(items)), [i[1] for i in items])
    return vocab_columns.read(source, text.removesuffix("\n").split("\n"), format)
