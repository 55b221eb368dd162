"""SentencePiece's binary model."""

import re
from typing import TYPE_CHECKING

from ..messages import message
from .impostors import refuse_impostor
from .source import Source

if TYPE_CHECKING:
    from sentencepiece import SentencePieceProcessor

# The protobuf opens with its first piece: field 1, in it the piece's text, then the tag of its score.
_FIRST_PIECE = re.compile(rb"\n.\n.{2,64}?\x15", re.DOTALL)


def is_model(data: bytes) -> bool:
    return bool(_FIRST_PIECE.match(data))


def load_processor(source: Source) -> "SentencePieceProcessor":
    from sentencepiece import SentencePieceProcessor

    refuse_impostor(source.name, source.data)
    processor = SentencePieceProcessor()
    try:
        processor.LoadFromSerializedProto(source.data)
        # Damage inside a piece shows only when the piece is read.
        for id in range(len(processor)):
            processor.IdToPiece(id)
    except (RuntimeError, ValueError, OSError, IndexError):
        raise source.error(
            message(
                "bpe-damaged",
                "this SentencePiece model is damaged or cut short. Copy or download it again, as a binary file.",
            )
        ) from None
    return processor
