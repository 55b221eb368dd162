"""Mends a batch of transcripts, whatever file they come from."""

import pickle
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from .lines import LineMender
from .mended import Mended
from .report import OWN_RULE
from .rules import Rule, ruled

_kept = threading.local()


@dataclass(frozen=True)
class Treatment:
    """All that a worker needs, so that any executor will do."""

    scheme: bytes  # its recipe, pickled once rather than with every block
    only: frozenset[str] | None
    rules: tuple[Rule, ...]
    settled: tuple[tuple[str, str], ...]  # kinds of doubt, each with the reading that the user chose
    rejects: bool

    def mend(self, texts: Sequence[str]) -> dict[int, Mended]:
        """The transcripts that lose text or that a rule changes, by position. A new text may be empty."""
        own = {at: new for at, text in enumerate(texts) if self.rules and (new := ruled(text, self.rules)) != text}
        found = self._mender().mend([own.get(at) or text for at, text in enumerate(texts)] if own else [*texts])
        for at, text in own.items():
            after = found[at] if text and at in found else Mended(text, frozenset(), True)
            found[at] = after._replace(causes=after.causes | {OWN_RULE})
        return found

    def is_clean(self, text: str) -> bool:
        return not self._mender().mend([text])

    def _mender(self) -> LineMender:
        """Each thread or process keeps the mender of its last job, with what it has learned."""
        if getattr(_kept, "key", None) != (key := (self.scheme, self.only, self.settled)):
            _kept.mender = LineMender(pickle.loads(self.scheme)(), self.only, dict(self.settled))
            _kept.key = key
        mender: LineMender = _kept.mender
        return mender
