"""Counts a chunk of transcripts with array arithmetic over its units."""

from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...diagnosis.fixes.finishing import replaced
from ...diagnosis.fixes.rules import FIX_RULES
from ...diagnosis.speech.misreadings import Proofreader
from ...files.corpus.batches import Place
from ...pipeline.parts.chunks import Chunk, Integers
from ...pipeline.parts.speaker import Speaker
from ...pipeline.scheme import Scheme
from ...results import Token
from ..engine.lines import LostUnits, Trial
from ..engine.stretches import Repairer, Repairs, as_replacements
from ..engine.units import UnitTable
from .misread import MisreadTally
from .spaces import drops_spaces
from .tally import EXAMPLES, NO_FIX, LossKind, Seen, Sightings, Tally

_BYTES_KEPT = 60_000_000
# What a unit needs in order to encode is kept as bits, so that a line's needs are the OR of its units'.
_NEEDS = (NO_FIX, *(rule.cause for rule in FIX_RULES))
_UNFIXABLE = 1


class Counted(NamedTuple):
    tally: Tally
    affected: list[int]  # positions in the chunk
    lengths: Integers  # of each line, in tokens other than blanks


class _Summary(NamedTuple):
    """What a report takes from the repairs of a unit or a line."""

    seen: list[Seen]
    needs: int

    @classmethod
    def of(cls, repairs: Repairs) -> "_Summary":
        seen, needs = [], 0
        for _, repair in repairs:
            seen += [(_loss_of(token), repair.cause, repair.source, repair.fix) for token in repair.tokens]
            needs |= _UNFIXABLE if repair.tokens_left else _bits(repair.causes)
        return cls(seen, needs)


class ChunkCounter:
    def __init__(self, scheme: Scheme, share: float) -> None:
        """`share` is this counter's part of the memory that a worker may spend on remembering units."""
        self._table = UnitTable(Repairer(scheme, mends_in_part=False), share * _BYTES_KEPT)
        self._summaries: list[_Summary] = []  # for each row of the table
        self._scheme = scheme
        self._proofreader = Proofreader(scheme) if scheme.part(Speaker).reads_text else None

    @cached_property
    def drops_spaces(self) -> bool:
        return drops_spaces(self._scheme)

    def count(self, chunk: Chunk, place_of: Callable[[int], Place]) -> Counted:
        table = self._table
        table.forget_newest()
        del self._summaries[len(table) :]
        lost = LostUnits(table, chunk)
        in_line = self._in_line(lost, chunk)
        self._summaries += [_Summary.of(unit.repairs or ()) for unit in table.units[len(self._summaries) :]]
        # From here on, the repairs that depend on a line are one more row.
        summaries, is_alone = [*self._summaries, *in_line.values()], ~lost.is_in_line
        lost_rows = np.concatenate((lost.rows[is_alone], np.arange(len(table), len(summaries))))
        lines = np.concatenate((lost.lines[is_alone], np.fromiter(in_line, np.int64)))
        needs = np.zeros(len(chunk.texts), np.int64)
        np.bitwise_or.at(needs, lines, np.array([summary.needs for summary in summaries], np.int64)[lost_rows])

        rows, unit_counts, _ = lost.all_units
        lengths = _by_line(np.array(table.sizes), rows, unit_counts)
        blanks = _by_line(np.array(table.blanks), rows, unit_counts) if any(table.blanks) else np.zeros_like(lengths)
        affected = np.flatnonzero(np.bincount(lost.lines))
        usage = self._usage(np.bincount(rows, minlength=len(table)))
        tally = Tally(
            lines=len(lengths),
            lines_affected=len(affected),
            characters=chunk.characters,
            words=chunk.words,
            tokens=int(lengths.sum()),
            blanks=int(blanks.sum()),
            oov_tokens=int(lengths.sum()) - usage.total(),
            usage=usage,
            lengths=_histogram(lengths),
            needs=Counter({_names(bits): count for bits, count in _histogram(needs[affected]).items()}),
            sightings=_sightings(summaries, lost_rows, lines, chunk, place_of),
            misread=MisreadTally.of(self._proofreader, chunk.texts, place_of) if self._proofreader else None,
        )
        return Counted(tally, affected.tolist(), lengths - blanks)

    def _in_line(self, lost: LostUnits, chunk: Chunk) -> dict[int, _Summary]:
        """The repairs that depend on their line."""
        in_line, is_alone = dict(lost.in_line()), ~lost.is_in_line
        counts = np.array(self._table.loss_counts)[lost.rows[is_alone]]
        left = np.bincount(lost.lines[is_alone], counts, len(chunk.texts)).tolist()
        found = {line: _Summary.of(repairs or ()) for line, repairs in in_line.items()}
        trials = [
            Trial(line, replaced(chunk.texts[line], as_replacements(repairs)).strip(), left[line])
            for line, repairs in in_line.items()
            if repairs and not found[line].needs & _UNFIXABLE
        ]
        for line in [line for line, repairs in in_line.items() if repairs is None] + lost.failed(trials):
            repairs, is_whole = lost.as_encode_does(line)
            seen, needs = _Summary.of(repairs)
            found[line] = _Summary(seen, needs & ~_UNFIXABLE if is_whole else needs | _UNFIXABLE)
        return found

    def _usage(self, times: Integers) -> Counter[int]:
        weights = np.repeat(times, np.array(self._table.id_counts))
        used = np.flatnonzero(weights)
        # An id may be in the billions, so the ids are counted by their ranks.
        ids, ranks = np.unique(np.array(self._table.ids)[used], return_inverse=True)
        totals = np.bincount(ranks, weights[used]).astype(np.int64)
        return Counter(dict(zip(ids.tolist(), totals.tolist(), strict=True)))


def _by_line(values: Integers, rows: Integers, unit_counts: Integers) -> Integers:
    """For each line, the sum of a value over the rows of its units."""
    ends, running = np.cumsum(unit_counts), np.concatenate(([0], np.cumsum(values.take(rows))))
    sums: Integers = running[ends] - running[ends - unit_counts]
    return sums


def _sightings(
    summaries: list[_Summary], rows: Integers, lines: Integers, chunk: Chunk, place_of: Callable[[int], Place]
) -> Sightings:
    """From the row and the line of each lost unit."""
    times, width = np.bincount(rows), int(lines.max(initial=0)) + 1
    pairs = np.sort(rows * width + lines)
    rows, lines = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], width)
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    ends = np.minimum(np.append(starts[1:], len(rows)), starts + EXAMPLES)[: len(starts)]
    order = np.argsort(lines[starts], kind="stable")
    starts, ends, in_order = starts[order], ends[order], np.array(chunk.numbers, np.int64)[lines].tolist()
    first_lines = [in_order[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    text_at = dict(zip(chunk.numbers, chunk.texts, strict=True))
    texts = {line: text_at[line] for line in {*chain.from_iterable(first_lines)}}
    seen = [summaries[row].seen for row in rows[starts].tolist()]
    return Sightings(seen, times[rows[starts]].tolist(), first_lines, texts, place_of)


def _loss_of(token: Token) -> tuple[str, LossKind]:
    if token.origin in ("deleted", "refused", "excess"):
        return token.text, "text"
    return token.text, "word" if token.origin == "unlisted" else "token"


@cache
def _bits(causes: frozenset[str]) -> int:
    return sum(1 << _NEEDS.index(cause) for cause in causes)


def _names(bits: int) -> frozenset[str]:
    return frozenset(name for bit, name in enumerate(_NEEDS) if bits >> bit & 1)


def _histogram(values: Integers) -> Counter[int]:
    counts = np.bincount(values)
    present = np.flatnonzero(counts)
    return Counter(dict(zip(present.tolist(), counts[present].tolist(), strict=True)))
