"""SentencePiece's binary model."""

import re
import struct
from dataclasses import replace
from typing import TYPE_CHECKING

from ...messages import message
from ..impostors import refuse_impostor
from ..source import Source

if TYPE_CHECKING:
    from sentencepiece import SentencePieceProcessor

# The protobuf opens with its first piece: field 1, in it the piece's text, then the tag of its score.
_FIRST_PIECE = re.compile(rb"\n.\n.{2,64}?\x15", re.DOTALL)
# The tags of fields in sentencepiece_model.proto.
_PIECES, _TEXT, _SCORE, _TRAINER_SPEC, _VOCAB_SIZE = b"\x0a", b"\x0a", b"\x15", b"\x12", b"\x20"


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


def with_pieces(source: Source, pieces: list[str]) -> bytes:
    """The new pieces get the lowest score that there is, so that no old text is split in another way."""
    # Protobuf messages merge when their bytes are joined, so new fields are appended. SentencePiece's classes for
    # the protobuf library are not used, because they accept only versions of it that NeMo 2 does not allow.
    old = load_processor(source)
    score = _SCORE + struct.pack("<f", min(old.GetScore(id) for id in range(len(old))))
    data = source.data + b"".join(_field(_PIECES, _field(_TEXT, piece.encode()) + score) for piece in pieces)
    data += _field(_TRAINER_SPEC, _VOCAB_SIZE + _varint(len(old) + len(pieces)))
    return bytes(load_processor(replace(source, data=data)).serialized_model_proto())


def _field(tag: bytes, content: bytes) -> bytes:
    return tag + _varint(len(content)) + content


def _varint(number: int) -> bytes:
    """Seven bits go in each byte, the lowest first: 300 gives `AC 02`."""
    rest, lowest = divmod(number, 128)
    return bytes([lowest + 128]) + _varint(rest) if rest else bytes([lowest])
