"""The folder that holds uploads and downloads, and their deletion."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from gradio.utils import get_upload_folder

from .. import limits
from ..errors import InputError
from ..messages import message

_OWN_NAME = "vocabscope"


@contextmanager
def own_folder() -> Iterator[None]:
    """Gives Gradio a folder of this server's own, which goes when the server stops."""
    folder = Path(get_upload_folder(), _OWN_NAME, secrets.token_hex(8))
    os.environ["GRADIO_TEMP_DIR"] = str(folder)
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def new_folder() -> Path:
    """A folder for downloads. Gradio serves it at an address that cannot be guessed."""
    folder = Path(get_upload_folder()) / secrets.token_hex(20)
    folder.mkdir(parents=True)
    return folder


def address(path: Path) -> str:
    return f"gradio_api/file={quote(path.as_posix())}"


def uploaded_path(given: object) -> Path:
    # A caller can send any path, and an error message would quote the file that it names.
    if isinstance(given, str) and "\0" not in given and not limits.lone_surrogate(given):
        path = Path(given).resolve()
        if path.is_relative_to(Path(get_upload_folder()).resolve()):
            return path
    raise InputError(
        message("api-upload", "A file must be uploaded. With gradio_client, wrap its path in handle_file.")
    )


def keep(path: Path) -> None:
    """Marks a file as just used, so that `sweep` keeps it."""
    with suppress(OSError):
        os.utime(path)


def sweep() -> None:
    """Deletes old files, including those that a killed server left in its own folder."""
    oldest = time.time() - limits.PAGE_KEEPS_SECONDS
    keep(own := Path(get_upload_folder()))
    for folder, subfolders, files in os.walk(own.parent, topdown=False):
        for path in (Path(folder, name) for name in files + subfolders):
            with suppress(OSError):  # a folder that is not empty yet, or a file that has just gone
                if path.lstat().st_mtime < oldest:
                    (path.rmdir if path.name in subfolders else path.unlink)()
