"""Reads a corpus once, and makes a new vocab from all of its lines, and a twin without those that are held out."""

import hashlib
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ...drawable import Drawable
from ...errors import InputError, file_error
from ...files.corpus.batches import Batch
from ...files.corpus.corpus import Corpus
from ...files.model.build_note import NOTE_FILE, BuildNote, checksums, is_held_out
from ...files.model.model_files import ModelFiles, Role, parse
from ...files.output import refuse_overwriting
from ...files.saving import existing_file, save_folder
from ...files.source import Source, StrPath
from ...messages import message, quote
from ...pipeline.parts.builder import Builder, PieceBuilder
from ...schemes import all_schemes, scheme_named
from ..coverage.spaces import word_breaks
from .gathering import Sample, Tokens
from .training import train

DEFAULT_SIZE = 500
_FEWEST_LINES = 100  # With fewer lines, too few would be held out to measure anything.
_MOST_TOKENS = 200_000
_NAMED = 20


@dataclass(frozen=True)
class BuiltVocab(Drawable):
    """`size` counts the vocab's entries, and `notes` has the sentences that a user should read."""

    scheme: str
    size: int
    lines: int
    held_out_lines: int  # the lines that only the twin was built without
    broken_records: int
    left_out: list[str]  # tokens of the corpus that the vocab lacks
    notes: list[str]
    files: dict[str, bytes] = field(repr=False)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"files": [*self.files]}


class _Made(NamedTuple):
    entries: list[str]
    unwritable: list[str]
    files: dict[Role, bytes]


def buildable() -> dict[str, bool]:
    """Each scheme that can be built, with whether it takes a size."""
    builders = {name: scheme.declared(Builder) for name, scheme in all_schemes().items()}
    return {name: issubclass(builder, PieceBuilder) for name, builder in builders.items() if builder}


class Build:
    def __init__(self, scheme: str, size: int | None, hold_out: bool) -> None:
        self._hold_out = hold_out
        self.scheme, self.size = scheme_named(scheme), DEFAULT_SIZE if size is None else size
        if (builder := self.scheme.declared(Builder)) is None:
            problem = message(
                "build-scheme",
                "A vocab for {scheme} cannot be built from a corpus. These schemes work: {schemes}.",
                scheme=scheme,
                schemes=[*buildable()],
            )
            raise InputError(problem, "--scheme")
        if size is not None and not issubclass(builder, PieceBuilder):
            problem = message(
                "build-no-size",
                "A vocab for {scheme} has every token of the corpus, so it takes no size. Leave the size out.",
                scheme=scheme,
            )
            raise InputError(problem, "--size")
        self.builder = builder()
        self._whole, self._training = self._gatherer(), self._gatherer()
        self._lines = self._held = self._checksum = self._broken = self._spaces = 0
        self._notes: list[str] = []

    @property
    def file_names(self) -> list[str]:
        model = [self.builder.model_file] if isinstance(self.builder, PieceBuilder) else []
        return [self.builder.file, *model, NOTE_FILE]

    def write(
        self, corpus: Corpus, layout: str | None, column: str | None, folder: StrPath, overwrite: bool
    ) -> BuiltVocab:
        """The folder is checked first, so that a long run does not end in a refusal."""
        refuse_overwriting([Path(folder, name) for name in self.file_names], corpus.paths)
        if (taken := existing_file(folder, self.file_names)) and not overwrite:
            problem = message("build-exists", "this file exists. Name another folder, or allow it to be replaced.")
            raise file_error(str(taken), problem, flag="--overwrite")
        built = self.run(corpus, layout, column)
        save_folder(built.files, folder, overwrite)
        return built

    def run(
        self,
        corpus: Corpus,
        layout: str | None,
        column: str | None,
        advance: Callable[[int, float], None] = lambda lines, progress: None,
        executor: Executor | None = None,
    ) -> BuiltVocab:
        """Builds the files in memory. `advance` is told how many lines, and what share of the corpus, are read."""
        self._read(corpus.name, corpus.batches(layout, column), advance)
        return self._finish(executor)

    def _read(self, corpus: str, batches: Iterable[Batch], advance: Callable[[int, float], None]) -> None:
        self._corpus = corpus
        for batch in batches:
            records = batch.records()
            sums = checksums(records.texts)
            training = [text for text, each in zip(records.texts, sums, strict=True) if not is_held_out(each)]
            self._whole.add(records.texts)
            self._training.add(training)
            self._lines += len(sums)
            self._held += len(sums) - len(training)
            self._checksum += sum(sums)
            self._broken += len(records.broken)
            if isinstance(self._whole, Tokens) and self._whole.drops_spaces:
                self._spaces += sum(map(word_breaks, records.texts))
            if len(self._whole.tokens) > _MOST_TOKENS:
                problem = message(
                    "build-many", "it gives over {most:,} different tokens. Choose another scheme.", most=_MOST_TOKENS
                )
                raise file_error(corpus, problem)
            advance(self._lines, batch.progress)
        if not self._lines:
            problem = message("build-empty", "no record has a transcript. Choose the layout or the column.")
            raise file_error(corpus, problem)

    def _finish(self, executor: Executor | None) -> BuiltVocab:
        made = self._make(self._whole, executor)
        if isinstance(made, range):
            raise self._size_error(made)
        twin = self._twin(executor) if self._hold_out else None
        held, name = self._held if twin else 0, self.scheme.name
        self._note_losses(made.unwritable)
        hashes = {role: hashlib.sha256(data).hexdigest() for role, data in made.files.items()}
        note = BuildNote(
            name, hashes["vocab"], self._corpus, self._lines, self._checksum, held, hashes.get("bpe_model"), twin
        )
        files = dict(zip(self.file_names, (*made.files.values(), note.data()), strict=True))
        return BuiltVocab(name, len(made.entries), self._lines, held, self._broken, made.unwritable, self._notes, files)

    def _gatherer(self) -> Tokens | Sample:
        builder = self.builder
        if isinstance(builder, PieceBuilder):
            return Sample(builder)
        seed = Source(builder.file, builder.text([*builder.reserved, "a"]).encode(), None)
        scheme = self.scheme(ModelFiles.of({"vocab": parse(seed, "vocab", builder.format)}))
        scheme.require_files()
        return Tokens(scheme)

    def _make(self, gathered: Tokens | Sample, executor: Executor | None) -> _Made | range:
        """The vocab, or else the sizes that are possible."""
        builder, first = self.builder, [*self.builder.reserved]
        model: dict[Role, bytes] = {}
        if isinstance(gathered, Sample):
            task = gathered.sentences(), builder.reserved, self.size
            trained = executor.submit(train, *task).result() if executor else train(*task)
            if isinstance(trained, range):
                return trained
            first, model = trained.pieces, {"bpe_model": trained.data}
        others = sorted(gathered.tokens.difference(first))
        entries = [*first, *filter(builder.can_hold, others)]
        unwritable = [token for token in others if not builder.can_hold(token)]
        return _Made(entries, unwritable, {"vocab": builder.text(entries).encode(), **model})

    def _twin(self, executor: Executor | None) -> dict[Role, bytes] | None:
        if self._lines < _FEWEST_LINES or not 0 < self._held < self._lines:
            self._notes.append(message("build-small", "The corpus has too few different lines to hold any out."))
            return None
        made = self._make(self._training, executor)
        if isinstance(made, range):
            self._notes.append(
                message("build-no-twin", "A model of this size needs all of the lines, so none are held out.")
            )
            return None
        self._notes.append(
            message(
                "build-twin",
                "The files are built from all {lines:,} lines. To show how the vocab does on new text, the table of "
                "models measures a twin that is built without {held:,} of them.",
                held=self._held,
                lines=self._lines,
            )
        )
        return made.files

    def _size_error(self, possible: range) -> InputError:
        if not possible:
            problem = message("build-no-pieces", "it has no text for SentencePiece. Build a character vocab instead.")
            return file_error(self._corpus, problem)
        problem = message(
            "build-size",
            "A model of {size:,} pieces cannot be built from this corpus. Give a size from {least:,} to {most:,}.",
            size=self.size,
            least=possible[0],
            most=possible[-1],
        )
        return InputError(problem, "--size")

    def _note_losses(self, unwritable: list[str]) -> None:
        stride = self._whole.stride if isinstance(self._whole, Sample) else 1
        notes = [
            self._spaces
            and message(
                "build-spaces",
                "{scheme} has no token for a space, so a model cannot learn where words end. Lost spaces between "
                "words: {count:,}. To keep them, choose a scheme such as bpe, cjkchar+bpe or wav2vec2.",
                scheme=self.scheme.name,
                count=self._spaces,
            ),
            stride > 1
            and message("build-sampled", "To save memory, the pieces come from one line in {n:,}.", n=stride),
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
