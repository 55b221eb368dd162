"""Zips and tars, read once from start to end. Nothing is written to disk, and no link is followed."""

import bz2
import gzip
import io
import lzma
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any, cast

from ... import limits
from ...errors import InputError, file_error
from ...messages import Message, message
from ..source import StrPath, explained_os_errors, oversize_error
from . import weights
from .listing import MemberList, too_many_members
from .members import Content

_ZIP = re.compile(rb"PK(?:\x05\x06|\x03\x04(?!.{26}(?:\[Content_Types\]|_rels/|docProps/|xl/|word/|mimetype)))", re.S)
_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
_TAR_NAME = re.compile(r"\.(?:tar(?:\.(?:gz|bz2|xz))?|tgz|tbz2?|txz|nemo)$", re.IGNORECASE)
_ZIP_BYTES_PER_MEMBER = 500  # of its directory, which zipfile loads whole
_TAR_HEADER_BYTES = 1 << 18
_ENCRYPTED = 1


def is_archive(path: StrPath) -> bool:
    """Whether the file is a zip or a tar. A PyTorch checkpoint, a workbook and a gzipped corpus are not."""
    if not Path(path).is_file():
        return False
    with explained_os_errors(path), Path(path).open("rb") as file:
        head = file.peek(weights.HEAD_BYTES)
        if _ZIP.match(head):
            return not weights.begins_as_weights(head)
        try:
            block = _unpacked(file).read(tarfile.BLOCKSIZE)
        except _DAMAGE:  # too damaged to show what it holds
            return bool(_TAR_NAME.search(Path(path).name))
    try:
        tarfile.TarInfo.frombuf(block, "utf-8", "replace")
    except tarfile.HeaderError:
        return False
    return True


def read_archive(path: Path, listing: MemberList) -> None:
    with explained_os_errors(path), path.open("rb") as file:
        reader = _Reader(path.name, listing)
        try:
            if _ZIP.match(file.peek(weights.HEAD_BYTES)):
                reader.read_zip(file)
            else:
                reader.read_tar(_unpacked(file))
        except InputError:
            raise
        except (*_DAMAGE, RecursionError, NotImplementedError, OverflowError, IndexError):
            raise _damaged(path.name) from None


def _unpacked(file: io.BufferedReader) -> IO[bytes]:
    head = file.peek(8)
    return next((unpack(file) for magic, unpack in _UNPACKERS.items() if head.startswith(magic)), file)


def _damaged(name: str) -> InputError:
    return file_error(
        name, message("archive-damaged", "the archive is damaged or cut short. Copy or download it again.")
    )


class _Guarded:
    """A stream that refuses a large read, which is how tarfile and zipfile would load a forged header."""

    def __init__(self, stream: IO[bytes], most: int, refusal: InputError) -> None:
        self.most, self.last_read = most, b""
        self._stream, self._refusal = stream, refusal
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable

    def read(self, size: int = -1) -> bytes:
        if size > self.most:
            raise self._refusal
        self.last_read = self._stream.read(size)
        return self.last_read


class _Reader:
    def __init__(self, name: str, listing: MemberList) -> None:
        self.name, self.listing = name, listing
        self.kept_bytes = 0

    def read_tar(self, stream: IO[bytes]) -> None:
        guarded = _Guarded(stream, _TAR_HEADER_BYTES, _damaged(self.name))
        with tarfile.TarFile(fileobj=cast(IO[bytes], guarded), encoding="utf-8", errors="replace") as tar:
            declared = 0
            while entry := tar.next():
                tar.members.clear()  # type: ignore[attr-defined]  # or it would keep every header
                self.listing.count()
                declared += max(entry.size, 0)
                if entry.issym() or entry.islnk():
                    self.listing.add_link(entry.name)
                elif entry.isreg() and self.listing.wants(entry.name):
                    content = Content(entry.name, entry.size, _rewinding(cast(IO[bytes], tar.extractfile(entry))))
                    self._keep(content, max(declared, tar.offset), guarded)
                self._check_unpacked(max(declared, tar.offset))
        # tarfile takes a damaged header for the end, and a checksum is tested only at the end of the stream.
        if guarded.last_read != bytes(tarfile.BLOCKSIZE):
            raise _damaged(self.name)
        while stream.read(1 << 20):
            self._check_unpacked(stream.tell())

    def read_zip(self, file: IO[bytes]) -> None:
        guarded = _Guarded(file, limits.MODEL_MEMBERS * _ZIP_BYTES_PER_MEMBER, too_many_members(self.name))
        with zipfile.ZipFile(cast(IO[bytes], guarded)) as archive:
            self.listing.count(len(archive.infolist()))
            declared = 0
            for entry in archive.infolist():
                declared += entry.file_size
                if stat.S_ISLNK(entry.external_attr >> 16):
                    self.listing.add_link(entry.filename)
                elif not entry.filename.endswith(("/", "\\")) and self.listing.wants(entry.filename):
                    self._refuse_unreadable(entry)
                    with archive.open(entry) as stream:
                        self._keep(Content(entry.filename, entry.file_size, _rewinding(stream)), declared, guarded)

    def _refuse_unreadable(self, entry: zipfile.ZipInfo) -> None:
        if entry.flag_bits & _ENCRYPTED:
            self._refuse(message("archive-encrypted", "the archive has a password. Unpack it, and give the folder."))
        # zipfile cannot bound what its other methods unpack in one step.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            self._refuse(
                message("archive-method", "this zip uses an unusual compression. Unpack it, and give the folder.")
            )

    def _keep(self, content: Content, unpacked: int, guarded: _Guarded) -> None:
        if not content.is_weights and content.size > limits.FILE_BYTES:
            raise oversize_error(f"{self.name}/{content.name}")
        self._check_unpacked(unpacked)
        usual, guarded.most = guarded.most, 2 * limits.FILE_BYTES
        content.detach()
        guarded.most = usual
        self.kept_bytes += content.held_bytes
        if self.kept_bytes > limits.ARCHIVE_TEXT_BYTES:
            self._refuse(
                message(
                    "archive-text",
                    "its text files are together over the limit of {megabytes:,} MB. Unpack it, and give the folder.",
                    megabytes=limits.ARCHIVE_TEXT_BYTES // limits.MB,
                )
            )
        self.listing.add(content)

    def _check_unpacked(self, size: int) -> None:
        if size > limits.ARCHIVE_UNPACKED_BYTES:
            self._refuse(
                message(
                    "archive-unpacked",
                    "unpacked, it is over the limit of {megabytes:,} MB. Unpack it, and give the folder.",
                    megabytes=limits.ARCHIVE_UNPACKED_BYTES // limits.MB,
                )
            )

    def _refuse(self, problem: Message) -> None:
        raise file_error(self.name, problem)


def _rewinding(stream: IO[bytes]) -> Callable[[], Any]:
    """Only the first bytes are read twice, and they are still in the stream's buffer."""

    def opened() -> Any:
        stream.seek(0)
        return nullcontext(stream)

    return opened
