"""Keeps visitors' workspaces in bounded memory, while their pages are open and for a time afterwards.

The browser holds only a ticket. Unlike `gr.State`, which quietly returns to its initial value, a ticket
outlives its workspace, so the page can say that the files are gone.
"""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from .. import limits
from ..errors import InputError
from ..messages import message
from .workspace import Workspace

_NOTHING_UPLOADED = Workspace()


class ExpiredError(InputError):
    def __init__(self) -> None:
        super().__init__(
            message(
                "page-expired",
                "Your files are no longer on the server. It was restarted, it ran short of memory, or this page did "
                "not reach it for {minutes} minutes. Drop them in again.",
                minutes=limits.PAGE_KEEPS_SECONDS // 60,
            )
        )


@dataclass
class _Kept:
    workspace: Workspace
    last_seen: float


class Store:
    def __init__(self, capacity: int = limits.PAGE_MEMORY_BYTES, clock: Callable[[], float] = time.monotonic) -> None:
        self._capacity, self._clock = capacity, clock
        self._kept: dict[str, _Kept] = {}
        self._lock = threading.Lock()

    def get(self, ticket: str) -> Workspace:
        if not ticket:
            return _NOTHING_UPLOADED
        with self._lock:
            if (kept := self._kept.get(ticket)) is None:
                raise ExpiredError
            kept.last_seen = self._clock()
            return kept.workspace

    def put(self, ticket: str, workspace: Workspace) -> str:
        """Gives the ticket under which the workspace is kept."""
        with self._lock:
            if not workspace.uploads:
                self._kept.pop(ticket, None)
                return ""
            ticket = ticket if ticket in self._kept else secrets.token_urlsafe(24)
            for other in self._to_make_room(ticket, workspace.weight):
                del self._kept[other]
            self._kept[ticket] = _Kept(workspace, self._clock())
        return ticket

    def _to_make_room(self, ticket: str, weight: int) -> list[str]:
        """The tickets to drop. Closed pages are dropped first, and then open ones that hold more than `weight`."""
        others = {other: kept for other, kept in self._kept.items() if other != ticket}
        closed_before = self._clock() - limits.PAGE_SILENT_SECONDS
        closed = sorted((t for t in others if others[t].last_seen < closed_before), key=lambda t: others[t].last_seen)
        larger = sorted(
            (t for t in others.keys() - closed if others[t].workspace.weight > weight),
            key=lambda t: -others[t].workspace.weight,
        )
        excess, leaving = weight + sum(kept.workspace.weight for kept in others.values()) - self._capacity, []
        for other in closed + larger:
            if excess > 0:
                leaving.append(other)
                excess -= others[other].workspace.weight
        if excess > 0:
            raise InputError(
                message(
                    "page-no-memory",
                    "The server has no memory left for these files. Try again later, or use the command line.",
                )
            )
        return leaving

    def sweep(self) -> None:
        oldest = self._clock() - limits.PAGE_KEEPS_SECONDS
        with self._lock:
            self._kept = {ticket: kept for ticket, kept in self._kept.items() if kept.last_seen >= oldest}
