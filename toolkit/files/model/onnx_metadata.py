"""An ONNX file's metadata, which lies at the top level of its protobuf, beside the graph."""

import io
import re
from collections.abc import Iterator
from typing import IO

from ... import limits
from ...errors import file_error
from ...messages import message

# ir_version, then the tag of another field of ModelProto, if there is one.
_OPENING = re.compile(rb"\x08[\x01-\x1f](?:[\x12\x1a\x22\x28\x32\x3a\x42\x72]|\Z)")
_METADATA_PROPS, _KEY, _VALUE = 14, 1, 2
_VARINT, _SIZED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}
_MOST_FIELDS = 50_000


def is_onnx(head: bytes) -> bool:
    return bool(_OPENING.match(head))


def read_metadata(name: str, stream: IO[bytes], size: int) -> dict[str, str]:
    """The stream only moves forwards, so it may be a member of a compressed archive."""
    try:
        entries = [
            dict(_fields(io.BytesIO(entry), len(entry), _KEY, _VALUE))
            for _, entry in _fields(stream, size, _METADATA_PROPS)
        ]
    except _BadProtobufError:
        problem = message(
            "onnx-damaged", "this ONNX model is damaged or cut short, so its settings cannot be read. Copy it again."
        )
        raise file_error(name, problem) from None
    except _TooLargeError:
        problem = message(
            "onnx-large",
            "its metadata is over the limit of {megabytes} MB, or {fields:,} fields. Export the model again.",
            megabytes=limits.ONNX_METADATA_BYTES // limits.MB,
            fields=_MOST_FIELDS,
        )
        raise file_error(name, problem) from None
    return {_text(entry, _KEY): _text(entry, _VALUE) for entry in entries}


class _BadProtobufError(Exception):
    pass


class _TooLargeError(Exception):
    pass


def _text(entry: dict[int, bytes], number: int) -> str:
    return entry.get(number, b"").decode(errors="replace")


def _fields(stream: IO[bytes], size: int, *wanted: int) -> Iterator[tuple[int, bytes]]:
    """The wanted fields of one message. The others are skipped unread."""
    room = limits.ONNX_METADATA_BYTES
    for _ in range(_MOST_FIELDS):
        if stream.tell() >= size:
            return
        number, kind = divmod(_varint(stream), 8)
        if not number or kind not in (_VARINT, _SIZED, *_FIXED_SIZES):
            raise _BadProtobufError
        length = _FIXED_SIZES.get(kind) or _varint(stream)
        if kind == _VARINT:
            continue
        if stream.tell() + length > size:
            raise _BadProtobufError
        if kind != _SIZED or number not in wanted:
            stream.seek(length, io.SEEK_CUR)
        elif (room := room - length) < 0:
            break
        else:
            yield number, stream.read(length)
    raise _TooLargeError


def _varint(stream: IO[bytes]) -> int:
    value = 0
    for shift in range(0, 70, 7):
        if not (byte := stream.read(1)):
            break
        value |= (byte[0] & 0x7F) << shift
        if byte[0] < 0x80:
            return value
    raise _BadProtobufError
