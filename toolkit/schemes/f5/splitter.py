"""Counts F5-TTS's tokens one by one. Only the segmenting of a line is not shared with other lines."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from ...pipeline.parts.general import Splitter
from ...pipeline.scheme import Run, ToolkitStopsError
from .syllables import STRAIGHTEN, gets_space, is_chinese, syllables_of

if TYPE_CHECKING:
    from .scheme import F5  # noqa: F401 (the base class names it)

_INSERTED_SPACE = None
_LONGEST_REMEMBERED = 40


class F5Splitter(Splitter["F5"]):
    """A unit is an ASCII character, an inserted space, a character with its reading, or a line that stops F5-TTS."""

    def units(self, line: str) -> Sequence[Hashable]:
        if line.isascii():  # the segmenter never looks across a space
            return [*line, *[_INSERTED_SPACE] * sum(map(_SPACES_IN.__getitem__, line.split(" ")))]
        import rjieba

        units: list[Hashable] = []
        before, at = "", 0
        try:
            for segment in rjieba.cut(line.translate(STRAIGHTEN)):
                if not segment.isascii():
                    units += (_read if len(segment) <= _LONGEST_REMEMBERED else _read.__wrapped__)(segment)
                elif gets_space(segment, before):
                    units += _INSERTED_SPACE, *segment
                else:
                    units += segment if len(segment) > 1 else line[at]  # a quote or semicolon counts as it was typed
                before, at = segment[-1], at + len(segment)
        except ToolkitStopsError:
            return (line,)
        return units

    def run_unit(self, unit: str | tuple[str, str] | None) -> Run:
        if unit is None:
            return self.scheme.assemble("", [self.scheme.space])
        if isinstance(unit, str):
            return self.scheme.run(unit)
        return self.scheme.assemble(unit[0], [self.scheme.read_as(*unit, (0, 1))])


class _SpacesInWords(dict[str, int]):
    def __missing__(self, word: str) -> int:
        import rjieba

        count = sum(gets_space(segment, before[-1]) for before, segment in pairwise(rjieba.cut(word)))
        if len(self) >= 100_000:
            self.clear()
        if len(word) <= _LONGEST_REMEMBERED:
            self[word] = count
        return count


_SPACES_IN = _SpacesInWords()


@lru_cache(maxsize=100_000)
def _read(segment: str) -> tuple[Hashable, ...]:
    units: list[Hashable] = []
    for reading in zip(segment, syllables_of(segment, (0, 0)), strict=False):
        units += (_INSERTED_SPACE, reading) if is_chinese(reading[0]) else (reading,)
    return tuple(units)
