"""The other files in which a model holds its vocab."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..diagnosis.vocab.copies import against_copy
from ..diagnosis.vocab.finding import Finding
from ..errors import InputError
from ..files.model.folder import Folder, parsed
from ..files.model.members import Member
from ..files.model.weights import GGML_NAMES
from ..files.vocab.vocab import Vocab
from .model import Model

# A SentencePiece model is not among them, because many toolkits number its pieces in another way.
_NAMES = (
    "tokenizer.json",
    "vocab.json",
    "vocabulary.json",
    "vocabulary.txt",
    "tokens.json",
    "units.txt",
    "*tokens.txt",
)
_FORMATS_IN_CONFIGS = ("yaml", "nemo-yaml", "piper")


class Copy(NamedTuple):
    vocab: Vocab
    finding: Finding


def disagreeing_copies(model: Model, vocab: Vocab) -> list[Copy]:
    """A vocab that the user has put in place of the model's own is meant to differ."""
    if (own := model.roles.get("vocab")) is None or own not in model.members:
        return []
    folder = Folder(member for member in model.members if member is not own and member.folder == own.folder)
    in_configs = _vocabs([member for member in model.configs if member in folder.members and not member.is_weights])
    copies = (
        *_vocabs(folder.matching(*_NAMES, GGML_NAMES)),
        *(each for each in in_configs if each.format in _FORMATS_IN_CONFIGS),
    )
    folder.require_arrived()
    return [Copy(copy, finding) for copy in copies if (finding := against_copy(vocab, copy))]


def _vocabs(members: list[Member]) -> Iterator[Vocab]:
    for member in members:
        with suppress(InputError):
            yield parsed(member, "vocab")
