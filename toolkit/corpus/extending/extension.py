"""The files of an extended model, and what to tell its user."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...drawable import Drawable
from ...files.corpus.batches import Broken
from ...files.source import Source
from ...messages import Message, message
from ...results import Basis
from .candidates import Candidate

WORDS_FILE = "lexicon-to-fill-in.txt"
_LETTERS_SHOWN = 20


@dataclass
class Extension(Drawable):
    added: dict[str, int]  # each new token with its id
    size: int  # the highest id of a token, plus one
    words: list[str]  # those that the lexicon lacks
    checkpoint: list[str]
    code: str | None  # Python that grows the checkpoint, if that is needed and was not done
    candidates: list[Candidate]  # also those that were not chosen
    files: dict[str, bytes] = field(repr=False)
    weights: Mapping[str, Iterable[bytes]] = field(repr=False)  # They are read from the old files as they are saved.
    rests_on: Basis
    has_unfit_weights: bool = False  # They are damaged, or did not fit the old vocab.
    refusals: list[Broken] = field(default_factory=list)  # lines on which the user's code raised
    replaced: dict[str, str | None] = field(default_factory=dict)  # letters that a fix replaces, with what it writes

    @property
    def file_names(self) -> list[str]:
        return [*self.files, *self.weights]

    def as_json(self) -> dict[str, Any]:
        return {
            "added": [*self.added],
            "ids": [*self.added.values()],
            "size": self.size,
            "words": self.words,
            "checkpoint": self.checkpoint,
            "code": self.code,
            **({"refusals": [each.as_json() for each in self.refusals]} if self.refusals else {}),
            "files": self.file_names,
            "candidates": [candidate.as_json() for candidate in self.candidates],
            "replaced": self.replaced,
            **self.rests_on.as_json(),
        }


def replaced_notice(replaced: Mapping[str, str | None]) -> Message | None:
    if not replaced:
        return None
    letters = [f"{letter} → {fix}" if fix else letter for letter, fix in replaced.items()]
    return message(
        "extend-replaced",
        "These letters are not added, because mending replaces them in all or most lines: {letters}. Mend the corpus "
        "before you train, or they are still lost.",
        letters=letters[:_LETTERS_SHOWN] + ["…"] * (len(letters) > _LETTERS_SHOWN),
    )


def resized(config: Source, old: int, new: int) -> bytes:
    """The config's own text, with a new number where it states the size of the vocab."""
    stated = rf"""(\b(?:vocab_size|output_dim|num_chars|num_symbols|n_token)["']?\s*:\s*){old}\b"""
    return re.sub(stated, rf"\g<1>{new}", config.text()).encode()


def lexicon_lines(words: Sequence[str]) -> bytes:
    return "".join(f"{word} \n" for word in words).encode()
