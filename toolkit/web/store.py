"""Keeps visitors' workspaces in bounded memory, and for a limited time.

The browser holds only a ticket. Unlike `gr.State`, which quietly returns to its initial value, a ticket
outlives its workspace, so the page can say that the files are gone.
"""

import secrets
import threading
import time
from collections.abc import Callable

from cachetools import TTLCache

from toolkit import limits
from toolkit.errors import InputError
from toolkit.web.workspace import Workspace

_NOTHING_UPLOADED = Workspace()


class ExpiredError(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"Your files have expired. They are kept for {limits.PAGE_KEEPS_SECONDS // 60} minutes after their "
            "last use, or less when the server is short of memory. Drop them in again."
        )


class Store:
    def __init__(self, capacity: int = limits.PAGE_MEMORY_BYTES, clock: Callable[[], float] = time.monotonic) -> None:
        self._workspaces: TTLCache[str, Workspace] = TTLCache(
            capacity, limits.PAGE_KEEPS_SECONDS, clock, getsizeof=lambda workspace: workspace.weight
        )
        self._lock = threading.Lock()

    def get(self, ticket: str) -> Workspace:
        if not ticket:
            return _NOTHING_UPLOADED
        with self._lock:
            if (workspace := self._workspaces.get(_owner(ticket))) is None:
                raise ExpiredError
            self._workspaces[_owner(ticket)] = workspace  # restarts its time
            return workspace

    def put(self, ticket: str, workspace: Workspace) -> str:
        """Gives a new ticket, whose change tells the tabs to refresh."""
        if workspace.weight > self._workspaces.maxsize:
            raise InputError("These files need more memory than the page has. Remove some, or use the command line.")
        with self._lock:
            owner = _owner(ticket) if _owner(ticket) in self._workspaces else secrets.token_urlsafe(24)
            if not workspace.uploads:
                self._workspaces.pop(owner, None)
                return ""
            self._workspaces[owner] = workspace
        return f"{owner}:{secrets.token_hex(4)}"

    def sweep(self) -> None:
        with self._lock:
            self._workspaces.expire()


def _owner(ticket: str) -> str:
    return ticket.partition(":")[0]
