"""Puts lost units back into their lines, where their fixes depend on what stands around them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...diagnosis.fixes.context import may_be_unusual, unusual_spans
from ...pipeline.parts.chunks import Chunk
from ...pipeline.parts.placed import Placed
from ...results import Span, Token
from .stretches import Repairs
from .units import OF_THE_WHOLE_LINE, Unit, UnitTable


class Trial(NamedTuple):
    line: int
    text: str  # the line with some or all of its fixes
    tokens_left: int  # how many tokens it should still lose


class LostUnits:
    """The units of a chunk that lose text, in their order. Few do, so the arrays here hold only those."""

    def __init__(self, table: UnitTable, chunk: Chunk) -> None:
        self._table, self._chunk = table, chunk
        self.all_units = units = table.split(chunk)
        self._ends = np.cumsum(units.per_line)
        self._places = np.flatnonzero(np.array(table.loss_counts).take(units.rows))
        self.rows, self.lines = units.rows[self._places], np.searchsorted(self._ends, self._places, side="right")
        self._firsts: list[int] = np.searchsorted(self.lines, np.arange(len(chunk.texts) + 1)).tolist()
        # Whether each was diagnosed in its line, so that the repairs in the table do not hold for it.
        self.is_in_line: NDArray[np.bool_] = np.array(table.waits, bool)[self.rows]
        self._rows: list[int] = self.rows.tolist()
        self._offsets: list[int] | None = None
        if units.offsets is not None:
            self._offsets = (units.offsets[self._places] - chunk.starts[self.lines]).tolist()

    def in_line(self) -> Iterator[tuple[int, Repairs | None]]:
        """The repairs that depend on their line. They are None where only `as_encode_does` can tell them."""
        waiting = set(self.lines[self.is_in_line].tolist())
        texts, language = self._chunk.texts, self._table.repairer.scheme.text_language
        affected, marked = (
            np.flatnonzero(np.bincount(self.lines)).tolist(),
            {*self._chunk.lines_with(may_be_unusual).tolist()},
        )
        doubtful = (line for line in affected if line in marked or "." in texts[line][:-1])
        unusual = {line: spans for line in doubtful if (spans := unusual_spans(texts[line], language))}
        for line in sorted(waiting.union(unusual)):
            yield line, self._repairs(line, unusual.get(line, []))

    def alone(self, line: int) -> Repairs | None:
        """The other repairs of a line, from the table."""
        if (units := self._placed(line)) is None:
            return None
        is_in_line = self.is_in_line[self._firsts[line] : self._firsts[line + 1]].tolist()
        return [
            (offset + start, repair)
            for (offset, unit), skipped in zip(units, is_in_line, strict=True)
            if not skipped
            for start, repair in unit.repairs or ()
        ]

    def as_encode_does(self, line: int) -> tuple[Repairs, bool]:
        self._take(line)
        return self._table.repairer.as_encode_does(self._chunk.texts[line])

    def failed(self, trials: Sequence[Trial]) -> list[int]:
        """A fix that is clean alone can fail in its place. Its line then loses more than was left unfixed."""
        tried = [trial for trial in trials if trial.text]
        rows, per_line, _ = self._table.split(Chunk((), [trial.text for trial in tried]))
        owners = np.repeat(np.arange(len(tried)), per_line)
        losses = np.bincount(owners, np.array(self._table.loss_counts)[rows], len(tried)).tolist()
        held = {trial.line for trial, lost in zip(tried, losses, strict=True) if lost == trial.tokens_left}
        return [trial.line for trial in trials if trial.line not in held]

    def _repairs(self, line: int, spans: list[Span]) -> Repairs | None:
        text, repairer = self._chunk.texts[line], self._table.repairer
        if (units := self._placed(line)) is None:
            self._take(line)
            units, spans = [(0, Unit(text, len(text), repairer.scheme.run(text).lost, None))], []
        taken = _touching(units, spans) | {at for at, (_, unit) in enumerate(units) if unit.repairs is None}
        while True:
            lost = [_moved(token, units[at][0]) for at in sorted(taken) for token in units[at][1].lost]
            if any(not units[at][1].lost for at in taken) or any(token.origin in OF_THE_WHOLE_LINE for token in lost):
                return None
            stretches = repairer.stretches(text, lost)
            # A stretch may reach into more units, as that of a number does in `May 5`.
            if not (more := _touching(units, [stretch.span for stretch in stretches]) - taken):
                break
            taken |= more
        for at in taken:
            self.is_in_line[self._firsts[line] + at] = True
        return [(stretch.start, repairer.repair(stretch)) for stretch in stretches]

    def _take(self, line: int) -> None:
        self.is_in_line[self._firsts[line] : self._firsts[line + 1]] = True

    def _placed(self, line: int) -> list[tuple[int, Unit]] | None:
        """A line's lost units with their offsets, unless the scheme rewrote the line before it split it."""
        own, known = slice(self._firsts[line], self._firsts[line + 1]), self._table.units
        if self._offsets is not None:
            offsets = self._offsets[own]
        else:
            first = self._ends[line] - self.all_units.per_line[line]
            keys = [known[row].key for row in self.all_units.rows[first : self._ends[line]].tolist()]
            if (found := _offsets_of(self._chunk.texts[line], keys)) is None:
                return None
            offsets = [found[position] for position in (self._places[own] - first).tolist()]
        return [*zip(offsets, map(known.__getitem__, self._rows[own]), strict=True)]


def _touching(units: Sequence[tuple[int, Unit]], spans: Iterable[Span]) -> set[int]:
    return {
        at
        for start, end in spans
        for at, (offset, unit) in enumerate(units)
        if offset < end and start < offset + unit.length
    }


def _offsets_of(line: str, keys: Sequence[object]) -> list[int] | None:
    offsets, done = [], 0
    for text in (key.text if isinstance(key, Placed) else key for key in keys):
        if not isinstance(text, str) or (start := line.find(text, done)) < 0 or line[done:start].strip():
            return None
        offsets.append(start)
        done = start + len(text)
    return offsets


def _moved(token: Token, offset: int) -> Token:
    text, id, span, status, origin = token
    return Token(text, id, span and (span[0] + offset, span[1] + offset), status, origin)
