"""SentencePiece's binary model."""

import re
from typing import TYPE_CHECKING

from ...messages import message
from ..impostors import refuse_impostor
from ..source import Source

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


def with_pieces(data: bytes, pieces: list[str]) -> bytes:
    """The new pieces get the lowest score that there is, so that no old text is split in another way."""
    from sentencepiece import sentencepiece_model_pb2

    model = vars(sentencepiece_model_pb2)["ModelProto"].FromString(data)  # the class is made at run time
    lowest = min(piece.score for piece in model.pieces)
    for piece in pieces:
        model.pieces.add(piece=piece, score=lowest)
    model.trainer_spec.vocab_size = len(model.pieces)
    return bytes(model.SerializeToString())
