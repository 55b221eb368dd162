"""One visitor's files, parsed when they are uploaded."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from toolkit.errors import InputError
from toolkit.files.bpe_model import BpeModel
from toolkit.files.model_files import ModelFiles, Parsed, Role, parse, recognise_role
from toolkit.files.source import Source
from toolkit.files.vocab import Vocab

MOST_FILES = 30
# Measured on the largest public vocab and on CMUdict, with the look-up tables that schemes build.
_BYTES_AN_ENTRY, _BYTES_A_BYTE = 300, 6


@dataclass(frozen=True, eq=False)
class Upload:
    source: Source
    role: Role
    format: str | None = None  # the visitor's correction
    parsed: Parsed | None = None
    error: str | None = None

    @classmethod
    def read(cls, path: Path, name: str) -> "Upload":
        try:
            source = replace(Source.read(path), name=name)
        except InputError as error:
            return cls(Source(name, b""), "vocab", error=str(error))
        return cls.parsing(source)

    @classmethod
    def parsing(cls, source: Source, role: Role | None = None, format: str | None = None) -> "Upload":
        role = role or recognise_role(source)
        try:
            return cls(source, role, format, parse(source, role, format))
        except InputError as error:
            return cls(source, role, format, error=str(error))

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def vocab(self) -> Vocab | None:
        """A BPE model's pieces can serve as a vocab too."""
        parsed = self.parsed.pieces if isinstance(self.parsed, BpeModel) else self.parsed
        return parsed if isinstance(parsed, Vocab) else None

    @property
    def weight(self) -> int:
        """Roughly the bytes that it holds."""
        if self.parsed is None:
            return len(self.source.data)
        return _BYTES_AN_ENTRY * len(self.parsed) + _BYTES_A_BYTE * len(self.source.data)


@dataclass(frozen=True, eq=False)
class Workspace:
    """Of several files in one role, the one added or picked last is in use."""

    uploads: tuple[Upload, ...] = ()
    picked: tuple[str, ...] = ()
    _files: dict[Vocab | None, ModelFiles] = field(default_factory=dict, init=False)

    @property
    def weight(self) -> int:
        return 100_000 + sum(upload.weight for upload in self.uploads)

    @property
    def in_use(self) -> dict[Role, Upload]:
        by_name = {upload.name: upload for upload in self.uploads if upload.parsed is not None}
        return {by_name[name].role: by_name[name] for name in self.picked if name in by_name}

    @property
    def vocabs(self) -> dict[str, Vocab]:
        return {upload.name: upload.vocab for upload in self.uploads if upload.vocab is not None}

    def files(self, vocab_name: str | None = None) -> ModelFiles:
        """The files in use, or those with another vocab. Each is built once, since rankings are kept by it."""
        in_use = self.in_use
        main = in_use.get("vocab") or in_use.get("bpe_model")
        vocab = self.vocabs.get(vocab_name or "") or (main.vocab if main else None)
        if vocab not in self._files:
            companions = {role: upload.parsed for role, upload in in_use.items()}
            self._files[vocab] = ModelFiles.of(companions | {"vocab": vocab}) if vocab else ModelFiles()
        return self._files[vocab]

    def adding(self, path: Path) -> "Workspace":
        kept = tuple(upload for upload in self.uploads if upload.parsed is not None or upload.name != path.name)
        taken = {upload.name for upload in kept}
        names = (path.name, *(f"{path.stem} ({copy}){path.suffix}" for copy in range(2, MOST_FILES + 3)))
        new = Upload.read(path, next(name for name in names if name not in taken))
        if any(old.name == path.name and old.source.data == new.source.data for old in kept):
            return self.picking(path.name)
        if len(kept) >= MOST_FILES:
            raise InputError(f"{path.name} was not added: the page holds {MOST_FILES} files. Remove some.")
        return Workspace((*kept, new), self.picked).picking(new.name)

    def picking(self, name: str) -> "Workspace":
        present = {upload.name for upload in self.uploads} - {name}
        return Workspace(self.uploads, (*(other for other in self.picked if other in present), name))

    def replacing(self, old: Upload, new: Upload | None) -> "Workspace":
        uploads = (new if upload is old else upload for upload in self.uploads)
        return Workspace(tuple(upload for upload in uploads if upload is not None), self.picked)
