"""Reads a corpus once, holds some lines out, and makes the files of a new vocab from the others."""

import hashlib
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError, file_error
from ..files.build_note import NOTE_FILE, BuildNote, checksums, is_held_out
from ..files.corpus import Block
from ..files.layouts import Layout
from ..files.model_files import ModelFiles, parse
from ..files.source import Source
from ..messages import message, plural, quote
from ..schemes import SCHEMES, scheme_named
from ..schemes.building import Builder, PieceBuilder
from .gathering import Sample, Tokens
from .training import train

DEFAULT_SIZE = 500
_FEWEST_LINES = 100  # with fewer, the held-out lines would say nothing
_SMALL_LINES = 1_000  # with fewer, no token is given up for the hold-out
_MOST_TOKENS = 200_000
_NAMED = 20


@dataclass(frozen=True)
class BuiltVocab:
    """`size` counts the vocab's entries, and `notes` has the sentences that a user should read."""

    scheme: str
    size: int
    lines: int
    held_out_lines: int
    broken_records: int
    left_out: list[str]  # tokens of the corpus that the vocab lacks
    notes: list[str]
    files: dict[str, bytes] = field(repr=False)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"files": [*self.files]}


def buildable() -> dict[str, bool]:
    """Each scheme that can be built, with whether it takes a size."""
    builders = {name: scheme.declared(Builder) for name, scheme in SCHEMES.items()}
    return {name: issubclass(builder, PieceBuilder) for name, builder in builders.items() if builder}


class Build:
    def __init__(self, scheme: str, size: int | None) -> None:
        self.scheme, self.size = scheme_named(scheme), DEFAULT_SIZE if size is None else size
        if (builder := self.scheme.declared(Builder)) is None:
            problem = message(
                "build-scheme",
                "A vocab for {scheme} cannot be built from a corpus. These schemes work: {schemes}.",
                scheme=scheme,
                schemes=[*buildable()],
            )
            raise InputError(problem, "--scheme")
        if not isinstance(self.size, int):
            raise InputError(message("build-size-type", "The size must be a whole number, such as 500."), "--size")
        if size is not None and not issubclass(builder, PieceBuilder):
            problem = message(
                "build-no-size",
                "A vocab for {scheme} has every token of the corpus, so it takes no size. Leave the size out.",
                scheme=scheme,
            )
            raise InputError(problem, "--size")
        self.builder = builder()
        # Whether lines can be spared is known only at the end, so both outcomes are gathered.
        self._whole, self._training = self._gatherer(), self._gatherer()
        self._lines = self._held = self._checksum = self._broken = 0
        self._notes: list[str] = []

    @property
    def file_names(self) -> list[str]:
        model = [self.builder.model_file] if isinstance(self.builder, PieceBuilder) else []
        return [self.builder.file, *model, NOTE_FILE]

    def read(self, layout: Layout, blocks: Iterable[Block], advance: Callable[[int, float], None]) -> None:
        self._corpus = layout.file
        for block in blocks:
            records = layout.records(block)
            sums = checksums(records.texts)
            training = [text for text, each in zip(records.texts, sums, strict=True) if not is_held_out(each)]
            self._whole.add(records.texts)
            self._training.add(training)
            self._lines += len(sums)
            self._held += len(sums) - len(training)
            self._checksum += sum(sums)
            self._broken += len(records.broken)
            if len(self._whole.tokens) > _MOST_TOKENS:
                problem = message(
                    "build-many", "it gives over {most:,} different tokens. Choose another scheme.", most=_MOST_TOKENS
                )
                raise file_error(layout.file, problem)
            advance(self._lines, block.progress)
        if not self._lines:
            problem = message("build-empty", "no record has a transcript. Choose the layout or the column.")
            raise file_error(layout.file, problem)

    def finish(self, hold_out: bool, executor: Executor | None) -> BuiltVocab:
        builder, costs = self.builder, sorted(self._whole.alphabet - self._training.alphabet)
        held = self._held if hold_out and self._can_spare_lines(costs) else 0
        used, costs = (self._training, costs) if held else (self._whole, [])
        first, models = ([*builder.reserved], []) if isinstance(used, Tokens) else self._pieces(used, executor)
        others = sorted(used.tokens.difference(first))
        entries = [*first, *filter(builder.can_hold, others)]
        unwritable = [token for token in others if not builder.can_hold(token)]
        costs = [token for token in costs if token not in builder.reserved]
        self._note_losses(held, costs, unwritable)
        vocab = builder.text(entries).encode()
        name = self.scheme.name
        note = BuildNote(name, hashlib.sha256(vocab).hexdigest(), self._corpus, self._lines, self._checksum, held)
        files = dict(zip(self.file_names, (vocab, *models, note.data()), strict=True))
        return BuiltVocab(name, len(entries), self._lines, held, self._broken, costs + unwritable, self._notes, files)

    def _gatherer(self) -> Tokens | Sample:
        builder = self.builder
        if isinstance(builder, PieceBuilder):
            return Sample(builder)
        seed = Source(builder.file, builder.text([*builder.reserved, "a"]).encode(), None)
        scheme = self.scheme(ModelFiles.of({"vocab": parse(seed, "vocab", builder.format)}))
        scheme.require_files()
        return Tokens(scheme)

    def _can_spare_lines(self, costs: list[str]) -> bool:
        if self._lines >= (_SMALL_LINES if costs else _FEWEST_LINES) and 0 < self._held < self._lines:
            return True
        self._notes.append(message("build-small", "The corpus has too few different lines to hold any out."))
        return False

    def _pieces(self, sample: Sample, executor: Executor | None) -> tuple[list[str], list[bytes]]:
        task = sample.sentences(), self.builder.reserved, self.size
        trained = executor.submit(train, *task).result() if executor else train(*task)
        if not trained:
            problem = message("build-no-pieces", "it has no text for SentencePiece. Build a character vocab instead.")
            raise file_error(self._corpus, problem)
        if isinstance(trained, range):
            problem = message(
                "build-size",
                "A model of {size:,} pieces cannot be built from this corpus. Give a size from {least:,} to {most:,}.",
                size=self.size,
                least=trained[0],
                most=trained[-1],
            )
            raise InputError(problem, "--size")
        if sample.stride > 1:
            self._notes.append(
                message("build-sampled", "To save memory, the pieces come from one line in {n:,}.", n=sample.stride)
            )
        return trained.pieces, [trained.data]

    def _note_losses(self, held: int, costs: list[str], unwritable: list[str]) -> None:
        notes = [
            held
            and message(
                "build-held",
                "Lines held out, so that the vocab can be measured on them: {held:,} of {lines:,}.",
                held=held,
                lines=self._lines,
            ),
            costs
            and plural(
                "build-costs",
                "The vocab lacks {count:,} token that only the held-out lines have: {tokens}. Before you train, "
                "build it again from all lines.",
                "The vocab lacks {count:,} tokens that only the held-out lines have, such as {tokens}. Before you "
                "train, build it again from all lines.",
                len(costs),
                tokens=[*map(quote, costs[:_NAMED])],
            ),
            unwritable
            and message(
                "build-unwritable",
                "{file} cannot hold tokens with whitespace, such as {tokens}. Their lines will lose text.",
                file=self.builder.file,
                tokens=[*map(quote, unwritable[:_NAMED])],
            ),
            self._broken
            and message("build-broken", "Broken records that were not read: {count:,}.", count=self._broken),
        ]
        self._notes += [note for note in notes if isinstance(note, str)]
