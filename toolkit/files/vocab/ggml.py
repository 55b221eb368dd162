"""The vocab inside whisper.cpp's file. It follows the model's sizes and its mel filters, and precedes the tensors."""

import io
import struct
from typing import IO, NamedTuple

from ... import limits
from ...errors import file_error
from ...messages import message
from ..source import Source
from .byte_letters import letters_of
from .vocab import Vocab

FORMAT = "ggml"

_MAGIC = b"lmgg"
_SIZES = struct.Struct("<4s13I")
_NUMBER_BYTES = 4


class Sizes(NamedTuple):
    outputs: int
    text_positions: int
    filter_values: int


def sizes_in(head: bytes) -> Sizes | None:
    """None for another file. Other models have the same magic number, but do not state their mel bands twice."""
    if len(head) < _SIZES.size:
        return None
    magic, outputs, _, _, _, _, text_positions, _, _, _, bands, _, filter_bands, bins = _SIZES.unpack_from(head)
    return Sizes(outputs, text_positions, bands * bins) if magic == _MAGIC and bands == filter_bands > 0 else None


def read_start(name: str, stream: IO[bytes]) -> tuple[bytes, list[bytes]]:
    """The file up to the end of its tokens, and the tokens."""
    start = bytearray()

    def take(count: int) -> bytes:
        if len(start) + count > limits.HEADER_BYTES or len(data := stream.read(count)) < count:
            problem = message(
                "ggml-damaged",
                "this file of whisper.cpp is damaged or cut short, or its vocab is over the limit of {megabytes} MB. "
                "Copy or download it again.",
                megabytes=limits.HEADER_BYTES // limits.MB,
            )
            raise file_error(name, problem)
        start.extend(data)
        return data

    def number() -> int:
        return int.from_bytes(take(_NUMBER_BYTES), "little")

    if (sizes := sizes_in(take(_SIZES.size))) is None:
        raise file_error(name, message("ggml-other", "this is not a file of whisper.cpp. Choose another format."))
    take(sizes.filter_values * _NUMBER_BYTES)
    tokens = [take(number()) for _ in range(number())]
    return bytes(start), tokens


def read(source: Source) -> Vocab:
    """The tokens are bytes. They are spelled here as Whisper's vocab.json spells them."""
    _, tokens = read_start(source.name, io.BytesIO(source.data))
    return Vocab(source, FORMAT, [*map(letters_of, tokens)], range(len(tokens)))
