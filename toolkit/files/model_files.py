"""The files of one model, each in its role."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from toolkit.errors import InputError
from toolkit.files.bpe_model import BpeModel, read_bpe_model
from toolkit.files.lexicon import Lexicon, read_lexicon, read_seg_dict
from toolkit.files.punc_list import PuncList, read_punc_list
from toolkit.files.sentencepiece_model import is_model
from toolkit.files.source import Source, StrPath, fields
from toolkit.files.vocab import Vocab
from toolkit.files.vocab_columns import has_number_column
from toolkit.files.vocab_reader import is_json, is_yaml, read_vocab

Role = Literal["vocab", "bpe_model", "lexicon", "seg_dict", "punc_list"]
Parsed = Vocab | BpeModel | Lexicon | PuncList


class RoleInfo(NamedTuple):
    label: str
    read: Callable[[Source], Parsed]


ROLES: dict[Role, RoleInfo] = {
    "vocab": RoleInfo("vocab", read_vocab),
    "bpe_model": RoleInfo("BPE model", read_bpe_model),
    "lexicon": RoleInfo("lexicon", read_lexicon),
    "seg_dict": RoleInfo("seg_dict", read_seg_dict),
    "punc_list": RoleInfo("punctuation list", read_punc_list),
}


@dataclass(frozen=True, eq=False)
class ModelFiles:
    """With no vocab, a scheme takes its samples for every file that is not given."""

    vocab: Vocab | None = None
    bpe_model: BpeModel | None = None
    lexicon: Lexicon | None = None
    seg_dict: Lexicon | None = None
    punc_list: PuncList | None = None

    @cached_property
    def given(self) -> dict[Role, Any]:
        return {role: getattr(self, role) for role in ROLES if getattr(self, role) is not None}

    @classmethod
    def of(cls, files: dict[Role, Any]) -> "ModelFiles":
        return cls(**{str(role): file for role, file in files.items()})


def read_files(
    vocab: StrPath | None = None,
    *,
    bpe_model: StrPath | None = None,
    lexicon: StrPath | None = None,
    seg_dict: StrPath | None = None,
    punc_list: StrPath | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> ModelFiles:
    """Read a model's files. `format` overrules the recognition of the vocab's."""
    paths = zip(ROLES, (vocab, bpe_model, lexicon, seg_dict, punc_list), strict=True)
    return ModelFiles.of(
        {role: parse(Source.read(path, encoding), role, format) for role, path in paths if path is not None}
    )


def parse(source: Source, role: Role, format: str | None = None) -> Parsed:
    return read_vocab(source, format) if role == "vocab" else ROLES[role].read(source)


def recognise_role(source: Source) -> Role:
    """What a file is, by its content. What is nothing else is tried as a vocab, whose reader says why not."""
    if is_model(source.data):
        return "bpe_model"
    with suppress(InputError):
        return _text_role(source.text())
    return "vocab"


def _text_role(text: str) -> Role:
    if is_json(text):
        return "vocab"
    if is_yaml(text):
        return "punc_list" if "punc_list:" in text and not re.search(r"token_list:\s+[-\[]", text) else "vocab"
    lines = text.split("\n", 2_000)[:2_000]
    rows = [row for row in map(fields, lines) if row]
    if has_number_column(lines):
        return "bpe_model" if 2 * sum(row[-1].startswith("-") for row in rows) > len(rows) else "vocab"
    listings = [row for row in rows if len(row) > 1]
    if 2 * len(listings) > len(rows):
        spelled = sum(re.sub("@@|▁", "", "".join(pieces)) == word.lower() for word, *pieces in listings)
        return "seg_dict" if 2 * spelled > len(listings) else "lexicon"
    labels = [row[0] for row in rows]
    return "punc_list" if "_" in labels and not any(label.isalnum() for label in labels) else "vocab"
