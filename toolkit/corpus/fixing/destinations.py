"""Where mended bytes go: one file, or a folder with the corpus's tree. Neither appears until it is whole."""

import io
import os
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from ...errors import file_error
from ...files.corpus.batches import Section
from ...files.corpus.corpus import Corpus
from ...files.corpus.packing import packing_named
from ...files.corpus.parquet import ParquetLayout
from ...files.corpus.parquet_writer import RowWriter
from ...files.output import is_standard_output, whole_file
from ...files.source import StrPath, explained_os_errors
from ...messages import message


class Destination:
    """Takes the bytes of the sections in their order. `open_file` gives a file's name and its stream."""

    def __init__(self, open_file: Callable[[Section, ExitStack], tuple[Path, IO[bytes]]]) -> None:
        self._open_file, self._stack = open_file, ExitStack()
        self._file: IO[bytes] | RowWriter | None = None
        self._file_number, self._waiting = -1, b""

    def write(self, section: Section, data: bytes, needs_file: bool) -> None:
        """A file is made only when a section needs it. Until then its bytes, such as a header, wait."""
        if section.file_number != self._file_number:
            self.flush()
            self._file_number = section.file_number
        if needs_file and self._file is None:
            self._file = self._writer(section)
        if self._file is None:
            self._waiting += data
        else:
            self._file.write(self._waiting + data)
            self._waiting = b""

    def flush(self) -> None:
        """Ends the current file."""
        if isinstance(self._file, RowWriter):
            self._file.flush()
        self._file, self._waiting = None, b""
        self.close()

    def close(self) -> None:
        self._stack.close()

    def _writer(self, section: Section) -> IO[bytes] | RowWriter:
        path, raw = self._open_file(section, self._stack)
        packing = packing_named(path)
        self._stack.callback(raw.flush)
        if not isinstance(section.layout, ParquetLayout):
            return self._stack.enter_context(packing.open(raw, "wb")) if packing else raw
        if packing:
            problem = message("fix-parquet-packed", "Parquet is not compressed again. End the name in .parquet.")
            raise file_error(path.name, problem)
        return self._stack.enter_context(closing(RowWriter(raw, section.file, section.layout)))


@contextmanager
def destination(corpus: Corpus, path: StrPath | io.BytesIO) -> Iterator[Destination]:
    with ExitStack() as stack:
        if isinstance(path, io.BytesIO):
            opened = Destination(lambda section, _: (Path(), path))
        elif corpus.is_one_file:
            file = stack.enter_context(whole_file(path)).buffer
            opened = Destination(lambda section, _: (Path(path), file))
        else:
            _refuse_inside(corpus, path)
            folder = stack.enter_context(_whole_zip(path) if _is_zip(path) else _whole_folder(path))
            opened = Destination(lambda section, own: _new_file(folder, section, own))
        yield stack.enter_context(closing(opened))


def _is_zip(path: StrPath) -> bool:
    return Path(path).suffix.lower() == ".zip"


def _new_file(folder: Path, section: Section, stack: ExitStack) -> tuple[Path, IO[bytes]]:
    path = folder / section.file.name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path, stack.enter_context(path.open("xb"))


def _refuse_inside(corpus: Corpus, path: StrPath) -> None:
    if any(Path(os.path.realpath(path)).is_relative_to(os.path.realpath(given)) for given in corpus.paths):
        problem = message(
            "fix-inside-corpus", "this is inside the corpus, which would then have each line twice. Name another place."
        )
        raise file_error(str(path), problem)


def _refuse_taken(path: StrPath) -> None:
    target = Path(path)
    if is_standard_output(path) or (
        target.exists() and (_is_zip(path) or not target.is_dir() or any(target.iterdir()))
    ):
        problem = message(
            "fix-needs-folder",
            "a corpus of several files is written as a folder, and nothing is written over. "
            "Name a new or empty folder.",
        )
        raise file_error(str(path), problem)


@contextmanager
def _whole_folder(path: StrPath) -> Iterator[Path]:
    with explained_os_errors(path):
        _refuse_taken(path)
        target = Path(os.path.realpath(path))
        # An existing folder is filled and not replaced. It keeps its owner and mode, and it may be a mount point.
        exists = target.exists()
        draft = (target if exists else target.parent) / f".{secrets.token_hex(8)}.part"
        draft.mkdir()
        try:
            yield draft
            if not exists:
                draft.rename(target)
                return
            entries = [*draft.iterdir()]
            if any(os.path.lexists(target / entry.name) for entry in entries):  # another program has put it there
                _refuse_taken(path)
            for entry in entries:
                entry.rename(target / entry.name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def _whole_zip(path: StrPath) -> Iterator[Path]:
    with explained_os_errors(path):
        _refuse_taken(path)
        with whole_file(path) as file, tempfile.TemporaryDirectory(".part", ".", Path(path).parent) as draft:
            yield Path(draft)
            with ZipFile(file.buffer, "w", ZIP_DEFLATED) as archive:
                for member in sorted(filter(Path.is_file, Path(draft).rglob("*"))):
                    archive.write(member, member.relative_to(draft))
