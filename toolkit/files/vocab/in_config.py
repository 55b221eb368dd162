"""A vocab inside a config, written back with the config's other keys."""

import json
from typing import Any

from .vocab import Vocab

# Piper, Kokoro and Transformers state the number of the model's rows under these keys.
_SIZE_KEYS = ("num_symbols", "n_token", "vocab_size")
_VOCAB_KEYS = {"piper": "phoneme_id_map", "json-map": "vocab", "symbols": "symbols"}


def config_of(vocab: Vocab) -> dict[str, Any]:
    """The JSON document that the vocab is a part of; empty if the file is the vocab alone."""
    if vocab.format not in _VOCAB_KEYS:
        return {}
    document: dict[str, Any] = json.loads(vocab.source.text())
    return document if isinstance(document.get(_VOCAB_KEYS[vocab.format]), dict | list) else {}


def other_keys(vocab: Vocab) -> list[str]:
    if vocab.format in ("yaml", "nemo-yaml"):
        return [key for key in _yaml_values(vocab.source.text()) if key not in ("token_list", "labels")]
    return [key for key in config_of(vocab) if key != _VOCAB_KEYS[vocab.format]]


def outgrown_sizes(vocab: Vocab) -> dict[str, int]:
    """The config's sizes that the vocab's ids no longer fit in, each with its new value."""
    config, size = config_of(vocab), max(vocab.ids) + 1
    return {key: size for key in _SIZE_KEYS if type(config.get(key)) is int and config[key] < size}


def json_document(vocab: Vocab, format: str, entries: Any) -> Any:
    if format == vocab.format and (config := config_of(vocab)):
        return config | {_VOCAB_KEYS[format]: entries} | outgrown_sizes(vocab)
    return {_VOCAB_KEYS[format]: entries} if format != "json-map" else entries


def yaml_document(vocab: Vocab) -> str:
    """New tokens are inserted into the config's own text, which keeps its comments, tags and anchors."""
    text = vocab.source.text()
    listed = _yaml_values(text)["token_list"]
    last = listed.value[-1]
    dash = text[last.start_mark.index - last.start_mark.column : last.start_mark.index]
    separator = ", " if listed.flow_style else f"\n{dash}"
    end = last.end_mark.index
    if not listed.flow_style:
        end += len(text[end:].partition("\n")[0])  # past a comment on the last token's line
    added = "".join(separator + _yaml_string(token) for token in vocab.texts[len(listed.value) :])
    return text[:end] + added + text[end:]


def _yaml_string(token: str) -> str:
    import yaml

    return yaml.safe_dump(token, allow_unicode=True, default_style='"', width=float("inf")).removesuffix("\n")


def _yaml_values(text: str) -> dict[str, Any]:
    import yaml

    # The YAML is parsed only into nodes, so no tag is run and no alias is expanded.
    documents = (root for root in yaml.compose_all(text, yaml.BaseLoader) if isinstance(root, yaml.MappingNode))
    return {key.value: value for root in documents for key, value in root.value if isinstance(key.value, str)}
