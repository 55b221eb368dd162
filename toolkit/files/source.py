"""A user's file as bytes, and the step from bytes to lines."""

import codecs
import errno
import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from .. import limits
from ..errors import InputError, file_error
from ..messages import message
from .impostors import refuse_impostor

StrPath = str | PathLike[str]

_FIELD = re.compile(r"[^ \t]+")


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    encoding: str | None = None
    encoding_flag: str = "--encoding"

    @classmethod
    def read(cls, path: StrPath, encoding: str | None = None, encoding_flag: str = "--encoding") -> "Source":
        with explained_os_errors(path), Path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            refuse_impostor(Path(path).name, data)
            raise oversize_error(Path(path).name)
        return cls(Path(path).name, data, encoding, encoding_flag)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def error(self, problem: str, line: int | None = None, flag: str | None = None) -> InputError:
        return file_error(self.name, problem, line, flag)

    def text(self, may_be_empty: bool = False) -> str:
        """The whole text, with LF for every line end."""
        refuse_impostor(self.name, self.data)
        codec = codec_name(self.encoding)
        with explained_decode_errors(self.name, codec, flag=self.encoding_flag):
            text = unify_line_ends(self.data.decode(codec)).removeprefix("\ufeff")
        if not (may_be_empty or text.strip(" \t\n")):
            raise self.error(message("file-empty", "the file is empty. Copy or download it again."))
        if text.count("\n") > limits.FILE_LINES:
            raise self.error(
                message(
                    "file-lines",
                    "the file is over the limit of {limit:,} lines. Is it a corpus?",
                    limit=limits.FILE_LINES,
                )
            )
        if surrogate := limits.lone_surrogate(text):
            raise self.error(
                message(
                    "file-surrogate",
                    "as {encoding} it holds {surrogate}. Name the right encoding.",
                    encoding=codec,
                    surrogate=surrogate,
                ),
                flag=self.encoding_flag,
            )
        return text

    def lines(self) -> list[str]:
        # Not splitlines: U+0085 and U+2028 can be tokens.
        return self.text().removesuffix("\n").split("\n")


def oversize_error(name: str) -> InputError:
    problem = message(
        "file-large",
        "the file is over the limit of {megabytes} MB. Give the vocab or its companion, not the model's weights.",
        megabytes=limits.FILE_BYTES // limits.MB,
    )
    return file_error(name, problem)


def fields(line: str) -> list[str]:
    """Split on spaces and tabs alone, since U+3000 and U+00A0 can be tokens."""
    return _FIELD.findall(line)


def unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def codec_name(encoding: str | None) -> str:
    try:
        "".encode(encoding or "utf-8")
        name = codecs.lookup(encoding or "utf-8").name
    except (LookupError, ValueError):
        raise InputError(
            message(
                "encoding-unknown",
                "There is no text encoding {name!q}. Try utf-8, gb18030 or utf-16.",
                name=encoding or "",
            )
        ) from None
    return "utf-8-sig" if name == "utf-8" else name


def encoding_error(name: str, codec: str, line: int, flag: str) -> InputError:
    return file_error(
        name,
        message(
            "encoding-wrong",
            "the bytes here are not {encoding}. Save the file as UTF-8, or name its encoding: gb18030 for "
            "GBK Chinese, utf-16 for Windows' “Unicode”.",
            encoding=codec.removesuffix("-sig").upper(),
        ),
        line,
        flag,
    )


@contextmanager
def explained_decode_errors(name: str, codec: str, first_line: int = 1, flag: str = "--encoding") -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        line = first_line + unify_line_ends(before.decode(codec, "ignore")).count("\n")
        raise encoding_error(name, codec, line, flag) from None


@contextmanager
def explained_os_errors(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fault = error.strerror or str(error)
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise file_error(str(path), message("file-no-space", "{fault}. Free some space.", fault=fault)) from None
        raise file_error(str(path), message("file-unreadable", "{fault}. Check the path.", fault=fault)) from None
