"""Puts lost units back into their lines, where their fixes depend on what stands around them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from ...diagnosis.fixes.context import is_ordinary, may_be_unusual
from ...pipeline.parts.chunks import Chunk, Integers, Units
from ...pipeline.parts.placed import Placed
from ...results import Token
from .explanations import UNFIXABLE, Explanations, needs_of
from .tally import Explanation, Loss
from .units import UnitTable

_TRIED_AT_ONCE = 2_000


@dataclass
class Explained:
    taken: NDArray[np.bool_]  # for each lost unit, whether it was explained in its line
    needs: dict[int, int] = field(default_factory=dict)  # by line
    first: dict[Loss, tuple[int, Explanation]] = field(default_factory=dict)  # with its line
    varying: set[Loss] = field(default_factory=set)

    def note(self, loss: Loss, explanation: Explanation, line: int) -> None:
        first_line, first = self.first.setdefault(loss, (line, explanation))
        if explanation.fix != first.fix:
            self.varying.add(loss)
        if line < first_line:
            self.first[loss] = line, explanation

    def add(self, line: int, explanations: Explanations, mendable: bool = True) -> None:
        self.needs[line] = needs_of(explanations) | (0 if mendable else UNFIXABLE)
        for loss, explanation in explanations:
            self.note(loss, explanation, line)


def explain_lines(table: UnitTable, chunk: Chunk, units: Units, places: Integers, lines: Integers) -> Explained:
    """`places` are those of the lost units among all, and `lines` are their lines."""
    doubtful = np.intersect1d(lines, chunk.lines_with(may_be_unusual)).tolist()
    unusual = [line for line in doubtful if not is_ordinary(chunk.texts[line])]
    explained = Explained(np.array(table.in_context, bool)[units.rows[places]] | np.isin(lines, unusual))
    trials: list[tuple[int, Explanations, str]] = []
    for line, lost in _lost_by_line(table, chunk, units, places[explained.taken], lines[explained.taken]):
        explanations, fixed = table.explainer.in_line(chunk.texts[line], lost)
        if fixed is None or not lost:
            explained.add(line, explanations, mendable=False)
        else:
            trials.append((line, explanations, fixed))
        if len(trials) == _TRIED_AT_ONCE:
            _try(trials, table, chunk, lines, explained)
            trials.clear()
    _try(trials, table, chunk, lines, explained)
    return explained


def _try(
    trials: list[tuple[int, Explanations, str]],
    table: UnitTable,
    chunk: Chunk,
    lines: Integers,
    explained: Explained,
) -> None:
    """A fixed line may lose only the units that were left to be explained alone. Any other is diagnosed afresh."""
    if not trials:
        return
    texts = [fixed or " " for _, _, fixed in trials]
    rows, per_line, _ = table.split(Chunk((), texts))
    owners = np.repeat(np.arange(len(texts)), per_line)
    left = np.bincount(owners, np.array(table.needs)[rows] > 0, len(texts))
    waiting = np.bincount(owners, np.array(table.in_context)[rows], len(texts))
    expected = np.bincount(lines[~explained.taken], minlength=len(chunk.texts))
    for (line, explanations, fixed), lost, unsure in zip(trials, left.tolist(), waiting.tolist(), strict=True):
        if lost == expected[line] and not unsure and fixed.strip():
            explained.add(line, explanations)
        else:
            explained.add(line, *table.explainer.afresh(chunk.texts[line]))
            explained.taken[slice(*np.searchsorted(lines, [line, line + 1]))] = True


def _lost_by_line(
    table: UnitTable, chunk: Chunk, units: Units, places: Integers, lines: Integers
) -> Iterator[tuple[int, list[Token]]]:
    """The lost tokens of the units at these places, with their spans in their lines."""
    first_units, rows = np.cumsum(units.per_line) - units.per_line, units.rows[places].tolist()
    positions = places - first_units[lines] if units.offsets is None else units.offsets[places] - chunk.starts[lines]
    for line, group in groupby(zip(lines.tolist(), rows, positions.tolist(), strict=True), itemgetter(0)):
        found = [(row, position) for _, row, position in group]
        if units.offsets is None:
            own_rows = units.rows[first_units[line] : first_units[line] + units.per_line[line]].tolist()
            if (offsets := unit_offsets(chunk.texts[line], [table.units[row] for row in own_rows])) is None:
                yield line, table.scheme.run(chunk.texts[line]).lost
                continue
            found = [(row, offsets[position]) for row, position in found]
        yield line, [moved(token, offset) for row, offset in found for token in table.lost[row]]


def unit_offsets(line: str, units: Sequence[object]) -> list[int] | None:
    """Where each unit starts, unless the scheme rewrote the line before it split it."""
    offsets, done = [], 0
    for unit in (each.text if isinstance(each, Placed) else each for each in units):
        if not isinstance(unit, str) or (start := line.find(unit, done)) < 0 or line[done:start].strip():
            return None
        offsets.append(start)
        done = start + len(unit)
    return offsets


def moved(token: Token, offset: int) -> Token:
    text, id, span, status, origin = token
    return Token(text, id, span and (span[0] + offset, span[1] + offset), status, origin)
