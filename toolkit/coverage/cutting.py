"""Cuts a chunk of transcripts into units, each given as its row in a UnitTable."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..schemes.base import Cut
from .units import UnitTable

Integers = NDArray[np.int64]

_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])  # the last space is U+3000
# Rows count from 0, which leaves these free for the characters that are not a unit.
_NEW, _GAP, _IN_WORD, _WHOLE_LINE = -1, -2, -3, -4
_MARKS: dict[Cut, int] = {"gap": _GAP, "in word": _IN_WORD, "whole line": _WHOLE_LINE}


class Chunk:
    """A block's transcripts, with what is the same for every scheme. They are stripped, and none is empty."""

    def __init__(self, numbers: Sequence[int], texts: list[str]) -> None:
        self.numbers, self.texts, self.joined = numbers, texts, "".join(texts)
        self.lengths = np.fromiter(map(len, self.texts), np.int64, len(self.texts))
        self.codes = np.frombuffer(self.joined.encode("utf-32-le"), np.uint32)
        spaces = _IS_SPACE.take(self.codes, mode="clip")
        self.characters = len(self.codes) - int(np.count_nonzero(spaces))
        self.words = len(self.texts) + int(np.count_nonzero(spaces[1:] > spaces[:-1]))


class Units(NamedTuple):
    rows: Integers
    per_line: Integers
    offsets: Integers | None = None  # of each unit in the joined text, where the cutting tells them


class Cutter:
    def __init__(self, table: UnitTable) -> None:
        self._table, self._scheme = table, table.scheme
        self._row_of_code = np.full(0x110000 if self._scheme.cuts_by_character else 0, _NEW, np.int32)

    def units(self, chunk: Chunk) -> Units:
        return self._by_character(chunk) if self._scheme.cuts_by_character else self._by_line(chunk)

    def _by_line(self, chunk: Chunk) -> Units:
        units = [*map(self._scheme.units, chunk.texts)]
        rows = np.fromiter(map(self._table.__getitem__, chain.from_iterable(units)), np.int64)
        return Units(rows, np.fromiter(map(len, units), np.int64, len(units)))

    def _by_character(self, chunk: Chunk) -> Units:
        rows = self._row_of_code.take(chunk.codes)
        if (new := np.unique(chunk.codes[rows == _NEW])).size:
            self._row_of_code[new] = [self._row_or_mark(chr(code)) for code in new.tolist()]
            rows = self._row_of_code.take(chunk.codes)
        if rows.min(initial=0) >= 0:
            return Units(rows.astype(np.int64), chunk.lengths, np.arange(len(rows)))
        line_starts = np.cumsum(chunk.lengths) - chunk.lengths
        if (uncuttable := rows == _WHOLE_LINE).any():
            rows[np.repeat(np.logical_or.reduceat(uncuttable, line_starts), chunk.lengths)] = _IN_WORD
        starts, ends = _stretches(rows == _IN_WORD, line_starts)
        words = [chunk.joined[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
        rows[starts] = np.fromiter(map(self._table.__getitem__, words), np.int32, len(words))
        places = np.flatnonzero(rows >= 0)
        per_line = np.diff(np.searchsorted(places, line_starts), append=len(places))
        return Units(rows.take(places).astype(np.int64), per_line, places)

    def _row_or_mark(self, char: str) -> int:
        cut = self._scheme.cut(char)
        return self._table[char] if cut == "alone" else _MARKS[cut]


def _stretches(inside: NDArray[np.bool_], line_starts: Integers) -> tuple[Integers, Integers]:
    """Where each stretch of true values starts and ends. None goes on into the next line."""
    goes_on = np.concatenate(([False], inside[1:] & inside[:-1], [False]))
    goes_on[line_starts] = False
    return np.flatnonzero(inside & ~goes_on[:-1]), np.flatnonzero(inside & ~goes_on[1:]) + 1
