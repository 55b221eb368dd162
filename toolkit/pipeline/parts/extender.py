"""The part of a scheme that writes a model's files with more tokens."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count, takewhile
from typing import ClassVar

from ...errors import InputError
from ...files.companions.bpe_model import BpeModel, read_bpe_model
from ...files.model.model_files import ModelFiles, Role
from ...files.source import Source
from ...files.vocab.sentencepiece_model import with_pieces
from ...files.vocab.vocab import BLANKS, DISAMBIGUATION, Entry, Vocab
from ...files.vocab.writer import WRITABLE_FORMATS, extended, write_vocab
from ...messages import Message, message
from ..scheme import Part, SchemeType, is_han
from . import growing_code


class Extender(Part[SchemeType]):
    """Unless a scheme lists another, this one is used. It appends to the vocab and to the SentencePiece model."""

    first_row: ClassVar[int] = 0  # the checkpoint's row for id 0
    saves_safetensors: ClassVar[bool] = False  # whether its checkpoints are usually in that format
    layer_names: ClassVar[str | None] = None  # what the names of the tensors that must grow have in common

    def objection(self, configs: Mapping[str, Source]) -> Message | None:
        """Why no token can be added. `configs` has the model's configs by their names."""
        if self.vocab.format not in (*WRITABLE_FORMATS, "spm-model"):
            return message(
                "extend-format",
                "A vocab of the format {format} cannot be written again with all that belongs to it.",
                format=self.vocab.format,
            )
        if self.last_token in BLANKS:
            return message(
                "extend-blank-last",
                "The blank {token!q} has the last id, and toolkits that put it there expect it to stay last. "
                "A new token would move it.",
                token=self.last_token,
            )
        if self.files.bpe_model and self.files.bpe_model.format != "spm-model":
            return message("extend-whole-model", "The pieces can be extended only together with bpe.model itself.")
        return None

    def written(self, tokens: Sequence[str]) -> dict[Role, bytes]:
        """The files that change."""
        files: dict[Role, bytes] = {}
        if model := self._grown_model(tokens):
            files["bpe_model"] = model.pieces.source.data
        files["vocab"] = files["bpe_model"] if self.vocab.format == "spm-model" else self.vocab_text(tokens).encode()
        return files

    def more_files(self, tokens: Sequence[str]) -> dict[str, bytes]:
        """Files that the model does not have, and that training needs. They are keyed by name."""
        return {}

    def remarks(self, rows: int) -> Iterable[Message]:
        """What else a user must know to train the new tokens. The checkpoint then has this many rows."""
        return ()

    def vocab_text(self, tokens: Sequence[str]) -> str:
        grown = self.grown(tokens)
        if self.vocab.format != "token-id":
            return write_vocab(grown, self.vocab.format)
        # The old lines stay, since toolkits differ in what they make of a duplicate.
        moved = {entry.line for entry in self.disambiguation}
        kept = [line for number, line in enumerate(self.vocab.source.lines(), 1) if line and number not in moved]
        gap = "\t" if "\t" in kept[-1] else " "
        added = [f"{entry.text}{gap}{entry.id}" for entry in grown if entry.id >= self.next_id]
        return "".join(line + "\n" for line in (*kept, *added))

    def rows(self, stated: int | None) -> int:
        """For how many ids the checkpoint has a row. `stated` is what the model's config says."""
        return stated or self.next_id

    def growing_code(self, old: int, new: int, is_safetensors: bool) -> str:
        """Python that grows a checkpoint from `old` to `new` rows."""
        return growing_code.for_tensors(old, new, self.layer_names, is_safetensors)

    def trial(self, tokens: Sequence[str]) -> SchemeType:
        """The scheme with these tokens, to see whether they help. Its ids may not be the final ones."""
        grown: dict[Role, object] = {"vocab": self.grown(tokens), "bpe_model": self._grown_model(tokens)}
        files = ModelFiles.of(self.files.given | grown)
        return type(self.scheme)(files, self.scheme.chosen, self.scheme.text_language)

    def grown(self, tokens: Sequence[str]) -> Vocab:
        if not self.disambiguation:
            return extended(self.vocab, tokens)
        kept = [entry for entry in self.vocab if entry.id < self.next_id]
        texts = [*(entry.text for entry in kept), *tokens, *(entry.text for entry in self.disambiguation)]
        ids = [*(entry.id for entry in kept), *range(self.next_id, self.next_id + len(texts) - len(kept))]
        return replace(self.vocab, texts=texts, ids=ids, lines=None)

    @cached_property
    def disambiguation(self) -> list[Entry]:
        """The symbols #0, #1… at the end. The model has no rows for them, and k2 needs them after every token."""
        if self.vocab.format != "token-id":
            return []
        from_last = sorted(self.vocab, key=lambda entry: -entry.id)[:-1]
        return [*takewhile(lambda entry: DISAMBIGUATION.fullmatch(entry.text), from_last)][::-1]

    @cached_property
    def next_id(self) -> int:
        return max({*self.vocab.ids} - {entry.id for entry in self.disambiguation}) + 1

    @property
    def last_token(self) -> str:
        return self.vocab.text_of.get(self.next_id - 1, "")

    def new_ids(self, tokens: Sequence[str]) -> dict[str, int]:
        return dict(zip(tokens, count(self.next_id)))

    def refusal(self, reason: Message) -> InputError:
        return self.vocab.source.error(message("extend-refused", "no token can be added. {reason}", reason=reason))

    def _grown_model(self, tokens: Sequence[str]) -> BpeModel | None:
        model = self.files.bpe_model
        if model is None or model.format != "spm-model":
            return model
        han_bypasses = any(is_han(text) and text not in model.pieces for text in self.vocab.texts)
        pieces = [text for text in tokens if text not in model.pieces and not (han_bypasses and is_han(text))]
        source = model.pieces.source
        return read_bpe_model(replace(source, data=with_pieces(source, pieces))) if pieces else model
