"""Which files of a folder hold transcripts, as far as their names tell."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..source import explained_os_errors

# The page's script uses this pattern too, so it keeps to what JavaScript understands.
TEXT_FILE = (
    r"(^|/)text(\.(gz|bz2|xz|zst))?$"
    r"|\.(lab|txt|srt|vtt|stm|textgrid|tsv|csv|jsonl|parquet|xlsx)(\.(gz|bz2|xz|zst))?$"
)
RECORDING = r"\.(wav|flac|mp3|ogg|oga|opus|m4a|aac|aiff?|sph|wma|amr|pcm|webm|mp4|mkv|mov|avi)$"

_DOCUMENT = re.compile(
    r"((.*[-_. ]|0+)?(read_?me|licen[cs]es?)([-_. ].*)?|copying|copyright|notice|authors|changelog|changes|citation"
    r"|requirements|(md5|sha\d*)sums?|checksums?)\.txt",
    re.IGNORECASE,
)
_TRANSCRIPT_KINDS = (".lab", ".txt")
_MANY = 20


class FoundFile(NamedTuple):
    path: str
    is_one_utterance: bool  # whether its name says that it belongs to one recording


class FolderContents(NamedTuple):
    transcripts: list[FoundFile]
    passed_over: list[str]  # files of text that seem to be something else, such as a licence


class _Name(NamedTuple):
    """`a/b.trans.txt` has the folder `a`, the stem `b` and the kind `.trans.txt`."""

    path: str
    folder: str
    stem: str
    kind: str

    @classmethod
    def of(cls, path: str, recordings: set[str]) -> "_Name":
        """A recording's own name may have dots."""
        folder, name = os.path.split(path)
        stem = name
        while "." in stem and stem not in recordings:
            stem = stem.rpartition(".")[0]
        return cls(path, folder, stem, name[len(stem) :].lower())

    @property
    def place(self) -> tuple[int, str]:
        return self.path.count(os.sep), self.kind[self.kind.rfind(".") :]


def contents(folder: Path) -> FolderContents:
    """If some files are clearly transcripts, only they and similar files are read. Otherwise every text file is."""
    paths = [*_files_under(folder)]
    sounds = [os.path.split(path) for path in paths if re.search(RECORDING, path, re.IGNORECASE)]
    stems, with_sound = {name.rpartition(".")[0] for _, name in sounds}, {place for place, _ in sounds}
    texts = [_Name.of(path, stems) for path in paths if re.search(TEXT_FILE, path.replace(os.sep, "/"), re.IGNORECASE)]
    names = [name for name in texts if name.stem in stems or not _DOCUMENT.fullmatch(name.stem + name.kind)]
    # A TextGrid or a table beside a recording's own transcript would count its words again.
    written = {(name.folder, name.stem) for name in names if name.kind in _TRANSCRIPT_KINDS}
    names = [
        name
        for name in names
        if name.stem not in stems or name.place[1] in _TRANSCRIPT_KINDS or (name.folder, name.stem) not in written
    ]
    paired = {name.path for name in names if name.stem in stems or name.kind.endswith(".lab")}
    # LibriSpeech has one file for each chapter. Its lists of books and speakers are not transcripts.
    clear = paired | {name.path for name in names if name.kind.startswith(".trans.txt")}
    if not clear:
        clear = paired = _uniform(names)
    places = {name.place for name in names if name.path in clear}
    like = {name.path for name in names if name.place in places and name.folder not in with_sound} - clear
    read, utterances = (clear | like) or {name.path for name in names}, paired | like
    return FolderContents(
        [FoundFile(name.path, name.path in utterances) for name in names if name.path in read],
        [name.path for name in texts if name.path not in read],
    )


def _uniform(names: list[_Name]) -> set[str]:
    """Many `.txt` files at one depth are transcripts whose recordings are elsewhere, as in VCTK."""
    for place, count in Counter(name.place for name in names).most_common(1):
        if count >= _MANY and place[1] == ".txt" and count > 0.9 * len(names):
            return {name.path for name in names if name.place == place}
    return set()


def _files_under(folder: Path, above: tuple[str, ...] = ()) -> Iterator[str]:
    """In the order of their names. Links are followed, unless they lead in a circle."""
    with explained_os_errors(folder):
        real = os.path.realpath(folder)
        if any(Path(place).is_relative_to(real) for place in above):
            return
        with os.scandir(folder) as listing:
            entries = sorted((entry.name, entry.path, entry.is_dir()) for entry in listing)
    for name, path, is_folder in entries:
        if not name.startswith((".", "__MACOSX")):
            yield from _files_under(Path(path), (*above, real)) if is_folder else [path]
