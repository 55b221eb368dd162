"""The tokens that Transformers and Whisper have besides those in a vocab's file."""

from collections.abc import Collection

from ...pipeline.parts.checker import Checker
from ...pipeline.scheme import Scheme
from .added_tokens import parse_added_ids
from .byte_bpe import NO_TIMESTAMPS, implied_specials

_TIMESTAMPS = 1501
_LANGUAGE_COUNTS = (99, 100)  # large-v3 added Cantonese


class AddedTokensChecker(Checker[Scheme]):
    def other_ids(self) -> Collection[int]:
        return parse_added_ids(self.values["added-ids"]).values()


class WhisperChecker(Checker[Scheme]):
    def explains_size(self, rows: int) -> bool:
        """Many files leave out the timestamps, and some leave out every special token."""
        if NO_TIMESTAMPS in self.vocab:
            return rows == self.vocab.id_of[NO_TIMESTAMPS] + 1 + _TIMESTAMPS
        return any(rows - 1 == max(implied_specials(self.vocab, n).values(), default=None) for n in _LANGUAGE_COUNTS)
