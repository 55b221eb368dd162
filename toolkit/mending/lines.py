"""Gives many lines the fixes that `encode` would give each, and runs the scheme only on units that are new."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..coverage.in_context import _offsets as unit_offsets
from ..schemes.base import Scheme
from ..schemes.chunks import Chunk, Units
from ..schemes.parts import Splitter
from .edits import Edit, Editor, LostUnit

_BYTES_KEPT = 30_000_000
_BYTES_A_UNIT, _BYTES_A_LOSS = 150, 300


class Mended(NamedTuple):
    text: str
    causes: frozenset[str]
    is_whole: bool  # whether it now loses nothing


class _Table(dict[Hashable, int]):
    """Maps each distinct unit to its row."""

    def __init__(self, scheme: Scheme) -> None:
        self._splitter = scheme.part(Splitter)
        self.units: list[Hashable] = []
        self.lost: dict[int, LostUnit] = {}
        self.losses: list[int] = []
        self.bytes = 0  # an estimate

    def __missing__(self, unit: Hashable) -> int:
        run = self._splitter.run_unit(unit)
        row = self[unit] = len(self.units)
        self.units.append(unit)
        self.losses.append(len(run.lost) or int(run.outcome != "ok"))
        if self.losses[-1]:
            self.lost[row] = LostUnit(run.text, run.lost)
        self.bytes += _BYTES_A_UNIT + 4 * len(run.text) + _BYTES_A_LOSS * len(run.lost)
        return row

    def split(self, texts: list[str]) -> tuple[Chunk, Units, np.ndarray]:
        """The last is the number of losses of each unit."""
        units = self._splitter.split(chunk := Chunk((), texts), self.__getitem__)
        return chunk, units, np.array(self.losses, np.int64).take(units.rows)


class LineMender:
    def __init__(self, scheme: Scheme, only: Collection[str] | None = None) -> None:
        self._scheme, self._editor, self._table = scheme, Editor(scheme, only), _Table(scheme)

    def mend(self, texts: list[str]) -> dict[int, Mended]:
        """The lines that lose text, by position. The texts are stripped, and none is empty."""
        if self._table.bytes > _BYTES_KEPT:
            self._table = _Table(self._scheme)
        mended: dict[int, Mended] = {}
        trials: list[tuple[int, Mended, int]] = []
        for at, lost in self._lost_units(texts):
            if (edits := lost and self._editor.quickly(texts[at], lost)) is None or not lost:
                mended[at] = self._afresh(texts[at])
                continue
            trial, left = _applied(texts[at], edits)
            if not trial.causes:
                mended[at] = trial
            elif trial.text:
                trials.append((at, trial, left))
            else:
                mended[at] = self._afresh(texts[at])
        # A fix that is clean alone can fail in its place. Its line then loses more than was left unfixed.
        for (at, trial, left), losses in zip(trials, self._losses([t.text for _, t, _ in trials]), strict=True):
            mended[at] = trial if losses == left else self._afresh(texts[at])
        return mended

    def _afresh(self, line: str) -> Mended:
        edits, is_whole = self._editor.afresh(line)
        return _applied(line, edits)[0]._replace(is_whole=is_whole)

    def _losses(self, texts: list[str]) -> list[int]:
        if not texts:
            return []
        _, units, losses = self._table.split(texts)
        running, ends = np.concatenate(([0], np.cumsum(losses))), np.cumsum(units.per_line)
        counts: list[int] = (running[ends] - running[ends - units.per_line]).tolist()
        return counts

    def _lost_units(self, texts: list[str]) -> Iterator[tuple[int, list[tuple[int, LostUnit]]]]:
        """Each affected line, with its lost units and their offsets; with none, if they cannot be placed."""
        if not texts:
            return
        table = self._table
        chunk, units, losses = table.split(texts)
        places, ends = np.flatnonzero(losses), np.cumsum(units.per_line)
        owners = np.searchsorted(ends, places, side="right")
        firsts = ends - units.per_line
        if units.offsets is None:
            positions = (places - firsts[owners]).tolist()
        else:
            positions = (units.offsets[places] - (np.cumsum(chunk.lengths) - chunk.lengths)[owners]).tolist()
        lost = [table.lost[row] for row in units.rows[places].tolist()]
        lines, starts, counts = (each.tolist() for each in np.unique(owners, return_index=True, return_counts=True))
        for at, start, count in zip(lines, starts, counts, strict=True):
            own = positions[start : start + count]
            if units.offsets is None:
                rows = units.rows[firsts[at] : ends[at]].tolist()
                offsets = unit_offsets(texts[at], [table.units[row] for row in rows])
                own = [offsets[position] for position in own] if offsets else []
            yield at, [*zip(own, lost[start : start + count], strict=False)]


def _applied(line: str, edits: Sequence[Edit]) -> tuple[Mended, int]:
    """The line with these fixes, and the number of losses that have none."""
    parts, done, left = [], 0, 0
    causes: frozenset[str] = frozenset()
    for start, end, fix, own_causes, losses in edits:
        if fix is None:
            left += losses or 1
        else:
            parts += line[done:start], fix
            done, causes = end, causes if own_causes <= causes else causes | own_causes
    return Mended(("".join(parts) + line[done:]).strip(), causes, not left), left
