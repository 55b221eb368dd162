"""One uploaded file, with what its visitor has said about it."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..api.catalog import Role
from ..errors import InputError
from ..models.opening import Member, read_as
from .failures import explained

# Measured on the largest public vocab and on CMUdict, with the look-up tables that schemes build.
_BYTES_A_LINE, _BYTES_A_BYTE, _BYTES_A_JSON_BYTE = 300, 6, 14


def new_id() -> str:
    return secrets.token_hex(6)


class Home(NamedTuple):
    """The folder or archive that a file came in."""

    id: str
    name: str
    origin: str = ""  # as the command line would take it, if the files came together
    part: str = ""  # the path of this model in it, if it holds several
    paths: tuple[str, ...] = ()  # of the files that it came with

    @property
    def location(self) -> str:
        return f"{self.origin}/{self.part}" if self.part else self.origin


class ReadFile(NamedTuple):
    role: Role | None
    format: str = ""
    entries: int = 0
    error: str | None = None


@dataclass(frozen=True, eq=False)
class Upload:
    member: Member
    home: Home | None = None  # None for a loose file, which is placed by its content
    role: Role | None = None  # the visitor's corrections
    format: str | None = None
    came_in: Home | None = None  # Unlike `home`, it stays when the file is moved or copied.
    id: str = field(default_factory=new_id)  # A later file may have the same name, but never the same id.

    @cached_property
    def weight(self) -> int:
        """The memory that it takes once it is parsed. It is estimated, because parsing a large file is slow."""
        try:
            data = self.member.source().data
        except InputError:
            return self.member.held_bytes
        if self.member.name.endswith(".json"):
            return _BYTES_A_JSON_BYTE * len(data)
        return _BYTES_A_LINE * data.count(b"\n") + _BYTES_A_BYTE * len(data)

    def read(self, role: Role | None = None) -> ReadFile:
        try:
            return ReadFile(*read_as(self.member, role or self.role, self.format))
        except Exception as error:
            return ReadFile(role or self.role, error=explained(error))
