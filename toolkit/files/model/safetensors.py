"""The header of a safetensors file: its length in eight bytes, and then JSON that says where each tensor lies."""

import json
from typing import IO, Any, NamedTuple

from ... import limits
from ...errors import InputError, file_error
from ...messages import message
from ..impostors import refuse_impostor
from .header import Header, Shape

SUFFIX = ".safetensors"
METADATA = "__metadata__"
LENGTH_BYTES = 8


class Tensor(NamedTuple):
    dtype: str
    shape: Shape
    start: int  # counted from the end of the header
    end: int


class Contents(NamedTuple):
    tensors: dict[str, Tensor]  # in the order of their bytes
    metadata: Any


def read_header(name: str, stream: IO[bytes], size: int) -> Header:
    return Header("safetensors", {key: each.shape for key, each in read_contents(name, stream, size).tensors.items()})


def read_contents(name: str, stream: IO[bytes], size: int) -> Contents:
    """The stream is left at the first tensor."""
    opening = stream.read(LENGTH_BYTES + 1)
    length = int.from_bytes(opening[:LENGTH_BYTES], "little")
    if opening[LENGTH_BYTES:] != b"{" or not length:
        refuse_impostor(name, opening + stream.read(500))
        raise _damaged(name)
    if LENGTH_BYTES + length > size:
        raise _damaged(name)
    if length > limits.HEADER_BYTES:
        problem = message(
            "safetensors-large",
            "its header is over the limit of {megabytes} MB, so its sizes were not read. Save the model in shards.",
            megabytes=limits.HEADER_BYTES // limits.MB,
        )
        raise file_error(name, problem)
    try:
        listed = json.loads(b"{" + stream.read(length - 1))
        metadata = listed.pop(METADATA, None)
        tensors = dict(sorted(((key, _tensor(entry)) for key, entry in listed.items()), key=lambda pair: pair[1][2:]))
    except (ValueError, TypeError, KeyError, RecursionError):
        raise _damaged(name) from None
    # The format allows no gap and no overlap, so this also finds a download that was cut short.
    starts, ends = [each.start for each in tensors.values()], [each.end for each in tensors.values()]
    if [*starts, size - LENGTH_BYTES - length] != [0, *ends]:
        raise _damaged(name)
    return Contents(tensors, metadata)


def _tensor(entry: Any) -> Tensor:
    tensor = Tensor(str(entry["dtype"]), tuple(entry["shape"]), *entry["data_offsets"])
    if not all(type(number) is int and 0 <= number < 2**63 for number in (*tensor.shape, tensor.start, tensor.end)):
        raise ValueError
    return tensor


def _damaged(name: str) -> InputError:
    problem = message(
        "safetensors-damaged",
        "this safetensors file is damaged or cut short, so its sizes cannot be read. Copy or download it again.",
    )
    return file_error(name, problem)
