"""New phonemes in a voice's phoneme_id_map."""

import json
from collections.abc import Sequence
from functools import cached_property

from ...pipeline.parts.extender import Extender
from .scheme import Piper


@Piper.has
class PiperExtender(Extender[Piper]):
    @cached_property
    def next_id(self) -> int:
        return max(id for ids in self.scheme.ids_of.values() for id in ids) + 1

    def rows(self, stated: int | None) -> int:
        """Most voices have rows to spare."""
        symbols = self.scheme.config.get("num_symbols")
        return symbols if isinstance(symbols, int) else super().rows(stated)

    def vocab_text(self, tokens: Sequence[str]) -> str:
        if not (config := self.scheme.config):
            return super().vocab_text(tokens)
        id_map = config["phoneme_id_map"] | {text: [id] for text, id in self.new_ids(tokens).items()}
        symbols = max(self.rows(None), self.next_id + len(tokens))
        grown = config | {"phoneme_id_map": id_map, "num_symbols": symbols}
        return json.dumps(grown, ensure_ascii=False, indent=2) + "\n"
