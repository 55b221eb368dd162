"""New tokens in a vocab.json, after the ids that Transformers gives to added tokens."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property

from ...files.source import Source
from ...files.vocab import json_formats as vocab_json
from ...messages import Message
from ...pipeline.parts import growing_code
from ...pipeline.parts.extender import Extender
from ...pipeline.scheme import SchemeType
from .added_tokens import parse_added_ids


class TransformersExtender(Extender[SchemeType]):
    """The added tokens go into vocab.json too, since Transformers may otherwise number them from its new length."""

    saves_safetensors = True

    def objection(self, configs: Mapping[str, Source]) -> Message | None:
        # The config names the blank's id, so the blank need not stay last.
        return None if self.vocab.format == "json-map" else super().objection(configs)

    @cached_property
    def next_id(self) -> int:
        return max(*self.vocab.ids, *self._added.values(), 0) + 1

    def vocab_text(self, tokens: Sequence[str]) -> str:
        if self.vocab.format != "json-map":
            return super().vocab_text(tokens)
        beyond = {text: id for text, id in self._added.items() if id not in self.vocab.text_of}
        entries = {entry.text: entry.id for entry in self.vocab}
        entries |= {text: id for text, id in beyond.items() if text not in entries} | self.new_ids(tokens)
        document: Mapping[str, object] = entries
        if languages := vocab_json.languages(self.vocab.source):
            document = json.loads(self.vocab.source.text()) | {self.values.get("target-lang") or languages[0]: entries}
        return json.dumps(document, ensure_ascii=False, indent=2) + "\n"

    @cached_property
    def _added(self) -> dict[str, int]:
        return parse_added_ids(self.values.get("added-ids", ()))


class CtcExtender(TransformersExtender[SchemeType]):
    layer_names = "lm_head."

    def growing_code(self, old: int, new: int, is_safetensors: bool) -> str:
        if vocab_json.languages(self.vocab.source):  # The layer is in the adapter of the language.
            return super().growing_code(old, new, is_safetensors)
        return growing_code.for_ctc_model(old, new)


class VitsExtender(TransformersExtender[SchemeType]):
    layer_names = "embed_tokens."
