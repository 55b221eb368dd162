"""The task that an executor runs: one batch in, one tally for each scheme out."""

import pickle
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...files.corpus.batches import Batch, BatchRecords, Broken, PlacedText
from ...files.model.build_note import checksums, is_held_out
from ...pipeline.parts.chunks import Chunk
from ...pipeline.scheme import Scheme
from .counting import ChunkCounter, Counted
from .scripts import ScriptGroups
from .spaces import word_breaks
from .tally import Tally

_kept = threading.local()


@dataclass(frozen=True)
class CountingTask:
    """All that a worker needs, so that any executor will do, with no initializer."""

    schemes: bytes  # pickled once rather than with every batch
    keep_affected: bool
    compares: bool = False
    holds_out: bool = False
    twins: int = 0  # how many of the last schemes are twins, which count only the held-out lines

    @classmethod
    def of(
        cls,
        schemes: list[Scheme],
        keep_affected: bool,
        compares: bool = False,
        holds_out: bool = False,
        twins: Sequence[Scheme] = (),
    ) -> "CountingTask":
        recipes = pickle.dumps([scheme.recipe() for scheme in (*schemes, *twins)])
        return cls(recipes, keep_affected, compares, holds_out, len(twins))


class BatchResult(NamedTuple):
    tallies: list[Tally]
    broken: list[Broken]
    empty: int
    affected: list[list[PlacedText]]  # the transcripts, for each scheme
    first_transcripts: list[str]
    progress: float
    held_out: list[Tally]  # for each scheme and then each twin, if the task holds lines out
    checksum: int


def count_batch(task: CountingTask, batch: Batch) -> BatchResult:
    records = batch.records()
    chunk, tallies, affected = Chunk(range(len(records.texts)), records.texts), [], []
    for counted in _count(task, chunk, records):
        tallies.append(counted.tally)
        if task.keep_affected:
            affected.append([PlacedText(records.place(at), chunk.texts[at]) for at in counted.affected])
    sums = checksums(chunk.texts) if task.holds_out else []
    held_out = []
    if held := [at for at, checksum in enumerate(sums) if is_held_out(checksum)]:
        part = Chunk([chunk.numbers[at] for at in held], [chunk.texts[at] for at in held])
        held_out = [counted.tally for counted in _count(task, part, records, with_twins=True)]
    return BatchResult(
        tallies, records.broken, records.empty, affected, records.texts[:3], batch.progress, held_out, sum(sums)
    )


def _count(task: CountingTask, chunk: Chunk, records: BatchRecords, with_twins: bool = False) -> list[Counted]:
    counters = _counters(task)
    used = counters if with_twins else counters[: len(counters) - task.twins]
    counts = [counter.count(chunk, records.place) for counter in used]
    if task.compares and chunk.texts:
        groups = ScriptGroups(chunk)
        breaks = [*map(word_breaks, chunk.texts)] if any(counter.drops_spaces for counter in used) else []
        joined = {at for at, count in enumerate(breaks) if count}
        for counter, (tally, affected, lengths) in zip(used, counts, strict=True):
            tally.scripts = groups.counts(lengths)
            if counter.drops_spaces:
                tally.spaces_dropped, tally.lines_losing_only_spaces = sum(breaks), len(joined.difference(affected))
    return counts


def _counters(task: CountingTask) -> list[ChunkCounter]:
    """Each thread or process keeps the counters of its last task, with what they have learned."""
    if getattr(_kept, "schemes", None) != task.schemes:
        schemes = [make() for make in pickle.loads(task.schemes)]
        _kept.counters = [ChunkCounter(scheme, share=1 / len(schemes)) for scheme in schemes]
        _kept.schemes = task.schemes
    counters: list[ChunkCounter] = _kept.counters
    return counters
