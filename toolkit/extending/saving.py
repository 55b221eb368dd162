"""An extended model's files, saved all together or not at all."""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..errors import file_error
from ..files.output import whole_file
from ..files.source import StrPath, explained_os_errors
from ..messages import message


def save_folder(files: Mapping[str, bytes], folder: StrPath) -> None:
    """No file is written over, since it may be the model's own."""
    targets = {Path(folder, name): data for name, data in files.items()}
    with explained_os_errors(folder), ExitStack() as undo:
        for path in targets:
            if path.exists() or path.is_symlink():
                problem = message("extend-exists", "this file exists, and is never written over. Name a new folder.")
                raise file_error(str(path), problem)
        for path, data in targets.items():
            for parent in reversed(path.parents):
                if not parent.exists():
                    parent.mkdir()
                    undo.callback(_remove_folder, parent)
            undo.callback(path.unlink, missing_ok=True)
            with whole_file(path) as file:
                file.buffer.write(data)
        undo.pop_all()


def save_zip(files: Mapping[str, bytes], path: Path) -> None:
    with whole_file(path) as file, ZipFile(file.buffer, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def _remove_folder(folder: Path) -> None:
    with suppress(OSError):  # another program has put a file there
        folder.rmdir()
