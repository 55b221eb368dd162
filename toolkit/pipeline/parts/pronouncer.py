"""The part of a scheme that tells which readings the toolkit chooses, so that a user can choose others."""

from collections.abc import Iterable
from typing import NamedTuple

from ...results import Span, Token
from ..aligned import Aligned
from ..scheme import Part, SchemeType


class Reading(NamedTuple):
    source: str
    span: Span
    syllable: str  # text that is not Han stands for itself
    ambiguous: bool  # the character has several readings, and no phrase around it chose one


class Pronouncer(Part[SchemeType]):
    def readings(self, text: Aligned) -> Iterable[Reading]:
        return ()

    def spell(self, reading: Reading) -> list[Token]:
        return [self.scheme.token(reading.syllable, reading.span, "reading")]
