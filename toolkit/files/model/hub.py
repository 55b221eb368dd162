"""A repository on the Hugging Face Hub. Small files are fetched when needed; of weights, only the header."""

import io
import json
import math
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch
from typing import IO, Any
from urllib.parse import quote

from ... import limits
from ...errors import InputError, file_error
from ...messages import Message, message
from . import hub_cache, safetensors, weights
from .header import Header
from .hub_address import Address, misspelled, read_address
from .listing import MemberList
from .members import Content, DownloadError, ReadOnce

VISITORS_TOKEN = "VOCABSCOPE_VISITORS_HUB_TOKEN"

_SILENT_SECONDS = 20
_BLOCK_BYTES = 1 << 16
_LISTING_BYTES = 20 * limits.MB  # for one page of it


def is_switched_off() -> bool:
    return os.environ.get("VOCABSCOPE_NO_HUB", "") not in ("", "0")


@dataclass(eq=False)
class Transfer:
    """All requests for one model. None is made twice, and the first one that fails is the last."""

    for_visitor: bool = False  # a visitor of a server must not act with the login of its host
    seconds: float = math.inf
    most_bytes: int = limits.ARCHIVE_TEXT_BYTES
    expected_bytes: int = 0  # stays 0 unless all files are fetched at once
    received_bytes: int = 0
    failure: str | None = None
    is_offline: bool = False  # the Hub was not reached, so only the cache is read
    _downloads: list[int] = field(default_factory=list)  # their sizes
    _started: float = field(default_factory=time.monotonic)

    def cancel(self) -> None:
        self.failure = message("hub-cancelled", "The download was cancelled.")

    def check(self, label: str) -> None:
        """Raises if the transfer has failed, was cancelled or has run out of time."""
        if self.failure is None and time.monotonic() - self._started > self.seconds:
            problem = message(
                "hub-slow",
                "the Hub did not send the model within {seconds} seconds. Try again later, or download the model "
                "and give its files.",
                seconds=self.seconds,
            )
            self.failure = file_error(label, problem).message
        if self.failure is not None:
            raise DownloadError(self.failure)

    def failed(self, label: str, problem: str) -> DownloadError:
        self.failure = self.failure or file_error(label, problem).message
        return DownloadError(self.failure)

    def count(self, label: str, size: int) -> None:
        self._downloads.append(size)
        self.refuse_excess(label, self._downloads)

    def refuse_excess(self, label: str, sizes: list[int]) -> None:
        if sum(sizes) > self.most_bytes or len(sizes) > limits.HUB_DOWNLOADS:
            problem = message(
                "hub-large",
                "the model needs more than {count:,} downloads or {megabytes:,} MB. Name the subfolder that holds it.",
                count=limits.HUB_DOWNLOADS,
                megabytes=self.most_bytes // limits.MB,
            )
            raise self.failed(label, problem)

    @contextmanager
    def asking(self, label: str, url: str, headers: Mapping[str, str] | None = None) -> Iterator[Any]:
        """Gives the reply, whose body has not been read yet."""
        from huggingface_hub import get_session
        from huggingface_hub.utils import build_hf_headers, hf_raise_for_status  # type: ignore[attr-defined]

        self.check(label)
        # None makes the library look for the user's own token, and False forbids that.
        token = (os.environ.get(VISITORS_TOKEN, "").strip() or False) if self.for_visitor else None
        try:
            sent = {**build_hf_headers(token=token), **(headers or {})}
            timeout = min(_SILENT_SECONDS, self.seconds)
            with get_session().stream("GET", url, headers=sent, follow_redirects=True, timeout=timeout) as reply:
                hf_raise_for_status(reply)
                yield reply
        except InputError:
            raise
        except Exception as error:  # huggingface_hub lets its HTTP library's errors through, and changes that library
            self.check(label)
            problem = _problem(error, self.for_visitor)
            self.is_offline = not self.for_visitor and problem.code in ("hub-offline", "hub-unreachable")
            raise self.failed(label, problem) from error

    def read(self, label: str, reply: Any, most: int) -> bytes:
        data = bytearray()
        for piece in reply.iter_bytes():
            self.check(label)
            data += piece
            self.received_bytes += len(piece)
            if len(data) >= most:
                break
        return bytes(data[:most])


def read_repository(location: str, listing: MemberList, transfer: Transfer) -> None:
    """If the Hub cannot be reached, the list of files from the last time is used."""
    if is_switched_off():
        problem = message(
            "hub-off", "the Hugging Face Hub is switched off here. Download the model, and give its files."
        )
        raise file_error(location, problem)
    address = read_address(location)
    from huggingface_hub import hf_hub_url

    try:
        key = hf_hub_url(address.repository, address.path or ".", revision=address.revision)
    except ValueError:  # a name that the Hub does not allow
        raise misspelled(location) from None
    try:
        files = _files_at(address, listing, transfer)
        if not transfer.for_visitor:
            hub_cache.keep(key, json.dumps(files).encode())
    except DownloadError:
        if not (transfer.is_offline and (earlier := hub_cache.kept(key))):
            raise
        files = json.loads(earlier)
    # Some repositories have a small adapter for each of a thousand languages.
    tensors = [file for file in files if file[0].endswith(safetensors.SUFFIX)]
    unread = {file[0] for file in sorted(tensors, key=lambda f: (f[0].count("/"), -f[1]))[limits.HUB_SAFETENSORS :]}
    for path, size, version in files:
        name = path.removeprefix(address.path).lstrip("/") or path.rpartition("/")[2]
        if listing.wants(name):
            remote = _Remote(address._replace(path=path), name, size, version, transfer)
            remote.skips_header = path in unread
            listing.add(remote)


def _files_at(address: Address, listing: MemberList, transfer: Transfer) -> list[tuple[str, int, str]]:
    """The path, size and hash of each file. The Hub lists only folders, so a file is looked for in its own."""
    parent, _, name = address.path.rpartition("/")
    beside = _listed(address, parent, False, transfer, MemberList(listing.name)) if "." in name else []
    return [file for file in beside if file[0] == address.path] or _listed(
        address, address.path, True, transfer, listing
    )


def _listed(
    address: Address, folder: str, is_deep: bool, transfer: Transfer, listing: MemberList
) -> list[tuple[str, int, str]]:
    """The library's own listing waits without a limit, and tries again and again."""
    from huggingface_hub import HfApi

    place = f"{quote(address.revision, safe='')}/{quote(folder, safe='')}".rstrip("/")
    page: str | None = f"{HfApi().endpoint}/api/models/{address.repository}/tree/{place}" + "?recursive=true" * is_deep
    files = []
    while page:
        with transfer.asking(str(address), page) as reply:
            entries = json.loads(transfer.read(str(address), reply, _LISTING_BYTES))
            listing.count(len(entries) or 1)
            files += [(e["path"], int(e["size"]), e.get("oid", "")) for e in entries if e["type"] == "file"]
            page = reply.links.get("next", {}).get("url")
    return files


class _Remote(Content):
    """Known by its name and size alone, so that a look at the list of files fetches nothing."""

    is_remote = True
    skips_header = False

    def __init__(self, address: Address, name: str, size: int, version: str, transfer: Transfer) -> None:
        from huggingface_hub import hf_hub_url

        super().__init__(name, size, self._opened)
        self._address, self._label, self._version, self._transfer = address, str(address), version, transfer
        self._url = hf_hub_url(address.repository, address.path, revision=address.revision)

    @ReadOnce
    def is_weights(self) -> bool:
        return weights.is_weights(self.name, self.size, b"\0")  # a large file is binary, unless named as text

    @ReadOnce
    def head(self) -> bytes:
        has_header = any(fnmatch(self.name.lower(), names) for names in ("*.onnx", weights.GGML_NAMES))
        return self.fetch(0, weights.HEAD_BYTES) if has_header else b""

    def _read_header(self) -> Header | None:
        try:
            return None if self.skips_header else super()._read_header()
        except DownloadError:
            if not (self._transfer.is_offline and self.name.endswith(safetensors.SUFFIX)):
                raise
            self.failure = None  # No id rests on this header, and the result says that the size was not read.
            return None

    def _opened(self) -> IO[bytes]:
        if self.is_weights:
            return io.BufferedReader(_Ranges(self), _BLOCK_BYTES)
        return io.BytesIO(self.fetch(0, self.size))

    def fetch(self, start: int, length: int) -> bytes:
        length = min(length, self.size - start)
        if length <= 0:
            return b""
        key = f"{self._url} {self._version} {self.size} {start} {length}"
        try:
            if self._transfer.is_offline:
                return hub_cache.kept(key) or self._from_disk(start, length)
            data = self._download(start, length)
        except DownloadError as error:
            self.failure = error.message
            raise
        if not self._transfer.for_visitor:
            hub_cache.keep(key, data)
        return data

    def _from_disk(self, start: int, length: int) -> bytes:
        path = hub_cache.downloaded(self._address)
        with suppress(OSError):
            if path and path.stat().st_size == self.size:
                with path.open("rb") as file:
                    file.seek(start)
                    return file.read(length)
        problem = message(
            "hub-not-kept", "the Hub cannot be asked, and this file is not in the cache. Try again online."
        )
        raise DownloadError(file_error(self._label, problem).message)

    def _download(self, start: int, length: int) -> bytes:
        self._transfer.count(self._label, length)
        part = {"Range": f"bytes={start}-{start + length - 1}", "Accept-Encoding": "identity"}
        with self._transfer.asking(self._label, self._url, part if length < self.size else None) as reply:
            if start and reply.status_code != 206:
                problem = message(
                    "hub-no-ranges",
                    "its settings were not read, because the server cannot send a part of a file. "
                    "Download the model, and give its folder.",
                )
                raise self._transfer.failed(self._label, problem)
            data = self._transfer.read(self._label, reply, length)
        if len(data) < length:
            raise self._transfer.failed(self._label, message("hub-short", "the download was cut short. Try again."))
        return data


class _Ranges(io.RawIOBase):
    def __init__(self, file: _Remote) -> None:
        self._file, self._position = file, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._file.size)[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        data = self._file.fetch(self._position, len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


def _problem(error: Exception, for_visitor: bool) -> Message:
    from huggingface_hub import errors

    if for_visitor and isinstance(error, errors.RepositoryNotFoundError):  # a gated model is one of these
        return message(
            "hub-closed",
            "the Hub has no such model, or it is private or gated. Check the name. If you have access, download the "
            "model and give its files, because this server does not use your login.",
        )
    if isinstance(error, errors.OfflineModeIsEnabled):
        return message("hub-offline", "HF_HUB_OFFLINE is set, so the Hub was not asked. Give the model's folder.")
    if isinstance(error, errors.GatedRepoError):
        return message(
            "hub-gated",
            "this model is gated. Accept its terms on its page and log in with `hf auth login`, "
            "or download it and give its files.",
        )
    if isinstance(error, errors.RepositoryNotFoundError):
        return message("hub-missing", "the Hub has no such model, or it is private. Check the name, or log in.")
    if isinstance(error, errors.RevisionNotFoundError):
        return message("hub-no-revision", "this model has no such branch, tag or commit. Check the revision.")
    if isinstance(error, errors.EntryNotFoundError):
        return message("hub-no-folder", "this model has no such folder or file. Check the name.")
    if isinstance(error, errors.HfHubHTTPError):
        return message(
            "hub-status",
            "the Hub answered with the error {status}. Check the name, or try again later.",
            status=error.response.status_code,
        )
    return message(
        "hub-unreachable",
        "the Hugging Face Hub could not be reached ({error}). Check the connection, or give the model's folder.",
        error=type(error).__name__,
    )
