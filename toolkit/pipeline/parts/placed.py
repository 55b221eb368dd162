"""A unit of coverage whose tokens depend on its place."""

from typing import Literal, NamedTuple


class Placed(NamedTuple):
    text: str
    place: Literal["line", "end"]  # it is run as a whole line, or as the end of a longer one
