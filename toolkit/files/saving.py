"""The files of a new or an extended vocab, saved all together or not at all."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..errors import file_error
from ..messages import message
from .output import whole_file
from .source import StrPath, explained_os_errors


def existing_file(folder: StrPath, names: Iterable[str]) -> Path | None:
    """The first of the files that the folder already has. A name that cannot be a folder is refused."""
    if os.fspath(folder) in ("", "-") or (os.path.lexists(folder) and not Path(folder).is_dir()):
        problem = message("output-no-folder", "several files are written, so the output must be a folder. Name one.")
        raise file_error(os.fspath(folder) or '""', problem)
    return next(filter(os.path.lexists, (Path(folder, name) for name in names)), None)


def save_folder(files: Mapping[str, bytes | Iterable[bytes]], folder: StrPath, overwrite: bool = False) -> None:
    """No file takes its name until all are written. A large one is given in blocks."""
    with explained_os_errors(folder), ExitStack() as undo:
        if (taken := existing_file(folder, files)) and not overwrite:
            problem = message("extend-exists", "this file exists, and is never written over. Name a new folder.")
            raise file_error(str(taken), problem)
        with ExitStack() as drafts:
            for name, data in files.items():
                path = Path(folder, name)
                for parent in reversed(path.parents):
                    if not parent.exists():
                        parent.mkdir()
                        undo.callback(_remove_folder, parent)
                stream = drafts.enter_context(whole_file(path)).buffer
                stream.writelines([data] if isinstance(data, bytes) else data)
                stream.flush()
        undo.pop_all()


def save_zip(files: Mapping[str, bytes], path: Path) -> None:
    with whole_file(path) as file, ZipFile(file.buffer, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def _remove_folder(folder: Path) -> None:
    with suppress(OSError):  # another program has put a file there
        folder.rmdir()
