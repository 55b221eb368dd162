"""Trains a SentencePiece model of an exact size."""

import io
from typing import NamedTuple

MOST_PIECES = 50_000


class Trained(NamedTuple):
    data: bytes
    pieces: list[str]


def train(sentences: list[str], reserved: tuple[str, ...], size: int) -> Trained | range:
    """The model, or else the sizes that are possible."""
    try:
        least = len(_train(sentences, reserved, "char", 2 * MOST_PIECES).pieces)
    except RuntimeError:  # no text is left once it is normalized
        return range(0)
    if least <= size <= MOST_PIECES:
        trained = _train(sentences, reserved, "bpe", size)
        return trained if len(trained.pieces) == size else range(least, len(trained.pieces) + 1)
    return range(least, len(_train(sentences, reserved, "bpe", max(least, MOST_PIECES)).pieces) + 1)


def _train(sentences: list[str], reserved: tuple[str, ...], kind: str, most: int) -> Trained:
    from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

    model = io.BytesIO()
    SentencePieceTrainer.Train(
        sentence_iterator=iter(sentences),
        model_writer=model,
        model_type=kind,
        vocab_size=most,
        hard_vocab_limit=False,
        character_coverage=1.0,
        user_defined_symbols=[token for token in reserved if token != "<unk>"],
        unk_id=reserved.index("<unk>"),
        bos_id=-1,
        eos_id=-1,
        num_threads=1,
        minloglevel=2,
    )
    processor = SentencePieceProcessor(model_proto=model.getvalue())
    return Trained(model.getvalue(), [processor.IdToPiece(id) for id in range(processor.GetPieceSize())])
