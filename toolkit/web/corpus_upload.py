"""A corpus of several files on the server. The browser sends them as one: a line of JSON, and then their bytes."""

import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path, PurePosixPath

from .. import limits
from ..errors import InputError
from ..files.corpus.folder import RECORDING, TEXT_FILE
from ..messages import message
from . import storage

_FOLDER = "corpus-files"
_MOST_DEPTH = 30

# What the page's script must know to choose the files that it sends.
UPLOADING = {
    "limit": limits.PAGE_CORPUS_BYTES,
    "most_files": limits.PAGE_CORPUS_FILES,
    "text_file": TEXT_FILE,
    "recording": RECORDING,
}


def unpack(bundle: Path) -> Path:
    """Gives the folder that holds the files, under the paths that they had."""
    folder = storage.new_folder() / _FOLDER
    try:
        with bundle.open("rb") as file:
            listed = json.loads(file.readline(limits.FILE_BYTES))
            if not 0 < len(listed) <= limits.PAGE_CORPUS_FILES:
                raise ValueError
            for name, size in listed:
                if not 0 <= size <= limits.PAGE_CORPUS_BYTES or len(data := file.read(size)) != size:
                    raise ValueError
                _write(folder, PurePosixPath(name), data)
    except (OSError, ValueError, TypeError, RecursionError):
        shutil.rmtree(folder.parent, ignore_errors=True)
        raise InputError(
            message(
                "page-corpus-files",
                "These files could not be stored. Check that no two have the same name, and drop them in again.",
            )
        ) from None
    return folder


def _write(folder: Path, name: PurePosixPath, data: bytes) -> None:
    path = folder / name
    if ".." in path.parts[len(folder.parts) :] or len(name.parts) > _MOST_DEPTH or folder not in path.parents:
        raise ValueError
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True)
    with path.open("xb") as file:
        file.write(data)


def is_unpacked(path: Path) -> bool:
    return path.name == _FOLDER and path.is_dir()


def keep(path: Path) -> None:
    """Marks a corpus as just used. A folder may have many files, so they are touched only now and then."""
    with suppress(OSError):
        if path.is_dir() and time.time() - path.stat().st_mtime < limits.PAGE_SILENT_SECONDS / 5:
            return
    storage.keep(path)
    for folder, _, files in os.walk(path):
        for name in files:
            storage.keep(Path(folder, name))
