"""Counts a chunk of transcripts with array arithmetic over its units."""

from collections import Counter
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from toolkit.coverage.tally import EXAMPLES, Example, Loss, Tally, Unknown
from toolkit.coverage.units import UnitTable
from toolkit.coverage.verdicts import NEEDS
from toolkit.files.layouts import Records
from toolkit.schemes.base import Scheme

Integers = NDArray[np.int64]

_BYTES_KEPT = 100_000_000
_EXCERPT = 200
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])  # the last space is U+3000


class Chunk:
    """A block's transcripts, with what is the same for every scheme."""

    def __init__(self, records: Records) -> None:
        self.numbers, self.texts = records.numbers, records.texts
        self.lengths = np.fromiter(map(len, self.texts), np.int64, len(self.texts))
        self.codes = np.frombuffer("".join(self.texts).encode("utf-32-le"), np.uint32)
        spaces = _IS_SPACE.take(self.codes, mode="clip")
        self.characters = len(self.codes) - int(np.count_nonzero(spaces))
        # Transcripts are stripped, so each has one word more than it has runs of spaces.
        self.words = len(self.texts) + int(np.count_nonzero(spaces[1:] > spaces[:-1]))


class Counted(NamedTuple):
    tally: Tally
    affected: list[int]  # positions in the chunk


class ChunkCounter:
    def __init__(self, scheme: Scheme, share: float) -> None:
        """`share` is this counter's part of the memory that a worker may spend on remembering units."""
        self.scheme = scheme
        self._most_bytes = share * _BYTES_KEPT
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._table = UnitTable(self.scheme)
        self._row_of_code = np.full(0x110000 if self.scheme.units_are_characters else 0, -1, np.int32)

    def count(self, chunk: Chunk) -> Counted:
        if self._table.bytes > self._most_bytes:
            self._start_afresh()
        table = self._table
        rows, unit_counts = self._by_character(chunk) if self.scheme.units_are_characters else self._by_unit(chunk)
        ends = np.cumsum(unit_counts)
        times = np.bincount(rows, minlength=len(table))
        running = np.concatenate(([0], np.cumsum(np.array(table.sizes).take(rows))))
        # Few units are lost, so from here on only their places are looked at.
        needs = np.array(table.needs)
        places = np.flatnonzero(needs.astype(bool).take(rows))
        lines, lost_rows = np.searchsorted(ends, places, side="right"), rows[places]
        line_needs = np.zeros(len(ends), np.int64)
        np.bitwise_or.at(line_needs, lines, needs[lost_rows])
        affected = np.flatnonzero(line_needs)
        tally = Tally(
            lines=len(ends),
            lines_affected=len(affected),
            characters=chunk.characters,
            words=chunk.words,
            tokens=int(running[-1]),
            oov_tokens=int(times @ np.array(table.oov_counts)),
            usage=self._usage(times),
            lengths=_histogram(running[ends] - running[ends - unit_counts]),
            needs=Counter({_names(bits): count for bits, count in _histogram(line_needs[affected]).items()}),
        )
        self._add_unknowns(tally, chunk, lost_rows, lines)
        return Counted(tally, affected.tolist())

    def _by_character(self, chunk: Chunk) -> tuple[Integers, Integers]:
        rows = self._row_of_code.take(chunk.codes)
        if (new := np.unique(chunk.codes[rows < 0])).size:
            self._row_of_code[new] = [self._table[chr(code)] for code in new.tolist()]
            rows = self._row_of_code.take(chunk.codes)
        return rows.astype(np.int64), chunk.lengths

    def _by_unit(self, chunk: Chunk) -> tuple[Integers, Integers]:
        units = [*map(self.scheme.units, chunk.texts)]
        counts = np.fromiter(map(len, units), np.int64, len(units))
        return np.fromiter(map(self._table.__getitem__, chain.from_iterable(units)), np.int64), counts

    def _usage(self, times: Integers) -> Counter[int]:
        weights = np.repeat(times, np.array(self._table.id_counts))
        used = np.flatnonzero(weights)
        # Through their ranks, since an id may be in the billions.
        ids, ranks = np.unique(np.array(self._table.ids)[used], return_inverse=True)
        totals = np.bincount(ranks, weights[used]).astype(np.int64)
        return Counter(dict(zip(ids.tolist(), totals.tolist(), strict=True)))

    def _add_unknowns(self, tally: Tally, chunk: Chunk, rows: Integers, lines: Integers) -> None:
        order = np.argsort(rows, kind="stable")
        distinct, starts = np.unique(rows[order], return_index=True)
        in_order: list[int] = lines[order].tolist()
        seen_in: dict[Loss, set[int]] = {}
        groups = zip(distinct.tolist(), pairwise([*starts.tolist(), len(rows)]), strict=True)
        for row, (start, end) in sorted(groups, key=lambda group: order[group[1][0]]):
            first_lines = [*islice(dict.fromkeys(in_order[start:end]), EXAMPLES)]
            for loss, verdict in self._table.losses.get(row, ()):
                if loss not in tally.unknowns:
                    tally.unknowns[loss], seen_in[loss] = Unknown(0, *verdict[:3], []), set()
                tally.unknowns[loss].count += end - start
                seen_in[loss].update(first_lines)
        for loss, unknown in tally.unknowns.items():
            unknown.examples = [
                Example(chunk.numbers[line], _excerpt(chunk.texts[line], unknown.source))
                for line in sorted(seen_in[loss])[:EXAMPLES]
            ]


def _histogram(values: Integers) -> Counter[int]:
    counts = np.bincount(values)
    present = np.flatnonzero(counts)
    return Counter(dict(zip(present.tolist(), counts[present].tolist(), strict=True)))


def _names(bits: int) -> frozenset[str]:
    return frozenset(name for bit, name in enumerate(NEEDS) if bits >> bit & 1)


def _excerpt(text: str, source: str) -> str:
    if len(text) <= _EXCERPT:
        return text
    start = max(0, min(text.find(source) - _EXCERPT // 2, len(text) - _EXCERPT))
    return text[start : start + _EXCERPT]
