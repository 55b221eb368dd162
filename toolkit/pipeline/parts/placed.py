"""The place of a character in a unit, and of a unit in its line."""

from typing import Literal, NamedTuple

Place = Literal[
    "alone",  # the character is a unit
    "in word",  # it makes a unit with its neighbours of this kind
    "gap",  # it only ends a word
    "whole line",  # a line that has it is one unit
]


class Placed(NamedTuple):
    text: str
    place: Literal["line", "end"]  # it is run as a whole line, or as the end of a longer one
