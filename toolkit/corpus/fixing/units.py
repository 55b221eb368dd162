"""Finds what many lines lose, and runs the scheme only on units that are new."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...diagnosis.fixes.context import is_plain_word
from ...diagnosis.fixes.doubts import Doubt
from ...pipeline.parts.chunks import Chunk, Integers, Units
from ...pipeline.parts.splitter import CharacterSplitter, Splitter
from ...pipeline.scheme import Scheme
from ...results import Token
from ..coverage.in_context import moved, unit_offsets

# Start, end, the fix if there is one, its causes, how many tokens are lost, and the doubt if there is one.
Edit = tuple[int, int, str | None, frozenset[str], int, Doubt | None]

_BYTES_A_UNIT, _BYTES_A_LOSS = 150, 250


@dataclass(slots=True)
class LostUnit:
    text: str
    lost: Sequence[Token]
    is_word: bool  # whether it is all the context of its fixes
    parts: Sequence[tuple[int, "LostUnit"]] = ()  # its lost characters, if it was put together from them
    edits: list[Edit] | None = None  # those that hold in every ordinary line, once they are known
    waiting: Sequence[Token] = ()  # the lost tokens whose fixes depend on their neighbours
    is_unlisted: bool = False
    needs_line: bool = False  # only a run of the whole line can tell what a fix does


Placed = list[tuple[int, LostUnit]]  # with their offsets in a line


class LossTable(dict[Hashable, int]):
    """Maps each distinct unit to its row. Its texts are stripped, and none is empty."""

    def __init__(self, scheme: Scheme) -> None:
        self._splitter = scheme.part(Splitter)
        self._units: list[Hashable] = []
        self._losses: list[int] = []
        self._lost: dict[int, LostUnit] = {}
        self._words: dict[str, LostUnit | None] = {}
        self.bytes = 0  # an estimate

    def __missing__(self, unit: Hashable) -> int:
        run = self._splitter.run_unit(unit)
        row = self[unit] = len(self._units)
        self._units.append(unit)
        self._losses.append(len(run.lost) or int(run.outcome != "ok"))
        if self._losses[-1]:
            is_word = isinstance(self._splitter, CharacterSplitter) and is_plain_word(run.text)
            self._lost[row] = LostUnit(run.text, run.lost, is_word)
        self.bytes += _BYTES_A_UNIT + 4 * len(run.text) + _BYTES_A_LOSS * len(run.lost)
        return row

    def losses(self, texts: list[str]) -> list[int]:
        """How many tokens each line loses."""
        if not texts:
            return []
        _, units, losses = self._split(texts)
        running, ends = np.concatenate(([0], np.cumsum(losses))), np.cumsum(units.per_line)
        counts: list[int] = (running[ends] - running[ends - units.per_line]).tolist()
        return counts

    def lost_units(self, texts: list[str]) -> Iterator[tuple[int, Placed]]:
        """Each affected line's position and lost units. It has none if they cannot be placed."""
        if not texts:
            return
        chunk, units, losses = self._split(texts)
        places, ends = np.flatnonzero(losses), np.cumsum(units.per_line)
        firsts = ends - units.per_line
        starts, stops = np.searchsorted(places, firsts), np.searchsorted(places, ends)
        for at in np.flatnonzero(stops > starts).tolist():
            own, line = places[starts[at] : stops[at]], texts[at]
            if units.offsets is not None:
                offsets = (units.offsets[own] - chunk.starts[at]).tolist()
            else:
                in_line = [*map(self._units.__getitem__, units.rows[firsts[at] : ends[at]].tolist())]
                if in_line == list(line) and (words := self._by_word(line)):
                    yield at, words
                    continue
                found = unit_offsets(line, in_line)
                offsets = [found[position] for position in (own - firsts[at]).tolist()] if found else []
            yield at, [*zip(offsets, map(self._lost.__getitem__, units.rows[own].tolist()), strict=False)]

    def _split(self, texts: list[str]) -> tuple[Chunk, Units, Integers]:
        """The last is the number of losses of each unit."""
        units = self._splitter.split(chunk := Chunk((), texts), self.__getitem__)
        return chunk, units, np.array(self._losses, np.int64).take(units.rows)

    def _by_word(self, line: str) -> Placed:
        """Where each character is a unit, a word is remembered as one, unless spaces are lost too."""
        placed: Placed = []
        words, offset = self._words, 0
        for word in () if self.get(" ") in self._lost else line.split(" "):
            if unit := words[word] if word in words else self._word(word):
                placed.append((offset, unit))
            offset += len(word) + 1
        return placed

    def _word(self, word: str) -> LostUnit | None:
        found = [(offset, self._lost[self[char]]) for offset, char in enumerate(word) if self[char] in self._lost]
        lost = [moved(token, offset) for offset, unit in found for token in unit.lost]
        self._words[word] = LostUnit(word, lost, is_plain_word(word), found) if found else None
        self.bytes += _BYTES_A_UNIT + 4 * len(word) + _BYTES_A_LOSS * len(lost)
        return self._words[word]
