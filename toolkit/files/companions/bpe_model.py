"""A BPE model: SentencePiece's own file, or only its pieces and scores."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ...messages import message
from ..source import Source
from ..vocab.reader import read_vocab
from ..vocab.sentencepiece_model import load_processor
from ..vocab.vocab import Vocab

if TYPE_CHECKING:
    from sentencepiece import SentencePieceProcessor


@dataclass(frozen=True, eq=False)
class BpeModel:
    pieces: Vocab

    @property
    def name(self) -> str:
        return self.pieces.name

    @property
    def sha256(self) -> str:
        return self.pieces.sha256

    @property
    def format(self) -> str:
        return self.pieces.format

    def __len__(self) -> int:
        return len(self.pieces)

    @cached_property
    def processor(self) -> "SentencePieceProcessor":
        return load_processor(self.pieces.source)

    def normalize(self, text: str) -> str:
        # The digits keep the model from trimming the text or marking its start.
        normalized = str(self.processor.Normalize(f"0{text}0")).replace("▁", " ")
        return normalized.strip(" ").removeprefix("0").removesuffix("0")

    @cached_property
    def scores(self) -> dict[str, float]:
        return dict(zip(self.pieces.texts, self.pieces.weights or (), strict=True))

    @cached_property
    def longest_piece(self) -> int:
        return max(map(len, self.pieces.texts))

    @cached_property
    def splits_word_by_word(self) -> bool:
        """Whether a line's pieces are those of its words, each encoded alone."""
        return (
            "▁" in self.pieces
            and not any("▁" in piece[1:] for piece in self.pieces.texts)
            and self.processor.Normalize(" 0  0 ") == "▁0▁0"
        )


def read_bpe_model(source: Source) -> BpeModel:
    pieces = read_vocab(source)
    if not pieces.format.startswith("spm"):
        raise source.error(
            message(
                "bpe-is-vocab",
                "this is a vocab ({format}), not a BPE model. Give bpe.model or bpe.vocab.",
                format=pieces.format,
            )
        )
    return BpeModel(pieces)
