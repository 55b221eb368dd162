"""One visitor's files, parsed when they are uploaded."""

import secrets
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from cachetools import LRUCache

from .. import limits
from ..errors import InputError, file_error
from ..files.bpe_model import BpeModel
from ..files.model_files import ModelFiles, Parsed, Role, parse
from ..files.roles import recognise_role
from ..files.source import Source
from ..files.vocab import Vocab

Value = TypeVar("Value")

MOST_FILES = 30
# Measured on the largest public vocab and on CMUdict, with the look-up tables that schemes build.
_BYTES_AN_ENTRY, _BYTES_A_BYTE = 300, 6
_MOST_REMEMBERED = 64

_lock = threading.Lock()


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True, eq=False)
class Upload:
    source: Source
    role: Role
    format: str | None = None  # the visitor's correction
    parsed: Parsed | None = None
    error: str | None = None
    id: str = field(default_factory=new_id)  # unlike its name, no later file has it

    @classmethod
    def parsing(cls, source: Source, role: Role | None = None, format: str | None = None) -> "Upload":
        try:
            role = role or recognise_role(source)
            return cls(source, role, format, parse(source, role, format))
        except InputError as error:
            return cls(source, role or "vocab", format, error=str(error))

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def vocab(self) -> Vocab | None:
        """A BPE model's pieces can serve as a vocab too."""
        parsed = self.parsed.pieces if isinstance(self.parsed, BpeModel) else self.parsed
        return parsed if isinstance(parsed, Vocab) else None

    @property
    def weight(self) -> int:
        return len(self.source.data) if self.parsed is None else _weight(self.source, len(self.parsed))


@dataclass(frozen=True, eq=False)
class Workspace:
    """Of several files in one role, the one added or picked last is in use."""

    uploads: tuple[Upload, ...] = ()
    picked: tuple[str, ...] = ()
    scope: str = field(default_factory=new_id)  # the owner of the choices made about the files in use
    _memory: LRUCache[Hashable, Any] = field(default_factory=lambda: LRUCache(_MOST_REMEMBERED), init=False)
    _files: dict[Vocab | None, ModelFiles] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        if self.weight > limits.PAGE_VISITOR_BYTES:
            raise _over_the_share(self.picked[-1])

    @cached_property
    def weight(self) -> int:
        return 100_000 + sum(upload.weight for upload in self.uploads)

    @cached_property
    def in_use(self) -> dict[Role, Upload]:
        by_name = {upload.name: upload for upload in self.uploads if upload.parsed is not None}
        return {by_name[name].role: by_name[name] for name in self.picked if name in by_name}

    @cached_property
    def vocabs(self) -> dict[str, Vocab]:
        return {upload.id: upload.vocab for upload in self.uploads if upload.vocab is not None}

    def files(self, vocab_id: str = "") -> ModelFiles:
        """The files in use, or those with another vocab. Each is built once, since rankings are kept by it."""
        main = self.in_use.get("vocab") or self.in_use.get("bpe_model")
        vocab = self.vocabs.get(vocab_id) or (main.vocab if main else None)
        if vocab not in self._files:
            companions = {role: upload.parsed for role, upload in self.in_use.items()}
            self._files[vocab] = ModelFiles.of(companions | {"vocab": vocab}) if vocab else ModelFiles()
        return self._files[vocab]

    def remembered(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """For what is made from these files, and would be too slow to make again at every key press."""
        with _lock:
            kept: list[Value] | None = self._memory.get(key)
        if kept is None:
            kept = [compute()]
            with _lock:
                self._memory[key] = kept
        return kept[0]

    def adding(self, path: Path) -> "Workspace":
        source = Source.read(path)
        kept = tuple(upload for upload in self.uploads if upload.parsed is not None or upload.name != path.name)
        if any(old.name == path.name and old.source.data == source.data for old in kept):
            return self.picking(path.name)
        if len(kept) >= MOST_FILES:
            raise file_error(path.name, f"the page holds only {MOST_FILES} files. Remove some, and add it again.")
        # Before it is parsed, which would hold up every other visitor.
        if self.weight + _weight(source, source.data.count(b"\n")) > limits.PAGE_VISITOR_BYTES:
            raise _over_the_share(path.name)
        taken = {upload.name for upload in kept}
        names = (path.name, *(f"{path.stem} ({copy}){path.suffix}" for copy in range(2, MOST_FILES + 3)))
        new = Upload.parsing(replace(source, name=next(name for name in names if name not in taken)))
        return self._next((*kept, new), new.name)

    def picking(self, name: str) -> "Workspace":
        return self._next(self.uploads, name)

    def removing(self, old: Upload) -> "Workspace":
        return self._next(tuple(upload for upload in self.uploads if upload is not old))

    def replacing(self, old: Upload, new: Upload) -> "Workspace":
        return self._next(tuple(new if upload is old else upload for upload in self.uploads), new.name)

    def _next(self, uploads: tuple[Upload, ...], *pick: str) -> "Workspace":
        """Choices hold while files are only added. They end when a file that was in use no longer is."""
        present = {upload.name for upload in uploads}.difference(pick)
        changed = Workspace(uploads, (*(name for name in self.picked if name in present), *pick))
        goes_on = self.in_use and set(self.in_use.values()) <= set(changed.in_use.values())
        return replace(changed, scope=self.scope) if goes_on else changed


def _weight(source: Source, entries: int) -> int:
    """Roughly the bytes that a parsed file holds."""
    return _BYTES_AN_ENTRY * entries + _BYTES_A_BYTE * len(source.data)


def _over_the_share(name: str) -> InputError:
    share = limits.PAGE_VISITOR_BYTES // limits.MB
    problem = f"with this file, your files would need more than your share of the server's memory, {share} MB."
    return file_error(name, f"{problem} Remove other files, or use the command line.")
