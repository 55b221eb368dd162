"""A corpus file, compressed or not, streamed as blocks of whole lines."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from ... import limits
from ...errors import file_error
from ...messages import message
from ..impostors import refuse_impostor
from ..source import codec_name, explained_decode_errors, explained_os_errors
from ..vocab.sentencepiece_model import is_model
from .packing import DAMAGE, SIGNATURE_BYTES, Packing, packing_of

LINE_END = re.compile(r"\r\n?|\n")

_OPEN_QUOTE_LINES = 100
_MARKS = {codec: "\ufeff".encode(codec) for codec in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")}
_JSON_ARRAY = re.compile(r'[\ufeff\s]*\[\s*["{]')


def one_line(text: str) -> str:
    """A line break inside a transcript is read as a space."""
    return LINE_END.sub(" ", text) if "\n" in text or "\r" in text else text


def refuse_long_row(file: str, number: int, text: str) -> None:
    if len(text) > limits.CORPUS_LINE_CHARS:
        problem = message(
            "parquet-long",
            "the text is over the limit of {limit:,} characters. Give one transcript a row.",
            limit=limits.CORPUS_LINE_CHARS,
        )
        raise file_error(file, problem, number)


class Saved(NamedTuple):
    """How a block was saved, so that its text can be turned into the same bytes again."""

    codec: str  # one that adds no byte order mark
    mark: str  # the byte order marks before the text
    line_ends: list[str]
    lines: Sequence[bytes] = ()  # as they were saved, if the encoding may have two codes for a character


class Block(NamedTuple):
    first_line: int
    text: str
    progress: float  # the share of the file that has been read
    saved: Saved | None = None

    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n")


class _Piece(NamedTuple):
    data: bytes
    progress: float


@dataclass(frozen=True)
class CorpusFile:
    path: Path | None  # None is standard input
    encoding: str | None = None
    unpacked_limit: int | None = None
    block_bytes: int = 1 << 20
    verbatim: bool = False  # whether each block tells how it was saved
    label: str | None = None  # its name in a corpus of several files
    is_one_utterance: bool = False  # This is judged by its name alone.

    @property
    def name(self) -> str:
        return self.label or (self.path.name if self.path else message("corpus-standard-input", "standard input"))

    def limit_unpacked(self, size: int, name: str) -> None:
        if self.unpacked_limit and size > self.unpacked_limit:
            problem = message(
                "corpus-unpacked",
                "unpacked, it is over the page's limit of {megabytes:,} MB. Run `vocabscope coverage` on it instead.",
                megabytes=self.unpacked_limit // limits.MB,
            )
            raise file_error(name, problem)

    def blocks(self) -> Iterator[Block]:
        codec, pieces = codec_name(self.encoding), self._bytes()
        first = next(pieces)
        codec = _marked_codec(first.data) or codec
        codec = codec.removesuffix("-sig") if self.verbatim else codec
        keeps_bytes = self.verbatim and codec != "utf-8" and "\r\n".encode(codec) == b"\r\n"
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(), translate=not self.verbatim)
        line, rest, rest_bytes, longest = 1, "", b"", 0
        ends: list[str] = []
        for data, progress in chain([first], pieces):
            with explained_decode_errors(self.name, codec, line + rest.count("\n"), "--text-encoding"):
                text = decoder.decode(data, final=not data)
            if self.verbatim:
                ends += LINE_END.findall(text) if "\r" in text else ["\n"] * text.count("\n")
                text = text.replace("\r\n", "\n").replace("\r", "\n")
            text = rest + text
            # A JSON array is often one line. Its reader bounds each transcript.
            longest = longest or (limits.FILE_BYTES if _JSON_ARRAY.match(text) else limits.CORPUS_LINE_CHARS)
            self._refuse_long_line(text, line, longest)
            end = _block_end(text) if data else len(text)
            count = text.count("\n", 0, end)
            lines = (rest_bytes + data).splitlines(keepends=True) if keeps_bytes else []
            if end:
                bare = text[:end].lstrip("\ufeff")
                own = lines[:count] if data else lines
                saved = Saved(codec, text[: end - len(bare)], ends[:count], own) if self.verbatim else None
                yield Block(line, bare, progress, saved)
            line, rest, ends, rest_bytes = line + count, text[end:], ends[count:], b"".join(lines[count:])

    def _bytes(self) -> Iterator[_Piece]:
        """The unpacked bytes, ending with an empty piece."""
        with explained_os_errors(self.path or self.name), self.open() as raw:
            length, unpacked = os.fstat(raw.fileno()).st_size if raw.seekable() else 0, 0
            packing = packing_of(raw.peek(SIGNATURE_BYTES))
            stream = packing.open(raw, "rb") if packing else raw
            while data := self._read(stream, packing, unpacked):
                if not unpacked:
                    self._refuse_other_file(data)
                unpacked += len(data)
                self.limit_unpacked(unpacked, self.name)
                yield _Piece(data, raw.tell() / length if length else 0.0)
            yield _Piece(b"", 1.0)

    def open(self) -> io.BufferedReader:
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

    def _read(self, stream: IO[bytes], packing: Packing | None, so_far: int) -> bytes:
        """The first blocks are smaller, so that a short corpus keeps every worker busy too."""
        try:
            return stream.read(min(self.block_bytes, max(self.block_bytes // 8, so_far // 4)))
        except DAMAGE:
            if packing is None:
                raise
            problem = message(
                "corpus-damaged", "the {kind} file is truncated or damaged. Copy it again.", kind=packing.name
            )
            raise file_error(self.name, problem) from None

    def _refuse_long_line(self, text: str, first_line: int, limit: int) -> None:
        start = 0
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


def _marked_codec(start: bytes) -> str | None:
    """The codec that a byte order mark names. It reads the mark as a character, so that it can be written back."""
    return next((codec for codec, mark in _MARKS.items() if start.startswith(mark)), None)


def _block_end(text: str) -> int:
    """The end of the last whole line, or of an earlier one if that keeps a quoted CSV cell or a cue whole."""
    if "-->" in text:
        cue_start = text.rfind("\n\n") + 2 if "\n\n" in text else 0
        if len(text) - cue_start < limits.CORPUS_LINE_CHARS:
            return cue_start
    last = end = text.rfind("\n") + 1
    quotes = text.count('"', 0, end)
    for _ in range(_OPEN_QUOTE_LINES):
        if quotes % 2 == 0:
            return end if end or len(text) < limits.CORPUS_LINE_CHARS else last
        earlier = text.rfind("\n", 0, end - 1) + 1
        quotes, end = quotes - text.count('"', earlier, end), earlier
    return last
