"""Writes safetensors weights again with more rows in some tensors. Everything else is copied in blocks."""

import json
from collections.abc import Collection, Iterator
from math import prod
from typing import IO

from ...errors import file_error
from ...messages import message
from .members import Member
from .safetensors import LENGTH_BYTES, METADATA, Contents, Tensor, read_contents

# A new row is the mean of the old ones, so its score is never above the best old score. With a lower bias too, it takes
# almost no probability. A far lower bias would keep the token from being learned.
BIAS_MARGIN = 10

_NUMPY_TYPES = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2"}
_BLOCK_BYTES = 1 << 22


class GrownFile:
    """Iterates as the bytes of the new file."""

    def __init__(self, member: Member, weights: Collection[str], rows: int) -> None:
        """The tensors that are named in `weights` grow to this many rows, and so do their biases."""
        self._member, self._rows = member, rows
        with member.content.open() as stream:
            self._old = read_contents(member.name, stream, member.size)
        names = {*weights, *(name.removesuffix("weight") + "bias" for name in weights)}
        self._growing = {name: each for name, each in self._old.tensors.items() if name in names}

    @property
    def can_grow(self) -> bool:
        """Quantized numbers have no mean without their scales."""
        return all(
            each.dtype in _NUMPY_TYPES
            and 0 < prod(each.shape) * _item_bytes(each) == each.end - each.start
            and (0,) < each.shape[:1] <= (self._rows,)
            for each in self._growing.values()
        )

    @property
    def more_numbers(self) -> int:
        return sum(self._more_numbers(each) for each in self._growing.values())

    @property
    def more_bytes(self) -> int:
        return sum(self._more_numbers(each) * _item_bytes(each) for each in self._growing.values())

    def __iter__(self) -> Iterator[bytes]:
        with self._member.content.open() as stream:
            old = read_contents(self._member.name, stream, self._member.size)
            yield self._header(old)
            for name, tensor in old.tensors.items():
                blocks = self._blocks(stream, tensor.end - tensor.start)
                if name in self._growing:
                    data = b"".join(blocks)
                    yield data + _mean_row(data, tensor, name.endswith("bias")) * (self._rows - tensor.shape[0])
                else:
                    yield from blocks

    def _more_numbers(self, tensor: Tensor) -> int:
        return (self._rows - tensor.shape[0]) * prod(tensor.shape[1:])

    def _header(self, old: Contents) -> bytes:
        listed: dict[str, object] = {} if old.metadata is None else {METADATA: old.metadata}
        end = 0
        for name, tensor in old.tensors.items():
            start, shape, end = end, tensor.shape, end + tensor.end - tensor.start
            if name in self._growing:
                shape, end = (self._rows, *shape[1:]), end + self._more_numbers(tensor) * _item_bytes(tensor)
            listed[name] = {"dtype": tensor.dtype, "shape": shape, "data_offsets": (start, end)}
        text = json.dumps(listed, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 8)  # so that the tensors stay aligned
        return len(text).to_bytes(LENGTH_BYTES, "little") + text

    def _blocks(self, stream: IO[bytes], length: int) -> Iterator[bytes]:
        while length:
            if not (block := stream.read(min(length, _BLOCK_BYTES))):
                problem = message("member-changed", "the file changed while it was being read. Open the model again.")
                raise file_error(self._member.name, problem)
            length -= len(block)
            yield block


def copied(member: Member) -> Iterator[bytes]:
    with member.content.open() as stream:
        yield from iter(lambda: stream.read(_BLOCK_BYTES), b"")


def _item_bytes(tensor: Tensor) -> int:
    return int(_NUMPY_TYPES[tensor.dtype][-1])


def _mean_row(data: bytes, tensor: Tensor, is_bias: bool) -> bytes:
    import numpy as np

    numbers = np.frombuffer(data, _NUMPY_TYPES[tensor.dtype]).reshape(tensor.shape[0], -1)
    if tensor.dtype == "BF16":  # NumPy lacks this type, which is the upper half of a float32.
        numbers = (numbers.astype("<u4") << 16).view("<f4")
    row = (numbers.mean(axis=0, dtype="f8") - BIAS_MARGIN * is_bias).astype(numbers.dtype)
    return bytes((row.view("<u4") >> 16).astype("<u2") if tensor.dtype == "BF16" else row)
