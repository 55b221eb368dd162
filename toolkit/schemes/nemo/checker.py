"""How many outputs a NeMo model has."""

from ...pipeline.parts.checker import Checker
from ...pipeline.scheme import Scheme


class NemoChecker(Checker[Scheme]):
    def explains_size(self, rows: int) -> bool:
        """The blank comes after the vocab. An export lists it already."""
        return "<blk>" not in self.vocab and rows == max(self.vocab.ids) + 2
