"""The task that an executor runs: one block in, one tally for each scheme out."""

import pickle
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..files.build_note import checksums, is_held_out
from ..files.corpus import Block
from ..files.layouts import Layout
from ..schemes.base import Scheme
from ..schemes.chunks import Chunk
from .counting import ChunkCounter, Counted
from .scripts import ScriptGroups
from .tally import Tally

_kept = threading.local()


@dataclass(frozen=True)
class Job:
    """All that a worker needs, so that any executor will do, with no initializer."""

    schemes: bytes  # pickled once rather than with every block
    layout: Layout
    keep_affected: bool
    compares: bool = False
    holds_out: bool = False
    twins: int = 0  # how many of the last schemes are twins, which count only the held-out lines

    @classmethod
    def of(
        cls,
        schemes: list[Scheme],
        layout: Layout,
        keep_affected: bool,
        compares: bool = False,
        holds_out: bool = False,
        twins: Sequence[Scheme] = (),
    ) -> "Job":
        recipes = pickle.dumps([scheme.recipe() for scheme in (*schemes, *twins)])
        return cls(recipes, layout, keep_affected, compares, holds_out, len(twins))


class BlockResult(NamedTuple):
    tallies: list[Tally]
    broken: list[tuple[int, str]]
    empty: int
    affected: list[list[tuple[int, str]]]  # for each scheme: line, transcript
    first_transcripts: list[str]
    progress: float
    held_out: list[Tally]  # for each scheme and then each twin, if the job holds lines out
    checksum: int


def count_block(job: Job, block: Block) -> BlockResult:
    records = job.layout.records(block)
    chunk, tallies, affected = Chunk(records.numbers, records.texts), [], []
    for counted in _count(job, chunk):
        tallies.append(counted.tally)
        if job.keep_affected:
            affected.append([(chunk.numbers[at], chunk.texts[at]) for at in counted.affected])
    sums = checksums(chunk.texts) if job.holds_out else []
    held_out = []
    if held := [at for at, checksum in enumerate(sums) if is_held_out(checksum)]:
        part = Chunk([chunk.numbers[at] for at in held], [chunk.texts[at] for at in held])
        held_out = [counted.tally for counted in _count(job, part, with_twins=True)]
    return BlockResult(
        tallies, records.broken, records.empty, affected, records.texts[:3], block.progress, held_out, sum(sums)
    )


def _count(job: Job, chunk: Chunk, with_twins: bool = False) -> list[Counted]:
    counters = _counters(job)
    used = counters if with_twins else counters[: len(counters) - job.twins]
    counts = [counter.count(chunk) for counter in used]
    if job.compares and chunk.texts:
        groups = ScriptGroups(chunk)
        for counted in counts:
            counted.tally.scripts = groups.counts(counted.lengths)
    return counts


def _counters(job: Job) -> list[ChunkCounter]:
    """Each thread or process keeps the counters of its last job, with what they have learned."""
    if getattr(_kept, "schemes", None) != job.schemes:
        schemes = [make() for make in pickle.loads(job.schemes)]
        _kept.counters = [ChunkCounter(scheme, share=1 / len(schemes)) for scheme in schemes]
        _kept.schemes = job.schemes
    counters: list[ChunkCounter] = _kept.counters
    return counters
