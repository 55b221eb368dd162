"""Pieces are added to a SentencePiece model as the protobuf library adds them."""

import pytest

from tests.common import SAMPLES
from toolkit.files.source import Source
from toolkit.files.vocab.sentencepiece_model import with_pieces


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.model")), ids=lambda path: path.name)
def test_the_bytes_are_those_of_the_library(path):
    from sentencepiece.sentencepiece_model_pb2 import ModelProto

    pieces = ["ꙮ", "▁𠀀", "ꙮ" * 50]
    model = ModelProto.FromString(path.read_bytes())
    lowest = min(piece.score for piece in model.pieces)
    for piece in pieces:
        model.pieces.add(piece=piece, score=lowest)
    model.trainer_spec.vocab_size = len(model.pieces)
    assert with_pieces(Source.read(path), pieces) == model.SerializeToString()
