"""How many outputs a NeMo model has."""

from ...pipeline.parts.checker import Checker
from ...pipeline.scheme import Scheme


class NemoChecker(Checker[Scheme]):
    def rows_needed(self) -> int | None:
        """The blank comes after the vocab. An export lists it already."""
        return None if "<blk>" in self.vocab else max(self.vocab.ids) + 2
