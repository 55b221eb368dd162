"""The tokens that Transformers adds to a vocab.json, as `from_pretrained` gathers them from three files."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ...errors import InputError
from ...files.model.folder import Folder
from ...files.model.members import Member
from ...files.vocab.vocab import Vocab
from ...messages import message, sentences
from ...pipeline.parts.evidence import has_value, lacks_file
from ...results import Found

# In the order in which they get new ids.
SPECIALS = {
    "bos_token": "<s>",
    "eos_token": "</s>",
    "unk_token": "<unk>",
    "sep_token": None,
    "pad_token": "<pad>",
    "cls_token": None,
    "mask_token": None,
    "word_delimiter_token": "|",
}
DELIMITER, IGNORED_DELIMITER = "word_delimiter_token", "ignored word delimiter"
FLAGS = ("lstrip", "rstrip", "single_word")
_ADDED_ID = re.compile("(.+)=([0-9]{1,9})", re.DOTALL)


class Added(NamedTuple):
    id: int
    origin: str
    flags: tuple[str, ...] = ()


def transformers_configs(folder: Folder) -> list[Member]:
    names = ("tokenizer_config.json", "config.json", "special_tokens_map.json", "added_tokens.json")
    return [*filter(None, map(folder.named, names))]


def transformers_sign(folder: Folder, tokenizer_class: str, model_type: str) -> str | None:
    """The tokenizer's class decides, and the model's type only where no class is named."""
    for key, ours in (("tokenizer_class", tokenizer_class), ("model_type", model_type)):
        for member, config in folder.configs("tokenizer_config.json", "config.json"):
            if value := config.get(key):
                return has_value(member, key, value) if value in (ours, f"{ours}Fast") else None
    return None


def lacks_tokenizer(name: str) -> str:
    others = message(
        "transformers-other-files",
        "Add the tokenizer's other files too, such as tokenizer_config.json. Trainer often leaves them in the folder "
        "above a checkpoint. In a command, `--with FILE` adds one.",
    )
    return sentences(lacks_file(name), others)


def parse_added_ids(items: Iterable[str]) -> dict[str, int]:
    ids = {}
    for item in items:
        if not (match := _ADDED_ID.fullmatch(item)):
            raise InputError(message("wav2vec2-bad-id", "Write {item!q} in added-ids as TOKEN=ID.", item=item))
        ids[match[1]] = int(match[2])
    return ids


def read_options(folder: Folder) -> dict[str, Found]:
    """special_tokens_map.json overrules tokenizer_config.json, but only if that is of the older kind."""
    options: dict[str, Found] = {}
    for name in ("tokenizer_config.json", "special_tokens_map.json"):
        if "added_tokens_decoder" not in options:
            options |= {key: Found(value, name) for key, value in folder.config(folder.named(name)).items()}
        # Transformers 5 files a delimiter that this config gives as plain text among the special tokens, and loses it.
        if name == "tokenizer_config.json" and isinstance(folder.config(folder.named(name)).get(DELIMITER), str):
            options[IGNORED_DELIMITER] = options.pop(DELIMITER)
    return options


def special(options: dict[str, Found], key: str) -> Found:
    value, origin = options.get(key, Found(SPECIALS.get(key), "default"))
    return Found(_content(value), origin)


def read_added(folder: Folder, options: dict[str, Found], vocab: Vocab) -> dict[str, Added]:
    added = dict(listed_tokens(folder, options))
    known = vocab.id_of | {text: token.id for text, token in added.items()}
    for text, origin in _specials(options):
        if text and text not in added:
            added[text] = Added(known.setdefault(text, len(known)), origin)
    return added


def listed_tokens(folder: Folder, options: dict[str, Found]) -> Iterator[tuple[str, Added]]:
    if "added_tokens_decoder" not in options:
        listed = folder.config(folder.named("added_tokens.json"))
        yield from ((text, Added(int(id), "added_tokens.json")) for text, id in listed.items() if text and _is_id(id))
        return
    value, origin = options["added_tokens_decoder"]
    for id, token in value.items() if isinstance(value, dict) else ():
        if _is_id(id) and isinstance(token, dict) and (text := _content(token)):
            yield text, Added(int(id), origin, tuple(flag for flag in FLAGS if token.get(flag)))


def _specials(options: dict[str, Found]) -> Iterator[Found]:
    options = options | ({DELIMITER: options[IGNORED_DELIMITER]} if IGNORED_DELIMITER in options else {})
    others = [key for key in options if key.endswith("_token") and key not in SPECIALS]
    yield from (special(options, key) for key in (*SPECIALS, *others))
    for key in ("extra_special_tokens", "additional_special_tokens"):
        value, origin = options.get(key, Found(None, "default"))
        if value and isinstance(value, list | dict):
            yield from (
                Found(_content(each), origin) for each in (value.values() if isinstance(value, dict) else value)
            )
            return


def _is_id(value: object) -> bool:
    return str(value).isdecimal() and len(str(value)) < 10


def _content(token: Any) -> str:
    text = token.get("content") if isinstance(token, dict) else token
    return text if isinstance(text, str) else ""
