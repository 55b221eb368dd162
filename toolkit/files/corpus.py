"""A corpus file, gzipped or not, streamed as blocks of whole lines."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from .. import limits
from ..errors import file_error
from ..messages import message
from .impostors import refuse_impostor
from .sentencepiece_model import is_model
from .source import codec_name, explained_decode_errors, explained_os_errors

LINE_END = re.compile(r"\r\n?|\n")

_OPEN_QUOTE_LINES = 100


class Saved(NamedTuple):
    """What a block's text lacks in order to become the same bytes again."""

    codec: str  # one that adds no byte order mark
    mark: str  # the byte order marks before the text
    line_ends: list[str]


class Block(NamedTuple):
    first_line: int
    text: str
    progress: float  # the share of the file that has been read
    saved: Saved | None = None

    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n")


@dataclass(frozen=True)
class CorpusFile:
    path: Path | None  # None is standard input
    encoding: str | None = None
    unpacked_limit: int | None = None
    block_bytes: int = 1 << 20
    verbatim: bool = False  # whether each block tells how it was saved

    @property
    def name(self) -> str:
        return self.path.name if self.path else message("corpus-standard-input", "standard input")

    def blocks(self) -> Iterator[Block]:
        codec, pieces = codec_name(self.encoding), self._bytes()
        first = next(pieces)
        codec = _keeping_mark(codec, first[0]) if self.verbatim else codec
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(), translate=not self.verbatim)
        line, rest = 1, ""
        ends: list[str] = []
        for data, progress in chain([first], pieces):
            with explained_decode_errors(self.name, codec, line + rest.count("\n"), "--text-encoding"):
                text = decoder.decode(data, final=not data)
            if self.verbatim:
                ends += LINE_END.findall(text) if "\r" in text else ["\n"] * text.count("\n")
                text = text.replace("\r\n", "\n").replace("\r", "\n")
            text = rest + text
            self._refuse_long_line(text, line)
            end = _block_end(text) if data else len(text)
            count = text.count("\n", 0, end)
            if end:
                bare = text[:end].lstrip("\ufeff")
                saved = Saved(codec, text[: end - len(bare)], ends[:count]) if self.verbatim else None
                yield Block(line, bare, progress, saved)
            line, rest, ends = line + count, text[end:], ends[count:]

    def _bytes(self) -> Iterator[tuple[bytes, float]]:
        """The unpacked bytes, ending with an empty piece."""
        with explained_os_errors(self.path or self.name), self._open() as raw:
            length, unpacked = os.fstat(raw.fileno()).st_size if raw.seekable() else 0, 0
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            while data := self._read(stream, unpacked):
                if not unpacked:
                    self._refuse_other_file(data)
                unpacked += len(data)
                if self.unpacked_limit and unpacked > self.unpacked_limit:
                    raise file_error(
                        self.name,
                        message(
                            "corpus-unpacked",
                            "unpacked, it is over the page's limit of {megabytes:,} MB. "
                            "Run `vocabscope coverage` on it "
                            "instead.",
                            megabytes=self.unpacked_limit // limits.MB,
                        ),
                    )
                yield data, raw.tell() / length if length else 0.0
            yield b"", 1.0

    def _open(self) -> io.BufferedReader:
        if self.path is None and sys.stdin is None:
            raise file_error(self.name, message("corpus-closed", "it is closed. Give a file of transcripts."))
        return open(self.path or sys.stdin.fileno(), "rb", closefd=self.path is not None)

    def _refuse_other_file(self, data: bytes) -> None:
        refuse_impostor(self.name, data)
        if is_model(data):
            raise file_error(
                self.name,
                message("corpus-is-model", "this is a SentencePiece model, not a corpus. Give a file of transcripts."),
            )

    def _read(self, stream: IO[bytes] | gzip.GzipFile, so_far: int) -> bytes:
        """The first blocks are smaller, so that a short corpus keeps every worker busy too."""
        try:
            return stream.read(min(self.block_bytes, max(self.block_bytes // 8, so_far // 4)))
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise file_error(
                self.name, message("corpus-gzip", "the gzip file is truncated or damaged. Copy it again.")
            ) from None

    def _refuse_long_line(self, text: str, first_line: int) -> None:
        limit, start = limits.CORPUS_LINE_CHARS, 0
        while len(text) - start > limit:
            end = text.rfind("\n", start, start + limit + 1)
            if end < 0:
                raise file_error(
                    self.name,
                    message(
                        "corpus-line",
                        "the line is over the limit of {limit:,} characters. Give one transcript a line.",
                        limit=limit,
                    ),
                    first_line + text.count("\n", 0, start),
                )
            start = end + 1


def _keeping_mark(codec: str, start: bytes) -> str:
    """The codec that reads a byte order mark as a character, so that it can be written back."""
    if codec in ("utf-16", "utf-32"):
        orders = (f"{codec}-le", f"{codec}-be")
        return next((order for order in orders if start.startswith("\ufeff".encode(order))), codec)
    return codec.removesuffix("-sig")


def _block_end(text: str) -> int:
    """The end of the last whole line, or of an earlier one if that keeps a quoted CSV cell in one block."""
    last = end = text.rfind("\n") + 1
    quotes = text.count('"', 0, end)
    for _ in range(_OPEN_QUOTE_LINES):
        if quotes % 2 == 0:
            return end if end or len(text) < limits.CORPUS_LINE_CHARS else last
        earlier = text.rfind("\n", 0, end - 1) + 1
        quotes, end = quotes - text.count('"', earlier, end), earlier
    return last
