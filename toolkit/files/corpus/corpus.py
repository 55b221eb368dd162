"""One file, several files or a folder as one corpus, streamed as batches of about the same size."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from ...errors import InputError, file_error
from ...messages import message, plural
from ..source import StrPath, explained_os_errors
from .batches import Batch, Section
from .blocks import Block, CorpusFile
from .folder import FoundFile, contents
from .layouts import Layout
from .opening import open_corpus

CorpusPaths: TypeAlias = StrPath | Iterable[StrPath]

_SMALL_BYTES = 1 << 14
_MOST_SECTIONS = 1_000  # A batch has no more, so that progress is shown while tiny files are read.
# The signs that a line may hold more than its transcript. Such a line is recognised as any file is.
_STRUCTURE = re.compile(
    r"""
    [\n\t|\0{}<>=@]                      # more lines, cells or markup
    | ^[(\[] | \)$                        # a time or an id in brackets
    | ^\S*[_/:] | ^(?=\S*\d)[\w.-]{5}     # a key or a speaker as the first word
    | ^[\d.]+\s+[\d.]+\s                  # two times
    """,
    re.VERBOSE | re.ASCII,
)


@dataclass(frozen=True)
class Corpus:
    name: str
    files: tuple[CorpusFile, ...]
    paths: tuple[Path, ...]  # the files and the folders that were given
    is_one_file: bool = True  # This is false for a folder, even for one with a single file.
    passed_over: tuple[str, ...] = ()

    @classmethod
    def of(cls, given: CorpusPaths, encoding: str | None = None) -> "Corpus":
        return cls.like(given, CorpusFile(None, encoding))

    @classmethod
    def of_file(cls, file: CorpusFile) -> "Corpus":
        return cls(file.name, (file,), (file.path or Path("/dev/stdin"),))

    @classmethod
    def like(cls, given: CorpusPaths, pattern: CorpusFile) -> "Corpus":
        """Each file is read as `pattern` is. Its name is its path from the folder that holds all that was given."""
        paths = tuple(dict.fromkeys(map(Path, [given] if isinstance(given, str | PathLike) else given)))
        if not paths:
            raise InputError(message("corpus-none", "There is no corpus. Give a file or a folder of transcripts."))
        if len(paths) == 1 and not os.path.isdir(paths[0]):  # noqa: PTH112 (Path.is_dir can raise)
            return cls.of_file(replace(pattern, path=paths[0]))
        found: dict[str, FoundFile] = {}
        passed_over: list[str] = []
        places = [os.path.abspath(path) for path in paths]  # noqa: PTH100 - a link keeps its own name
        for path, place in zip(paths, places, strict=True):
            transcripts, others = _files_at(path, place)
            found |= {file.path: file for file in transcripts}
            passed_over += others
        root = os.path.commonpath(places if len(places) == 1 else [Path(place).parent for place in places])

        def label(path: str) -> str:
            return path.removeprefix(root).lstrip(os.sep).replace(os.sep, "/")

        files = tuple(
            replace(pattern, path=Path(path), label=label(path), is_one_utterance=file.is_one_utterance)
            for path, file in found.items()
        )
        name = Path(root).name if len(places) == 1 else label(places[0])
        if len(places) > 1:
            name = plural(
                "corpus-several",
                "{first} and {count:,} other",
                "{first} and {count:,} others",
                len(places) - 1,
                first=name,
            )
        return cls(name, files, paths, False, tuple(label(path) for path in passed_over if path not in found))

    def verbatim(self) -> "Corpus":
        return replace(self, files=tuple(replace(file, verbatim=True) for file in self.files))

    def batches(self, layout: str | None, column: str | None) -> Iterator[Batch]:
        """A large file gives many batches, and small files share one, so that each task is worth sending."""
        sections: list[Section] = []
        size = total = 0
        for section in self.sections(layout, column):
            sections.append(section)
            size += len(section.block.text)
            if self.is_one_file or size >= section.file.block_bytes // 8 or len(sections) >= _MOST_SECTIONS:
                yield self._batch(sections)
                sections, size, total = [], 0, total + size
                section.file.limit_unpacked(total, self.name)
        if sections:
            yield self._batch(sections)

    def _batch(self, sections: list[Section]) -> Batch:
        progress = (sections[-1].file_number + sections[-1].block.progress) / len(self.files)
        return Batch(sections, progress, names_files=not self.is_one_file)

    def sections(self, layout: str | None, column: str | None) -> Iterator[Section]:
        for number, file in enumerate(self.files):
            short = None if self.is_one_file else _short_text(file)
            if short is not None and _is_only_words(file, short, layout, column):
                recognised, blocks = Layout("plain", file.name), iter(short or [Block(1, "", 1.0)])
            else:
                recognised, blocks = open_corpus(file, layout or _own_layout(file, short), column)
            yield from (Section(file, number, recognised, block) for block in blocks)


def _files_at(path: Path, place: str) -> tuple[list[FoundFile], list[str]]:
    with explained_os_errors(path):
        path.stat()
        if not path.is_dir():
            return [FoundFile(place, path.suffix.lower() == ".lab")], []
    found = contents(Path(place))
    if not found.transcripts:
        problem = message(
            "corpus-folder-empty",
            "this folder has no file of transcripts, such as a .lab or a .txt. Give the file that holds them.",
        )
        raise file_error(str(path), problem)
    return found


def _short_text(file: CorpusFile) -> list[Block] | None:
    """The blocks of a small file that can be read twice, if it may be empty or hold one utterance."""
    assert file.path
    with explained_os_errors(file.path):
        if not file.path.is_file() or file.path.stat().st_size > _SMALL_BYTES:
            return None
    try:
        blocks = [*islice(file.blocks(), 3)]
    except InputError:  # It may be a table that is not text. If not, opening it says what is wrong.
        return None
    return blocks if len(blocks) < 3 else None


def _own_layout(file: CorpusFile, blocks: list[Block] | None) -> str | None:
    """A LibriSpeech chapter may be too short for recognition. It is known by its keys, which start with its name."""
    name = file.name.rpartition("/")[2]
    is_chapter = name.endswith(".trans.txt") and blocks and blocks[0].text.startswith(name.partition(".")[0])
    return "kaldi" if is_chapter else None


def _is_only_words(file: CorpusFile, blocks: list[Block], layout: str | None, column: str | None) -> bool:
    """Whether a short file is plain text. One line is too little to recognise a layout from.

    If the file belongs to one recording, `B12 is a vitamin` is not read as a key and a text, nor `Yes, sir` as cells.
    """
    if not (text := "".join(block.text for block in blocks).strip()):
        return True
    if layout or column or not file.is_one_utterance or _STRUCTURE.search(text):
        return False
    stem, first = file.name.rpartition("/")[2].partition(".")[0], text.split()[0]
    return not (stem in first and any(map(str.isdigit, first)))
