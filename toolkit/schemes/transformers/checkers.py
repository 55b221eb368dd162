"""The tokens that Transformers and Whisper have besides those in a vocab's file."""

from collections.abc import Collection
from math import ceil

from ...messages import message
from ...pipeline.parts.checker import Checker, SpareRowsChecker
from ...pipeline.scheme import Scheme
from .added_tokens import parse_added_ids
from .byte_bpe import NO_TIMESTAMPS, implied_specials

_FLAG_WARNING = message(
    "transformers-mismatch-flag",
    "Do not load the old weights with ignore_mismatched_sizes=True. Transformers then throws the trained layer "
    "away, and fills a new one with random numbers.",
)
_TIMESTAMPS = 1501
_PADDED_TO = 64  # for speed on a GPU
_LANGUAGE_COUNTS = (99, 100)  # large-v3 added Cantonese


class AddedTokensChecker(Checker[Scheme]):
    growth_warning = _FLAG_WARNING

    def other_ids(self) -> Collection[int]:
        return parse_added_ids(self.values["added-ids"]).values()

    def explains_size(self, rows: int) -> bool:
        return rows - 1 in self.other_ids()


class VitsChecker(SpareRowsChecker[Scheme]):
    growth_warning = _FLAG_WARNING


class WhisperChecker(Checker[Scheme]):
    def explains_size(self, rows: int) -> bool:
        """Many files leave out the timestamps, and some leave out every special token."""
        if NO_TIMESTAMPS in self.vocab:
            full = self.vocab.id_of[NO_TIMESTAMPS] + 1 + _TIMESTAMPS
            return rows in (full, _PADDED_TO * ceil(max(full, self.vocab.last_id + 1) / _PADDED_TO))
        return any(rows - 1 == max(implied_specials(self.vocab, n).values(), default=None) for n in _LANGUAGE_COUNTS)
