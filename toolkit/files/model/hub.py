"""A repository on the Hugging Face Hub. Small files are fetched when needed; of an ONNX model, only its metadata."""

import io
import json
import math
import os
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, Any
from urllib.parse import quote

from ... import limits
from ...errors import InputError, file_error
from ...messages import Message, message
from . import weights
from .listing import MemberList
from .members import Content, DownloadError, ReadOnce

PREFIX = "hf:"
VISITORS_TOKEN = "VOCABSCOPE_VISITORS_HUB_TOKEN"

_LOCATION = re.compile(r"hf:(?://)?(\w[\w.-]*/\w[\w.-]*)((?:/(?!\.\.?(?:/|$))[^/]+)*)/?")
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
            raise self.failed(label, _problem(error, self.for_visitor)) from error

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
    if is_switched_off():
        problem = message(
            "hub-off", "the Hugging Face Hub is switched off here. Download the model, and give its files."
        )
        raise file_error(location, problem)
    if not (match := _LOCATION.fullmatch(location)):
        raise file_error(location, _misspelled())
    from huggingface_hub import HfApi, hf_hub_url

    repository, folder = match[1], match[2].strip("/")
    try:
        hf_hub_url(repository, "any")
        tree = f"{HfApi().endpoint}/api/models/{repository}/tree/main/{quote(folder, safe='')}".rstrip("/")
    except ValueError:  # a name that the Hub does not allow
        raise file_error(location, _misspelled()) from None
    # The library's own listing waits without a limit, and tries again and again.
    page: str | None = f"{tree}?recursive=true"
    while page:
        with transfer.asking(location, page) as reply:
            entries = json.loads(transfer.read(location, reply, _LISTING_BYTES))
            listing.count(len(entries) or 1)
            for entry in entries:
                path = entry["path"].removeprefix(folder).lstrip("/")
                if entry["type"] == "file" and listing.wants(path):
                    url = hf_hub_url(repository, entry["path"])
                    listing.add(_Remote(location, path, int(entry["size"]), url, transfer))
            page = reply.links.get("next", {}).get("url")


class _Remote(Content):
    """Known by its name and size alone, so that a look at the list of files fetches nothing."""

    def __init__(self, location: str, name: str, size: int, url: str, transfer: Transfer) -> None:
        super().__init__(name, size, self._opened)
        self._label, self._url, self._transfer = f"{location.rstrip('/')}/{name}", url, transfer

    @ReadOnce
    def is_weights(self) -> bool:
        return weights.is_weights(self.name, self.size, b"\0")  # a large file is binary, unless named as text

    @ReadOnce
    def head(self) -> bytes:
        return self.fetch(0, weights.HEAD_BYTES) if self.name.lower().endswith(".onnx") else b""

    def _opened(self) -> IO[bytes]:
        if self.is_weights:
            return io.BufferedReader(_Ranges(self), _BLOCK_BYTES)
        return io.BytesIO(self.fetch(0, self.size))

    def fetch(self, start: int, length: int) -> bytes:
        length = min(length, self.size - start)
        if length <= 0:
            return b""
        self._transfer.count(self._label, length)
        part = {"Range": f"bytes={start}-{start + length - 1}", "Accept-Encoding": "identity"}
        with self._transfer.asking(self._label, self._url, part if length < self.size else None) as reply:
            if start and reply.status_code != 206:
                problem = message(
                    "hub-no-ranges",
                    "its settings were not read, because the server cannot send a part of a file. "
                    "Download the model, and give its folder.",
                )
                raise file_error(self._label, problem)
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


def _misspelled() -> Message:
    return message("hub-name", "write a model of the Hub as hf:ORG/NAME, or as hf:ORG/NAME/SUBFOLDER.")
