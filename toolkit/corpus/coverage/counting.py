"""Counts a chunk of transcripts with array arithmetic over its units."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...pipeline.parts.chunks import Chunk, Integers
from ...pipeline.scheme import Scheme
from .explanations import NEEDS
from .in_context import Explained, explain_lines
from .tally import EXAMPLES, Example, Loss, Tally, Unknown
from .units import UnitTable

_BYTES_KEPT = 40_000_000
_EXCERPT = 200


class Counted(NamedTuple):
    tally: Tally
    affected: list[int]  # positions in the chunk
    lengths: Integers  # of each line, in tokens


class ChunkCounter:
    def __init__(self, scheme: Scheme, share: float) -> None:
        """`share` is this counter's part of the memory that a worker may spend on remembering units."""
        self.scheme = scheme
        self._most_bytes = share * _BYTES_KEPT
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._table = UnitTable(self.scheme)

    def count(self, chunk: Chunk) -> Counted:
        if self._table.bytes > self._most_bytes:
            self._start_afresh()
        table = self._table
        rows, unit_counts, _ = units = table.split(chunk)
        ends = np.cumsum(unit_counts)
        running = np.concatenate(([0], np.cumsum(np.array(table.sizes).take(rows))))
        # Few units are lost, so from here on only their places are looked at.
        places = np.flatnonzero(np.array(table.needs).astype(bool).take(rows))
        lines, lost_rows = np.searchsorted(ends, places, side="right"), rows[places]
        explained = explain_lines(table, chunk, units, places, lines)
        alone = ~explained.taken
        line_needs = np.zeros(len(ends), np.int64)
        line_needs[list(explained.needs)] = list(explained.needs.values())
        np.bitwise_or.at(line_needs, lines[alone], np.array(table.needs)[lost_rows[alone]])
        affected = np.flatnonzero(line_needs)
        times = np.bincount(rows, minlength=len(table))
        lengths = running[ends] - running[ends - unit_counts]
        tally = Tally(
            lines=len(ends),
            lines_affected=len(affected),
            characters=chunk.characters,
            words=chunk.words,
            tokens=int(running[-1]),
            oov_tokens=int(times @ np.array(table.oov_counts)),
            usage=self._usage(times),
            lengths=_histogram(lengths),
            needs=Counter({_names(bits): count for bits, count in _histogram(line_needs[affected]).items()}),
            unknowns=self._unknowns(chunk, lost_rows, lines, explained),
        )
        deleted = (len(loss.text) * each.count for loss, each in tally.unknowns.items() if loss.kind == "text")
        tally.deleted_characters = sum(deleted)
        return Counted(tally, affected.tolist(), lengths)

    def _usage(self, times: Integers) -> Counter[int]:
        weights = np.repeat(times, np.array(self._table.id_counts))
        used = np.flatnonzero(weights)
        # Through their ranks, since an id may be in the billions.
        ids, ranks = np.unique(np.array(self._table.ids)[used], return_inverse=True)
        totals = np.bincount(ranks, weights[used]).astype(np.int64)
        return Counter(dict(zip(ids.tolist(), totals.tolist(), strict=True)))

    def _unknowns(self, chunk: Chunk, rows: Integers, lines: Integers, explained: Explained) -> dict[Loss, Unknown]:
        """From the row and the line of each lost unit."""
        table, all_counts = self._table, np.array(self._table.loss_counts)
        counts = all_counts[rows]
        entries = np.repeat(np.cumsum(all_counts)[rows] - np.cumsum(counts), counts) + np.arange(counts.sum())
        numbers = np.array(table.loss_numbers)[entries]
        order = np.argsort(numbers, kind="stable")
        _, starts, times = np.unique(numbers[order], return_index=True, return_counts=True)
        in_order: list[int] = np.repeat(lines, counts)[order].tolist()
        # The explanations that were reached without a line join those that were reached with one.
        alone = np.repeat(~explained.taken, counts)
        distinct, firsts = np.unique(entries[alone], return_index=True)
        for entry, line in zip(distinct.tolist(), np.repeat(lines, counts)[alone][firsts].tolist(), strict=True):
            loss, explanation = table.losses[entry]
            if explanation:
                explained.note(loss, explanation, line)
        unknowns = {}
        for entry, start, count in zip(entries[order[starts]].tolist(), starts.tolist(), times.tolist(), strict=True):
            loss = table.losses[entry][0]
            (cause, source, fix, _), varies = explained.first[loss][1], loss in explained.varying
            first_lines = islice(dict.fromkeys(in_order[start : start + count]), EXAMPLES)
            examples = [Example(chunk.numbers[line], _excerpt(chunk.texts[line], source)) for line in first_lines]
            unknowns[loss] = Unknown(count, cause, source, None if varies else fix, varies, examples)
        return unknowns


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
