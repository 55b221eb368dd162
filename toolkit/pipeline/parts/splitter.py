"""The part of a scheme that divides a corpus into units, so that each distinct unit is run only once."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

from ..scheme import Part, Run, SchemeType
from .placed import Place

if TYPE_CHECKING:
    from .chunks import Chunk, RowOf, Units


class Splitter(Part[SchemeType]):
    """Splits lines into units whose runs add up to the line's. Coverage runs each distinct unit once."""

    def split(self, chunk: "Chunk", row_of: "RowOf") -> "Units":
        from .chunks import split_by_line  # NumPy is not loaded for those who only encode

        return split_by_line(chunk, self.units, row_of)

    def units(self, line: str) -> Sequence[Hashable]:
        return (line,)

    def run_unit(self, unit: Any) -> Run:
        return self.scheme.run(unit)


class CharacterSplitter(Splitter[SchemeType]):
    """Each character alone decides where units end, so many lines can be split at once as one array."""

    def split(self, chunk: "Chunk", row_of: "RowOf") -> "Units":
        from .chunks import split_by_character

        return split_by_character(chunk, self.place_of, row_of)

    def place_of(self, char: str) -> Place:
        return "alone"
