"""A repository on the Hugging Face Hub. Small files are fetched when needed; of an ONNX model, only its metadata."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import IO, Any

from .. import limits
from ..errors import InputError, file_error
from ..messages import Message, message
from . import weights
from .listing import Listing
from .members import Content

PREFIX = "hf:"

_LOCATION = re.compile(r"hf:(?://)?(\w[\w.-]*/\w[\w.-]*)((?:/(?!\.\.?(?:/|$))[^/]+)*)/?")
_SECONDS = 20
_BLOCK_BYTES = 1 << 16


def is_switched_off() -> bool:
    return os.environ.get("VOCABSCOPE_NO_HUB", "") not in ("", "0")


def read_repository(location: str, listing: Listing) -> None:
    if is_switched_off():
        problem = message(
            "hub-off", "the Hugging Face Hub is switched off here. Download the model, and give its files."
        )
        raise file_error(location, problem)
    if not (match := _LOCATION.fullmatch(location)):
        raise file_error(location, _misspelled())
    from huggingface_hub import HfApi, RepoFile, get_session, hf_hub_url

    repository, folder = match[1], match[2].strip("/")
    fetched: list[int] = []
    with _explained(location):
        # With no connection this fails at once, whereas the listing would try again for half a minute.
        get_session().head(HfApi().endpoint, timeout=_SECONDS, follow_redirects=False)
        for entry in HfApi().list_repo_tree(repository, folder or None, recursive=True):
            listing.count()
            path = entry.path.removeprefix(folder).lstrip("/")
            if isinstance(entry, RepoFile) and listing.wants(path):
                listing.add(_Remote(location, path, entry.size, hf_hub_url(repository, entry.path), fetched))


class _Remote(Content):
    """Known by its name and size alone, so that a look at the list of files fetches nothing."""

    def __init__(self, location: str, name: str, size: int, url: str, fetched: list[int]) -> None:
        super().__init__(name, size, self._opened)
        self._label, self._url = f"{location.rstrip('/')}/{name}", url
        self._fetched = fetched  # the sizes of the downloads from this repository

    @cached_property
    def is_weights(self) -> bool:
        return weights.is_weights(self.name, self.size, b"\0")  # a large file is binary, unless named as text

    @cached_property
    def head(self) -> bytes:
        return self.fetch(0, weights.HEAD_BYTES) if self.name.lower().endswith(".onnx") else b""

    def _opened(self) -> IO[bytes]:
        if self.is_weights:
            return io.BufferedReader(_Ranges(self), _BLOCK_BYTES)
        return io.BytesIO(self.fetch(0, self.size))

    def fetch(self, start: int, length: int) -> bytes:
        from huggingface_hub import get_session
        from huggingface_hub.utils import build_hf_headers, hf_raise_for_status  # type: ignore[attr-defined]

        length = min(length, self.size - start)
        if length <= 0:
            return b""
        self._fetched.append(length)
        if sum(self._fetched) > limits.ARCHIVE_TEXT_BYTES or len(self._fetched) > limits.HUB_DOWNLOADS:
            problem = message(
                "hub-large",
                "the model needs more than {count:,} downloads or {megabytes:,} MB. Name the subfolder that holds it.",
                count=limits.HUB_DOWNLOADS,
                megabytes=limits.ARCHIVE_TEXT_BYTES // limits.MB,
            )
            raise file_error(self._label, problem)
        headers = build_hf_headers()
        if length < self.size:
            headers |= {"Range": f"bytes={start}-{start + length - 1}", "Accept-Encoding": "identity"}
        data = bytearray()
        with (
            _explained(self._label),
            get_session().stream("GET", self._url, headers=headers, follow_redirects=True, timeout=_SECONDS) as reply,
        ):
            hf_raise_for_status(reply)
            if start and reply.status_code != 206:
                problem = message(
                    "hub-no-ranges",
                    "its settings were not read, because the server cannot send a part of a file. "
                    "Download the model, and give its folder.",
                )
                raise file_error(self._label, problem)
            for piece in reply.iter_bytes():
                data += piece
                if len(data) >= length:
                    return bytes(data[:length])
        raise file_error(self._label, message("hub-short", "the download was cut short. Try again."))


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


@contextmanager
def _explained(label: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # huggingface_hub lets its HTTP library's errors through, and changes that library
        raise file_error(label, _problem(error)) from error


def _problem(error: Exception) -> Message:
    from huggingface_hub import errors

    if isinstance(error, errors.HFValidationError):
        return _misspelled()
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
