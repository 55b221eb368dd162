"""One visitor's files, sorted into models."""

import threading
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from cachetools import LRUCache

from .. import Model, limits
from ..errors import InputError, file_error
from ..messages import message
from ..models.opening import group
from . import placing
from .failures import explained
from .placing import Files
from .uploads import Home, Upload, new_id

Value = TypeVar("Value")

_MOST_REMEMBERED = 200

_lock = threading.Lock()


@dataclass(frozen=True, eq=False)
class Card:
    """One model on the page. Choices are stored under its id, which lasts for as long as it has a file."""

    id: str
    model: Model
    uploads: Files = ()
    original: str = ""  # the id of the card that this one began as an edited copy of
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
    cards: tuple[Card, ...] = ()

    @cached_property
    def uploads(self) -> Files:
        return tuple(upload for card in self.cards for upload in card.uploads)

    @cached_property
    def weight(self) -> int:
        return _weight(self.uploads)

    def adding(self, new: Sequence[Upload]) -> "Workspace":
        require_room(new, self.uploads)
        by_home: dict[Home | None, list[Upload]] = {}
        for upload in new:
            by_home.setdefault(upload.home, []).append(upload)
        loose, grown = {upload.member: upload for upload in by_home.pop(None, [])}, self
        for files in map(tuple, by_home.values()):
            copies = (
                card.id
                for card in self.cards[::-1]
                if _stem(card.uploads) == _stem(files) and placing.is_edited_copy(files, card.uploads)
            )
            grown = grown.holding({new_id(): files}, next(copies, ""))
        for members in group([*loose], {}):
            grown = grown.with_loose(tuple(loose[member] for member in members))
        require_room(grown.uploads)  # An edited copy of a model counts in full.
        return grown

    def with_loose(self, new: Files) -> "Workspace":
        """Loose files complete a model, or else are an edited copy of one, a model of their own, or strays."""
        latest = self.cards[::-1]
        welcomes = {card: placing.welcome(card.uploads, new) for card in latest}
        if any(welcomes.values()):
            card = max(welcomes, key=welcomes.__getitem__)
            return self.holding({card.id: card.uploads + new})
        if any(placing.has_all(card.uploads, new) for card in latest):
            return self
        if original := next((card for card in latest if placing.is_edited_copy(new, card.uploads)), None):
            if original.fault or not placing.stands_in_for_used(new, original.uploads):
                return self.holding({original.id: placing.replaced(original.uploads, new)})
            # A model that works stays, so that the two can be compared.
            return self.holding({new_id(): placing.replaced(placing.copied(original.uploads), new)}, original.id)
        last = next((card for card in latest if not any(upload.home for upload in card.uploads)), None)
        if last and placing.are_strays(new, last.uploads):
            return self.holding({last.id: last.uploads + new})
        return self.holding({new_id(): new})

    def editing(self, id: str, edit: Callable[[Upload], Upload | None]) -> "Workspace":
        """Corrects or removes one file, on its own card."""
        for card, old in ((each, old) for each in self.cards for old in each.uploads if old.id == id):
            others = tuple(each for each in card.uploads if each is not old)
            if (new := edit(old)) is None:
                return self.holding({card.id: others})
            files = tuple(new if each is old else _giving_way(each, new) for each in card.uploads)
            is_stray = not new.home and old.read().error and new.member not in placing.used(files)
            if others and is_stray and placing.stands_alone((new,)):  # Now that it can be read, it is another model.
                return self.holding({card.id: others, new_id(): (new,)})
            return self.holding({card.id: files})
        return self

    def moving(self, id: str, target: str) -> "Workspace":
        """Moves a file to a card, where it replaces the file of its name. With no such card, it gets a new one."""
        moved = tuple(replace(upload, home=None) for upload in self.uploads if upload.id == id)
        card = next((card for card in self.cards if card.id == target), None)
        if card and any(upload.id == id for upload in card.uploads):
            return self
        files = {card.id: placing.replaced(card.uploads, moved)} if card else {new_id(): moved}
        return self.editing(id, lambda _: None).holding(files)

    def holding(self, changed: Mapping[str, Files], original: str = "") -> "Workspace":
        """With these files on the cards of these ids. A card with no files goes."""
        cards = {card.id: card for card in self.cards}
        for id, files in changed.items():
            if not files:
                cards.pop(id, None)
                continue
            stem, taken = _stem(files), {card.name for card in cards.values() if card.id != id}
            names = [cards[id].name] if id in cards and _stem(cards[id].uploads) == stem else []
            names += [stem, *(f"{stem} ({copy})" for copy in range(2, len(taken) + 3))]
            name = next(name for name in names if name not in taken)
            cards[id] = Card(id, placing.model_from(files, name), files, original)
        if len(cards) > limits.PAGE_MODELS or sum(len(card.uploads) for card in cards.values()) > limits.PAGE_FILES:
            most = {"models": limits.PAGE_MODELS, "files": limits.PAGE_FILES}
            raise InputError(
                message("page-full", "The page holds {models} models and {files} files. Remove some.", **most)
            )
        return Workspace(tuple(cards.values()))


def require_room(fresh: Sequence[Upload], old: Sequence[Upload] = ()) -> None:
    if fresh and _weight((*old, *fresh)) > limits.PAGE_VISITOR_BYTES:
        problem = message(
            "page-share",
            "with this file, your files would need more than your share of the server's memory, {megabytes} MB. "
            "Remove other files, or use the command line.",
            megabytes=limits.PAGE_VISITOR_BYTES // limits.MB,
        )
        raise file_error(max(fresh, key=lambda upload: upload.weight).member.name, problem)


def _giving_way(upload: Upload, chosen: Upload) -> Upload:
    """A role is given to one file at a time."""
    return replace(upload, role=None, format=None) if chosen.role and upload.role == chosen.role else upload


def _stem(files: Files) -> str:
    """A card has the name of its folder, or else of its vocab."""
    if home := next((upload.home for upload in files if upload.home), None):
        return home.name
    vocabs = (upload for upload in files if upload.read().role == "vocab" and not upload.read().error)
    return next(vocabs, files[0]).member.name


def _weight(uploads: Iterable[Upload]) -> int:
    return 100_000 + sum(upload.weight for upload in uploads)
