"""The ways in which people name a model of the Hugging Face Hub, or a folder or a file in it."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from ...errors import InputError, file_error
from ...messages import message

_SITE = r"(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/"
_REPOSITORY = r"(?P<repository>(?!(?:datasets|spaces|collections)/)\w[\w.-]*/\w[\w.-]*)"
_REVISION = r"(?P<revision>refs/(?:pr|convert)/\w+|\w[\w.%+-]*)"
_PASTED = re.compile(
    rf"{_SITE}{_REPOSITORY}(?:/(?:tree|blob|resolve|raw|commit)/{_REVISION})?(?P<path>/[^?#]*)?(?:[?#].*)?"
)
_SHORT = (
    re.compile(rf"hf:(?://)?{_REPOSITORY}@{_REVISION}(?P<path>/.*)?"),
    re.compile(rf"hf:(?://)?{_REPOSITORY}(?P<path>/.*?)?(?:@{_REVISION})?"),
)


class Address(NamedTuple):
    repository: str
    revision: str
    path: str  # of a folder or a file, and empty for the whole repository

    def __str__(self) -> str:
        is_plain = self.revision == "main" and "@" not in self.path
        revision = "" if is_plain else f"@{quote(self.revision, safe='')}"
        return f"hf:{self.repository}{revision}/{self.path}".rstrip("/")

    @property
    def name(self) -> str:
        name = (self.path or self.repository).rpartition("/")[2]
        return name if self.revision == "main" else f"{name}@{self.revision.replace('/', '-')}"


def is_address(location: str) -> bool:
    return location.startswith("hf:") or re.match(_SITE, location) is not None


def read_address(location: str) -> Address:
    pasted = _PASTED.fullmatch(location)
    if not (match := pasted or _SHORT[0].fullmatch(location) or _SHORT[1].fullmatch(location)):
        raise misspelled(location)
    path, revision = (match["path"] or "").strip("/"), unquote(match["revision"] or "main")
    address = Address(match["repository"], revision, unquote(path) if pasted else path)
    if not {".", ".."}.isdisjoint(re.split(r"[/\\]", f"{revision}/{address.path}")):
        raise misspelled(location)
    return address


def spelled(location: str) -> str:
    """The short form, for commands and links. What cannot be read stays as it is, to be refused when it is opened."""
    try:
        return str(read_address(location))
    except InputError:
        return location


def misspelled(location: str) -> InputError:
    problem = message(
        "hub-name",
        "write a model of the Hub as hf:ORG/NAME, or paste its address. @REVISION and /PATH may follow the name.",
    )
    return file_error(location, problem)
