"""The part of a scheme that tells which readings the toolkit chooses, so that a user can choose others."""

from collections.abc import Iterable

from ...results import Token
from ..aligned import Aligned
from ..scheme import Part, SchemeType
from ..steps.pinyin import Reading


class Pronouncer(Part[SchemeType]):
    def readings(self, text: Aligned) -> Iterable[Reading]:
        return ()

    def spell(self, reading: Reading) -> list[Token]:
        return [self.scheme.token(reading.syllable, reading.span, "reading")]
