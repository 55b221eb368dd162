"""The header of an ONNX file: its metadata, and the inputs and outputs that its graph declares."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple

from ... import limits
from ...errors import file_error
from ...messages import message
from .header import Header, Shape

# ir_version, then the tag of another field of ModelProto, if there is one.
_OPENING = re.compile(rb"\x08[\x01-\x1f](?:[\x12\x1a\x22\x28\x32\x3a\x42\x72]|\Z)")
# The tag of a graph's input, output or inner value, its length, and the tag of its name.
_LIKE_A_DECLARATION = re.compile(rb"(?=[\x5a\x62\x6a][\x80-\xff]?[\x01-\x7f]\x0a)")
_GRAPH, _METADATA_PROPS = 7, 14
_INPUT, _OUTPUT = 11, 12
_NAME, _KEY, _VALUE, _DIM_VALUE = 1, 1, 2, 1
_PATH_TO_AXES = (2, 1, 2, 1)  # type, tensor_type, shape and dim
_VARINT, _SIZED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}
_TAIL_BYTES = (1 << 14, 1 << 17, 1 << 20, 1 << 23)


class _BadProtobufError(Exception):
    pass


class _TooLargeError(Exception):
    pass


class _Field(NamedTuple):
    number: int
    length: int  # or the value, if the field is a number
    is_sized: bool


def is_onnx(head: bytes) -> bool:
    return bool(_OPENING.match(head))


def read_header(name: str, stream: IO[bytes], size: int, is_remote: bool = False) -> Header:
    """Unless it is remote, the stream only moves forwards, so it may be a member of a compressed archive."""
    shapes, metadata, room = {}, {}, limits.HEADER_BYTES
    try:
        for field in _fields(stream, size):
            if field.is_sized and field.number == _GRAPH:
                shapes = _declared(stream, stream.tell() + field.length, is_remote)
            elif field.is_sized and field.number == _METADATA_PROPS:
                if (room := room - field.length) < 0:
                    raise _TooLargeError
                entry = stream.read(field.length)
                metadata[_text(entry, _KEY)] = _text(entry, _VALUE)
    except _BadProtobufError:
        problem = message(
            "onnx-damaged", "this ONNX model is damaged or cut short, so its settings cannot be read. Copy it again."
        )
        raise file_error(name, problem) from None
    except _TooLargeError:
        problem = message(
            "onnx-large",
            "its metadata is over the limit of {megabytes} MB, or {fields:,} fields. Export the model again.",
            megabytes=limits.HEADER_BYTES // limits.MB,
            fields=limits.ONNX_FIELDS,
        )
        raise file_error(name, problem) from None
    return Header("onnx", shapes, metadata)


def _declared(stream: IO[bytes], end: int, is_remote: bool) -> dict[str, Shape]:
    """An input has an empty shape. If the graph cannot be followed, nothing is known of it."""
    with suppress(_BadProtobufError, _TooLargeError):
        return _declared_in_tail(stream, end) if is_remote else _declared_from_here(stream, end)
    return {}


def _declared_from_here(stream: IO[bytes], end: int) -> dict[str, Shape]:
    shapes, room = {}, limits.HEADER_BYTES
    for field in _fields(stream, end):
        if field.is_sized and field.number in (_INPUT, _OUTPUT):
            if (room := room - field.length) < 0:
                raise _TooLargeError
            info = stream.read(field.length)
            shapes[_text(info, _NAME)] = _shape(info) if field.number == _OUTPUT else ()
    return shapes


def _declared_in_tail(stream: IO[bytes], end: int) -> dict[str, Shape]:
    """To step over each tensor would take hundreds of requests. The declarations are written after the tensors."""
    start, tail = stream.tell(), b""
    for length in _TAIL_BYTES:
        stream.seek(max(start, end - length))
        tail = stream.read(end - len(tail) - stream.tell()) + tail
        if not (declarations := _declarations_in(tail)):
            break
        if declarations[0] >> 3 == _INPUT:  # The inputs come first, so no output has been cut off.
            return _declared_from_here(io.BytesIO(declarations), len(declarations))
    return {}


def _declarations_in(tail: bytes) -> bytes:
    """A tensor's bytes may look like a declaration, but then the fields from there do not end with the graph."""
    stream, tried = io.BytesIO(tail), set[int]()
    for match in _LIKE_A_DECLARATION.finditer(tail):
        stream.seek(match.start())
        with suppress(_BadProtobufError):
            for field in _fields(stream, len(tail)):
                if field.number < _INPUT or stream.tell() in tried:
                    raise _BadProtobufError
                tried.add(stream.tell())
            return tail[match.start() :]
    return b""


def _shape(info: bytes) -> Shape:
    axes = [info]
    for number in _PATH_TO_AXES:
        axes = [child for parent in axes for child in _children(parent, number)]
    stated = (
        (each.length for each in _fields(io.BytesIO(axis), len(axis)) if each.number == _DIM_VALUE) for axis in axes
    )
    return tuple(length if (length := next(each, 0)) < 2**63 else 0 for each in stated)  # Some exports write -1.


def _text(parent: bytes, number: int) -> str:
    return b"".join(_children(parent, number)[-1:]).decode(errors="replace")


def _children(parent: bytes, number: int) -> list[bytes]:
    stream = io.BytesIO(parent)
    return [stream.read(f.length) for f in _fields(stream, len(parent)) if f.is_sized and f.number == number]


def _fields(stream: IO[bytes], end: int) -> Iterator[_Field]:
    """The fields of one message. The stream stands at each one's content, and what is not read of it is skipped."""
    for _ in range(limits.ONNX_FIELDS):
        if stream.tell() >= end:
            return
        number, kind = divmod(_varint(stream), 8)
        if not number or kind not in (_VARINT, _SIZED, *_FIXED_SIZES):
            raise _BadProtobufError
        length = _FIXED_SIZES.get(kind) or _varint(stream)
        if (following := stream.tell() + length * (kind != _VARINT)) > end:
            raise _BadProtobufError
        yield _Field(number, length, kind == _SIZED)
        stream.seek(following)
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
