"""One visitor's files, sorted into models."""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from cachetools import LRUCache

from .. import Model, limits
from ..errors import InputError, file_error
from ..messages import message
from ..models.opening import group, model_of
from .failures import explained
from .uploads import Home, Upload, new_id

Value = TypeVar("Value")

_MOST_REMEMBERED = 200

_lock = threading.Lock()


@dataclass(frozen=True, eq=False)
class Card:
    """One model on the page. Choices are stored under its id, which changes when one of its files is removed."""

    id: str
    model: Model
    uploads: tuple[Upload, ...] = ()
    _memory: LRUCache[Hashable, Any] = field(default_factory=lambda: LRUCache(_MOST_REMEMBERED), init=False)

    @property
    def name(self) -> str:
        return self.model.name or ""

    @cached_property
    def fault(self) -> str | None:
        """Why there is no usable vocab."""
        try:
            _ = self.model.files
        except Exception as error:
            return explained(error)
        return None

    def remembered(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Caches a value that depends only on these files, so that it is not computed at every key press."""
        with _lock:
            kept: list[Value] | None = self._memory.get(key)
        if kept is None:
            kept = [compute()]
            with _lock:
                self._memory[key] = kept
        return kept[0]


SAMPLES = Card("samples", Model())


@dataclass(frozen=True, eq=False)
class Workspace:
    uploads: tuple[Upload, ...] = ()
    cards: tuple[Card, ...] = ()

    @cached_property
    def weight(self) -> int:
        return _weight(self.uploads)

    def adding(self, new: Sequence[Upload]) -> "Workspace":
        """A loose file that is already here is not added twice."""
        fresh = [upload for upload in new if upload.home or not any(_is_same(upload, old) for old in self.uploads)]
        require_room(fresh, self.uploads)
        grown = self.holding((*self.uploads, *fresh))
        if len(grown.cards) > limits.PAGE_MODELS or len(grown.uploads) > limits.PAGE_FILES:
            most = {"models": limits.PAGE_MODELS, "files": limits.PAGE_FILES}
            raise InputError(
                message("page-full", "The page holds {models} models and {files} files. Remove some.", **most)
            )
        return grown

    def holding(self, uploads: Iterable[Upload]) -> "Workspace":
        uploads = tuple(uploads)
        by_home: dict[Home | None, list[Upload]] = {}
        for upload in uploads:
            by_home.setdefault(upload.home, []).append(upload)
        loose = {upload.member: upload for upload in by_home.pop(None, [])}
        roles = {member: upload.role for member, upload in loose.items() if upload.role}
        groups = [*by_home.values(), *([loose[member] for member in each] for each in group([*loose], roles))]
        cards: list[Card] = []
        for files in sorted(groups, key=lambda files: uploads.index(files[0])):
            cards.append(self._card(tuple(files), cards))
        return Workspace(uploads, tuple(cards))

    def _card(self, files: tuple[Upload, ...], earlier: list[Card]) -> Card:
        taken = {card.name for card in earlier}
        if same := next((card for card in self.cards if card.uploads == files and card.name not in taken), None):
            return same
        assigned = {upload.role: upload.member for upload in files if upload.role}
        format = next((upload.format for upload in files if upload.format), None)
        stem = files[0].home.name if files[0].home else _main(files).member.name
        name = next(n for n in (stem, *(f"{stem} ({copy})" for copy in range(2, len(taken) + 3))) if n not in taken)
        id = next((card.id for card in self.cards if set(card.uploads) <= set(files)), None) or new_id()
        return Card(id, model_of(name, (upload.member for upload in files), assigned, format), files)


def require_room(fresh: Sequence[Upload], old: Sequence[Upload] = ()) -> None:
    if fresh and _weight((*old, *fresh)) > limits.PAGE_VISITOR_BYTES:
        problem = message(
            "page-share",
            "with this file, your files would need more than your share of the server's memory, {megabytes} MB. "
            "Remove other files, or use the command line.",
            megabytes=limits.PAGE_VISITOR_BYTES // limits.MB,
        )
        raise file_error(max(fresh, key=lambda upload: upload.weight).member.name, problem)


def _main(files: tuple[Upload, ...]) -> Upload:
    return next((upload for upload in files if upload.read().role == "vocab" and not upload.read().error), files[0])


def _weight(uploads: Iterable[Upload]) -> int:
    return 100_000 + sum(upload.weight for upload in uploads)


def _is_same(new: Upload, old: Upload) -> bool:
    if old.home or new.member.is_weights or (new.member.name, new.member.size) != (old.member.name, old.member.size):
        return False
    return not old.member.is_weights and new.member.source().data == old.member.source().data
