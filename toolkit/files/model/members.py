"""One file of a model, wherever it lies. It is read when it is first needed, and of weights only the header."""

import io
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, Generic, TypeVar

from ... import limits
from ...errors import InputError, file_error
from ...messages import message
from ..impostors import refuse_impostor
from ..source import Source, StrPath, explained_os_errors, oversize_error
from ..vocab import ggml
from . import onnx, safetensors, weights
from .header import Header

_BULK = re.compile(r"(^|/)espeak-ng-data/|\.(utf8|py|sh|png|jpg)$")

Value = TypeVar("Value")
Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class ReadOnce(Generic[Value]):
    """Like `cached_property`, which in Python 3.11 has one lock for all files, so a slow download stops every read."""

    def __init__(self, read: Callable[[Any], Value]) -> None:
        self._read = read

    def __get__(self, file: object, owner: type) -> Value:
        value: Value = vars(file).setdefault(self._read.__name__, self._read(file))
        return value


class DownloadError(InputError):
    """Nothing is known of a file that did not arrive, so it must not be passed over like one that has no role."""


class Content:
    """What has been read of a file so far. A member shares it with its renamed copies."""

    is_remote = False

    def __init__(self, name: str, size: int, opener: Opener, is_on_disk: bool = False) -> None:
        self.name, self.size, self.open = name, size, opener
        self.is_on_disk = is_on_disk  # so that all of it can be read again
        self.held_bytes = 0
        self.failure: str | None = None  # why it could not be downloaded

    @ReadOnce
    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(weights.HEAD_BYTES)

    @ReadOnce
    def is_weights(self) -> bool:
        is_named = weights.named_as_weights(self.name) and not weights.is_rule_fst(self.name, self.size)
        return is_named or weights.is_weights(self.name, self.size, self.head)

    @ReadOnce
    def data(self) -> bytes:
        with self.open() as stream:
            data = stream.read(min(self.size, limits.FILE_BYTES) + 1)
        if len(data) != self.size:
            problem = message("member-changed", "the file changed while it was being read. Open the model again.")
            raise file_error(self.name, problem)
        self.held_bytes += len(data)
        return data

    @ReadOnce
    def header(self) -> Header | InputError | None:
        """A fault is kept as the result, since an archive is read before anyone asks."""
        try:
            found = self._read_header()
        except DownloadError:
            raise
        except InputError as error:
            return InputError(error.message)
        self.held_bytes += found.held_bytes if found else 0
        return found

    def _read_header(self) -> Header | None:
        if self.name.lower().endswith(safetensors.SUFFIX):
            with self.open() as stream:
                return safetensors.read_header(self.name, stream, self.size)
        if onnx.is_onnx(self.head):
            with self.open() as stream:
                return onnx.read_header(self.name, stream, self.size, self.is_remote)
        if ggml.sizes_in(self.head):
            with self.open() as stream:
                return Header("ggml", {}, vocab=ggml.read_start(self.name, stream)[0])
        return None

    def detach(self) -> None:
        """Read now all that can be asked for later, and let go of the place that it came from."""
        _ = self.head, self.is_weights
        if self.header is None and not self.is_weights and self.size <= limits.FILE_BYTES:
            _ = self.data
        self.is_on_disk = False
        del self.open


@dataclass(frozen=True, eq=False)
class Member:
    path: str  # with forward slashes, relative to the model's folder
    content: Content
    encoding: str | None = None

    @classmethod
    def of_file(cls, path: StrPath, relative: str | None = None, encoding: str | None = None) -> "Member":
        file = Path(path).absolute()

        @contextmanager
        def opened() -> Iterator[IO[bytes]]:
            with explained_os_errors(path), file.open("rb") as stream:
                yield stream

        if file.is_fifo() or file.is_char_device():  # it can be read only once
            return cls.of_bytes(relative or file.name, Source.read(path).data, encoding)
        with explained_os_errors(path):
            size = file.stat().st_size
        return cls(relative or file.name, Content(relative or file.name, size, opened, is_on_disk=True), encoding)

    @classmethod
    def of_bytes(cls, path: str, data: bytes, encoding: str | None = None) -> "Member":
        content = Content(path, len(data), lambda: io.BytesIO(data))
        content.detach()
        return cls(path, content, encoding)

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def size(self) -> int:
        return self.content.size

    @property
    def is_weights(self) -> bool:
        return self.content.is_weights

    @property
    def matters(self) -> bool:
        """Whether it can say anything about the model's tokens."""
        return not _BULK.search(self.path)

    @property
    def held_bytes(self) -> int:
        return self.content.held_bytes

    @property
    def header(self) -> Header | None:
        """None unless the file is ONNX, safetensors or whisper.cpp's. A damaged header raises InputError."""
        found = self.content.header
        if isinstance(found, InputError):
            raise InputError(found.message)
        return found

    @property
    def metadata(self) -> Mapping[str, str] | None:
        """An ONNX model's metadata_props, and None for any other file."""
        return self.header.metadata if onnx.is_onnx(self.content.head) and self.header else None

    def source(self) -> Source:
        return self._source

    @ReadOnce
    def _source(self) -> Source:
        if self.is_weights:
            if ggml.sizes_in(self.content.head) and self.header:
                return Source(self.name, self.header.vocab)
            refuse_impostor(self.name, self.content.head)
            raise file_error(
                self.name,
                message(
                    "member-weights",
                    "this file holds a model's weights or other binary data, which is never read. "
                    "Give the model's tokens.txt or vocab.json instead.",
                ),
            )
        if self.size > limits.FILE_BYTES:
            raise oversize_error(self.name)
        return Source(self.name, self.content.data, self.encoding)

    def with_encoding(self, name: str | None) -> "Member":
        return replace(self, encoding=name)

    def renamed(self, path: str) -> "Member":
        return replace(self, path=path)
