"""Units for a tokenizer of the `tokenizers` library: words where that is safe, and otherwise the ids themselves."""

import re
from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from ...pipeline.parts.general import Splitter
from ...pipeline.scheme import Run
from ...results import Token

if TYPE_CHECKING:
    from ...pipeline.parts.chunks import Chunk, RowOf, Units
    from .scheme import HuggingFace  # noqa: F401 (the class's parameter)

_LINES_AT_ONCE = 500
# The byte-level pre-tokenizer never joins a space to what stands before it, unless that is a space too.
_WORD = re.compile(rb" *[^ ]+| +")


class HuggingFaceSplitter(Splitter["HuggingFace"]):
    """A unit is a word as bytes, an id, or a whole line that may lose something."""

    def split(self, chunk: "Chunk", row_of: "RowOf") -> "Units":
        from ...pipeline.parts.chunks import split_by_line

        others = [line for line in chunk.texts if not self._goes_by_word(line)]
        # Padding to the longest line of a batch would differ from padding each line.
        size = 1 if self.scheme.tokenizer.padding else _LINES_AT_ONCE
        batches = (others[at : at + size] for at in range(0, len(others), size))
        ids, in_batches = chain.from_iterable(map(self.scheme.ids_of_lines, batches)), set(others)

        def units(line: str) -> Sequence[Hashable]:
            return (next(ids) or (line,)) if line in in_batches else _WORD.findall(line.encode()) + self._frame

        return split_by_line(chunk, units, row_of)

    def run_unit(self, unit: int | bytes | str) -> Run:
        if isinstance(unit, str):
            return self.scheme.run(unit)
        ids = (
            [unit]
            if isinstance(unit, int)
            else self.scheme.tokenizer.encode(unit.decode(), add_special_tokens=False).ids
        )
        return Run("", [Token("", id, None, "ok") for id in ids], [], "ok")

    def _goes_by_word(self, line: str) -> bool:
        """Only ASCII, where words repeat and there are no more tokens than characters."""
        if len(line) >= self._shorter_than or not (line.isascii() and line.isprintable()):
            return False
        return not any(start in line for start in self._added_starts)

    @cached_property
    def _frame(self) -> list[int]:
        """The ids that are put around every line."""
        return list(self.scheme.tokenizer.encode("").ids)

    @cached_property
    def _added_starts(self) -> set[str]:
        return {token.content[:1] for token in self.scheme.tokenizer.get_added_tokens_decoder().values()}

    @cached_property
    def _shorter_than(self) -> float:
        """It is 0 unless the tokenizer is a plain byte-level BPE, which loses nothing."""
        from tokenizers.models import BPE
        from tokenizers.pre_tokenizers import ByteLevel

        tokenizer = self.scheme.tokenizer
        model, splitter = tokenizer.model, tokenizer.pre_tokenizer
        if not (isinstance(model, BPE) and isinstance(splitter, ByteLevel) and splitter.use_regex):
            return 0
        if tokenizer.normalizer or tokenizer.padding or self.scheme.stand_in is not None:
            return 0
        if model.dropout or model.continuing_subword_prefix or model.end_of_word_suffix:
            return 0
        if None in map(model.token_to_id, ByteLevel.alphabet()):
            return 0
        return (self.scheme.most_tokens or float("inf")) - len(self._frame)
