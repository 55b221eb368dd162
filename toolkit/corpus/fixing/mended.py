"""One transcript after its fixes."""

from typing import NamedTuple

from ...diagnosis.fixes.doubts import Doubt


class Mended(NamedTuple):
    text: str
    causes: frozenset[str]
    is_whole: bool  # whether nothing of it is now lost or said wrongly
    doubts: tuple[Doubt, ...] = ()
    refusal: str = ""  # why the toolkit gives up on it
