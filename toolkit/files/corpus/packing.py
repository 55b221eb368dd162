"""The compressions in which a corpus is read and written."""

import bz2
import gzip
import lzma
import re
import sys
import zlib
from collections.abc import Callable
from pathlib import PurePath
from typing import IO, Any, NamedTuple

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SIGNATURE_BYTES = 10
DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError)


class Packing(NamedTuple):
    name: str
    signature: re.Pattern[bytes]
    open: Callable[[IO[bytes], Any], Any]  # takes the file and the mode


def _gzip(file: IO[bytes], mode: str) -> gzip.GzipFile:
    """With no name and no time in it, the same corpus gives the same bytes."""
    return gzip.GzipFile("", mode, compresslevel=6, fileobj=file, mtime=0)


PACKINGS = {
    ".gz": Packing("gzip", re.compile(rb"\x1f\x8b"), _gzip),
    ".bz2": Packing("bzip2", re.compile(rb"BZh\d(1AY&SY|\x17rE8P)"), bz2.open),
    ".xz": Packing("xz", re.compile(rb"\xfd7zXZ"), lzma.open),
    ".zst": Packing("Zstandard", re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"), zstd.open),
}


def packing_of(start: bytes) -> Packing | None:
    return next((packing for packing in PACKINGS.values() if packing.signature.match(start)), None)


def packing_named(path: PurePath) -> Packing | None:
    return PACKINGS.get(path.suffix.lower())
