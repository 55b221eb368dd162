"""The files of one model, each in its role."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ..companions.bpe_model import BpeModel, read_bpe_model
from ..companions.lexicon import Lexicon, read_lexicon, read_seg_dict
from ..companions.punc_list import PuncList, read_punc_list
from ..source import Source
from ..vocab.reader import read_vocab
from ..vocab.vocab import Vocab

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
    """With no file at all, a scheme takes its samples."""

    vocab: Vocab | None = None
    bpe_model: BpeModel | None = None
    lexicon: Lexicon | None = None
    seg_dict: Lexicon | None = None
    punc_list: PuncList | None = None
    rule_fsts: tuple[Source, ...] = ()  # They have no role, since only a setting puts them to use.

    @cached_property
    def given(self) -> dict[Role, Any]:
        return {role: getattr(self, role) for role in ROLES if getattr(self, role) is not None}

    @classmethod
    def of(cls, files: dict[Role, Any]) -> "ModelFiles":
        return cls(**{str(role): file for role, file in files.items()})


def parse(source: Source, role: Role, format: str | None = None) -> Parsed:
    return read_vocab(source, format) if role == "vocab" else ROLES[role].read(source)
