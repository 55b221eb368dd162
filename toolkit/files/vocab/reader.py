"""Recognises a vocab's format by its content, and reads it."""

import re

from ...errors import InputError, choice_error
from ...messages import message
from ..documents import yaml_list
from ..source import Source
from . import columns as vocab_columns
from . import ggml
from . import json_formats as vocab_json
from .sentencepiece_model import is_model, load_processor
from .vocab import Vocab, checked

FORMATS = (*vocab_columns.FORMATS, "spm-model", *vocab_json.FORMATS, "yaml", "nemo-yaml", ggml.FORMAT)

_NEMO_LISTS = tuple(
    (*top, *path)
    for top in ((), ("model",))
    for path in (("labels",), ("decoder", "vocabulary"), ("decoder", "params", "vocabulary"), ("joint", "vocabulary"))
)
_YAML_PATHS = {"yaml": (("token_list",),), "nemo-yaml": _NEMO_LISTS}
_NAMES_TOKEN_LIST = re.compile(r"^token_list:", re.MULTILINE)
_NAMES_NEMO_LIST = re.compile(r"^ *(?:labels|vocabulary):", re.MULTILINE)

# A vocab's first token may be a bracket, so the next characters must look like JSON too.
_JSON = re.compile(r'\s*(\{\s*("(?:[^"\n\\]|\\.)*"\s*:|\}\s*$)|\[\s*("[^\n]*"|\]\s*$|[\[{]\s*[\[{"]))')
_YAML_KEY = re.compile(r"^[A-Za-z_]\w*:(?: +(?![0-9]+ *$)\S.*|\s*\n *(?:- |\w+:).*)$", re.MULTILINE)


def read_vocab(source: Source, format: str | None = None) -> Vocab:
    if format is not None and format not in FORMATS:
        raise format_error(format, FORMATS)
    return checked(_read(source, format))


def format_error(given: str, choices: tuple[str, ...]) -> InputError:
    return choice_error(message("kind-vocab-format", "vocab format"), given, choices)


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def is_yaml(text: str) -> bool:
    return bool(_YAML_KEY.search(text, 0, 10_000))


def _read(source: Source, format: str | None) -> Vocab:
    if format == "spm-model" or (format is None and is_model(source.data)):
        model = load_processor(source)
        ids = range(len(model))
        return Vocab(source, "spm-model", [*map(model.IdToPiece, ids)], ids, None, [*map(model.GetScore, ids)])
    if format == ggml.FORMAT or (format is None and ggml.sizes_in(source.data)):
        return ggml.read(source)
    text = source.text()
    if format in vocab_json.FORMATS or (format is None and is_json(text)):
        return vocab_json.read(source, text, format)
    if format is None and is_yaml(text):
        format = "nemo-yaml" if _NAMES_NEMO_LIST.search(text) and not _NAMES_TOKEN_LIST.search(text) else "yaml"
    if format in ("yaml", "nemo-yaml"):
        texts, lines = zip(*yaml_list(source, text, *_YAML_PATHS[format]), strict=True)
        return Vocab(source, format, [*texts], range(len(texts)), [*lines])
    return vocab_columns.read(source, text.removesuffix("\n").split("\n"), format)
