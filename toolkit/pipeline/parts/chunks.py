"""Splits many transcripts into units at once. Each unit is given as its row in the caller's table."""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .placed import Place

Integers = NDArray[np.int64]
RowOf = Callable[[Hashable], int]

_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])  # the last space is U+3000
# Rows count from 0, which leaves these free for the characters that are not a unit.
_GAP, _IN_WORD, _WHOLE_LINE = -1, -2, -3
_MARKS: dict[Place, int] = {"gap": _GAP, "in word": _IN_WORD, "whole line": _WHOLE_LINE}


class Chunk:
    """A block's transcripts, with what is the same for every scheme. They are stripped, and none is empty."""

    def __init__(self, numbers: Sequence[int], texts: list[str]) -> None:
        self.numbers, self.texts, self.joined = numbers, texts, "".join(texts)
        self.lengths = np.fromiter(map(len, self.texts), np.int64, len(self.texts))
        self.starts = np.cumsum(self.lengths) - self.lengths  # in the joined text
        self.codes = np.frombuffer(self.joined.encode("utf-32-le"), np.uint32)
        spaces = _IS_SPACE.take(self.codes, mode="clip")
        self.characters = len(self.codes) - int(np.count_nonzero(spaces))
        self.words = len(self.texts) + int(np.count_nonzero(spaces[1:] > spaces[:-1]))

    def by_character(self, value_of: Callable[[str], int]) -> NDArray[np.int32]:
        """A value for each character of the joined text. Each distinct character is asked about once."""
        table = np.bincount(self.codes).astype(np.int32)
        present = np.flatnonzero(table)
        table[present] = [value_of(chr(code)) for code in present.tolist()]
        return table.take(self.codes)

    def lines_with(self, is_wanted: Callable[[str], bool]) -> Integers:
        """The lines that hold such a character."""
        return np.flatnonzero(np.logical_or.reduceat(self.by_character(is_wanted), self.starts))


class Units(NamedTuple):
    rows: Integers
    per_line: Integers
    offsets: Integers | None = None  # of each unit in the joined text, where the splitting tells them


def split_by_line(chunk: Chunk, units_of: Callable[[str], Sequence[Hashable]], row_of: RowOf) -> Units:
    units = [*map(units_of, chunk.texts)]
    rows = np.fromiter(map(row_of, chain.from_iterable(units)), np.int64)
    return Units(rows, np.fromiter(map(len, units), np.int64, len(units)))


def split_by_character(chunk: Chunk, place_of: Callable[[str], Place], row_of: RowOf) -> Units:
    rows = chunk.by_character(lambda char: row_of(char) if (place := place_of(char)) == "alone" else _MARKS[place])
    if rows.min(initial=0) >= 0:
        return Units(rows.astype(np.int64), chunk.lengths, np.arange(len(rows)))
    if (undivided := rows == _WHOLE_LINE).any():
        rows[np.repeat(np.logical_or.reduceat(undivided, chunk.starts), chunk.lengths)] = _IN_WORD
    starts, ends = _stretches(rows == _IN_WORD, chunk.starts)
    words = [chunk.joined[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    rows[starts] = np.fromiter(map(row_of, words), np.int32, len(words))
    offsets = np.flatnonzero(rows >= 0)
    per_line = np.diff(np.searchsorted(offsets, chunk.starts), append=len(offsets))
    return Units(rows.take(offsets).astype(np.int64), per_line, offsets)


def _stretches(inside: NDArray[np.bool_], line_starts: Integers) -> tuple[Integers, Integers]:
    """Where each stretch of true values starts and ends. None goes on into the next line."""
    goes_on = np.concatenate(([False], inside[1:] & inside[:-1], [False]))
    goes_on[line_starts] = False
    return np.flatnonzero(inside & ~goes_on[:-1]), np.flatnonzero(inside & ~goes_on[1:]) + 1
