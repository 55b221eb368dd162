"""Mends a batch of transcripts, whatever file they come from."""

import pickle
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from .lines import LineMender, Mended
from .report import OWN_RULE

_MOST_ROUNDS = 3
_SPACES = re.compile("  +")
_kept = threading.local()


@dataclass(frozen=True)
class Treatment:
    """All that a worker needs, so that any executor will do."""

    scheme: bytes  # its recipe, pickled once rather than with every block
    only: frozenset[str] | None
    rules: tuple[tuple[str, str], ...]
    rejects: bool

    def mend(self, texts: Sequence[str]) -> dict[int, Mended]:
        """The transcripts that lose text or that a rule changes, by position. A new text may be empty."""
        ruled = {at: new for at, text in enumerate(texts) if (new := self._ruled(text)) != text} if self.rules else {}
        found = self._mender().mend([ruled.get(at) or text for at, text in enumerate(texts)] if ruled else [*texts])
        for at, text in ruled.items():
            after = found[at] if text and at in found else Mended(text, frozenset(), True)
            found[at] = after._replace(causes=after.causes | {OWN_RULE})
        if not self.rejects:
            self._settle(found)
        return found

    def is_clean(self, text: str) -> bool:
        return not self._mender().mend([text])

    def _ruled(self, text: str) -> str:
        new = text
        for old, replacement in self.rules:
            new = new.replace(old, replacement)
        return text if new == text else (new if "  " in text else _SPACES.sub(" ", new)).strip()

    def _settle(self, found: dict[int, Mended]) -> None:
        """In a line that is mended in part, one fix can make another possible, which a second run would then make."""
        moving = [at for at, line in found.items() if line.causes and line.text and not line.is_whole]
        for _ in range(_MOST_ROUNDS):
            again = self._mender().mend([found[at].text for at in moving])
            changed = {moving[index]: line for index, line in again.items() if line.causes and line.text}
            found |= {at: line._replace(causes=line.causes | found[at].causes) for at, line in changed.items()}
            moving = [at for at, line in changed.items() if not line.is_whole]

    def _mender(self) -> LineMender:
        """Each thread or process keeps the mender of its last job, with what it has learned."""
        if getattr(_kept, "key", None) != (self.scheme, self.only):
            _kept.mender = LineMender(pickle.loads(self.scheme)(), self.only)
            _kept.key = self.scheme, self.only
        mender: LineMender = _kept.mender
        return mender
