"""The files of an extended model, and what to tell its user."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...drawable import Drawable
from ...files.corpus.batches import Broken
from ...files.source import Source
from ...messages import Message, message, plural
from ...pipeline.parts.extender import Extender
from ...results import Basis
from .candidates import Candidate

WORDS_FILE = "lexicon-to-fill-in.txt"
_LETTERS_SHOWN = 20


@dataclass
class Extension(Drawable):
    added: dict[str, int]  # each new token with its id
    size: int  # the highest id of a token, plus one
    words: list[str]  # those that the lexicon lacks
    checkpoint: list[Message]
    candidates: list[Candidate]  # also those that were not chosen
    files: dict[str, bytes] = field(repr=False)
    rests_on: Basis
    refusals: list[Broken] = field(default_factory=list)  # lines on which the user's code raised
    replaced: dict[str, str | None] = field(default_factory=dict)  # letters that a fix replaces, with what it writes

    def as_json(self) -> dict[str, Any]:
        return {
            "added": [*self.added],
            "ids": [*self.added.values()],
            "size": self.size,
            "words": self.words,
            "checkpoint": self.checkpoint,
            **({"refusals": [each.as_json() for each in self.refusals]} if self.refusals else {}),
            "files": [*self.files],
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


def checkpoint_changes(extender: Extender[Any], added: Mapping[str, int], stated_rows: int | None) -> list[Message]:
    if not added:
        return [message("extend-no-change", "No token was added, so the checkpoint needs no change.")]
    offset = extender.first_row
    rows, first, last = (id + offset for id in (extender.rows(stated_rows), min(added.values()), max(added.values())))
    if last >= rows:
        growth = message(
            "extend-grow",
            "Each layer that has a row for every token, such as the embedding or the output layer, must grow from "
            "{old:,} to {new:,} rows. Keep the old rows, and add the new ones after them.",
            old=rows,
            new=last + 1,
        )
    else:
        growth = message("extend-spare", "The checkpoint has {rows:,} rows, so it need not grow.", rows=rows)
    training = plural(
        "extend-train",
        "Row {first}, counted from 0, is the new token's. It must be trained before the model can use it.",
        "Rows {first} to {last}, counted from 0, are the new tokens'. They must be trained before the model can use "
        "them.",
        len(added),
        first=first,
        last=last,
    )
    return [growth, training, *extender.remarks(max(rows, last + 1)), *_side_effects(extender)]


def _side_effects(extender: Extender[Any]) -> Iterator[Message]:
    if extender.last_token == "<sos/eos>":
        yield message(
            "extend-sos-eos",
            "<sos/eos> keeps the id {id}, and is no longer last. Code that takes the last id for it, such as a "
            "language model's, must be given that id.",
            id=extender.next_id - 1,
        )
    if symbols := [entry.text for entry in extender.disambiguation]:
        yield message(
            "extend-disambiguation",
            "The disambiguation symbols from {symbol} on now follow the new tokens. The checkpoint has no rows for "
            "them, "
            "but graphs such as L and LG must be compiled again.",
            symbol=symbols[0],
        )
