"""The one `modeling_unit` with which a recognizer spells hotwords as its model does, and the file that it needs."""

import shlex
from collections.abc import Iterator
from functools import cached_property

from ...files.companions.bpe_model import BpeModel
from ...files.model.model_files import ModelFiles
from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.scheme import is_han
from ...pipeline.steps.byte_alphabet import is_byte_level


class UnitChooser:
    def __init__(self, files: ModelFiles) -> None:
        self.vocab: Vocab = files.given["vocab"]
        self.model = files.bpe_model

    def unit_for(self, text: str = "") -> str:
        """`text` has the hotwords. It matters only for a vocab that has both Han characters and pieces."""
        if self._only_unit:
            return self._only_unit
        # `cjkchar+bpe` gives only ASCII words to the BPE model. `bpe` gives it all words, so it must know the Han too.
        others = {char for char in text if not char.isascii()}
        in_pieces = any(f"▁{char}" in self.vocab for char in others if not is_han(char))
        in_bytes = "<0x00>" in self.vocab and any(char not in self.vocab for char in others if char.isalpha())
        if (in_pieces or in_bytes) and self._model_has_han:
            return "bpe"
        return "cjkchar+bpe" if self.model or any(char.isascii() and char.isalpha() for char in text) else "cjkchar"

    @cached_property
    def _only_unit(self) -> str | None:
        if is_byte_level(self.vocab):
            return "bbpe"
        starts = [token[1:] for token in self.vocab.texts if token.startswith("▁")]
        if not (any(starts) or "<0x00>" in self.vocab or (starts and self.model)):
            return "cjkchar"
        # Where most Han characters carry the mark of a word's start, the BPE model wrote them too.
        return "bpe" if 2 * sum(map(is_han, starts)) >= sum(map(is_han, self.vocab.texts)) else None

    @cached_property
    def _model_has_han(self) -> bool:
        return self.model is None or all(token in self.model.pieces for token in filter(is_han, self.vocab.texts))


def unit_steps(unit: str, model: BpeModel | None) -> Iterator[str]:
    """What a user must do so that the recognizer uses this unit."""
    if unit == "cjkchar":
        yield message("hotwords-default-unit", "This result is for the recognizer's default modeling_unit, cjkchar.")
        return
    is_text = model is not None and model.format == "spm-vocab"
    name = model.name if model else "bpe.model"
    file = name if is_text else "bbpe.vocab" if unit == "bbpe" else "bpe.vocab"
    yield message(
        "hotwords-unit-and-file",
        "Set the recognizer's modeling_unit to {unit}, and its bpe_vocab to {file}.",
        unit=unit,
        file=file,
    )
    if not is_text:
        yield message(
            "hotwords-make-vocab",
            "It cannot read {model}, so make that file with `{command}`.",
            model=name,
            command=shlex.join(["vocabscope", "convert", name, "--to", "spm-vocab", "--output", file]),
        )
