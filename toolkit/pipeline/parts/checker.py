"""The part of a scheme that tells `check` how its toolkit reads a model's files."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from ...messages import Message
from ..scheme import Part, SchemeType


class Checker(Part[SchemeType]):
    growth_warning: ClassVar[Message | None] = None  # what not to do when the vocab has outgrown the weights

    def tokens_in(self, fields: Sequence[str]) -> Sequence[str]:
        """The vocab entries that a line of the lexicon needs, from the fields after its word."""
        return fields

    def refusal(self) -> str | None:
        """Why the toolkit stops at these files, where no loader shows that."""
        return None

    def other_ids(self) -> Collection[int]:
        """The ids of the tokens that the toolkit adds to those in the vocab."""
        return ()

    def rows_needed(self) -> int | None:
        """The exact size of a layer over the vocab, where the toolkit adds a row of its own."""
        return None

    def explains_size(self, rows: int) -> bool:
        """Whether a sound model can have this many rows, which is more than its vocab has ids."""
        return False


class SpareRowsChecker(Checker[SchemeType]):
    """For a voice whose config sets the size of its embedding. The rows after the last id are never read."""

    def explains_size(self, rows: int) -> bool:
        return True
