"""The folder that holds uploads and downloads, and their deletion."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

from gradio.utils import get_upload_folder

from toolkit import limits
from toolkit.errors import InputError

_OWN_NAME = "vocabscope"


def claim_folder() -> None:
    """Give Gradio a folder of this program's own, so that a sweep touches no other program's files."""
    os.environ["GRADIO_TEMP_DIR"] = str(Path(get_upload_folder()) / _OWN_NAME)


def new_folder() -> Path:
    """For a download. Gradio serves it, at an address that cannot be guessed."""
    folder = Path(get_upload_folder()) / secrets.token_hex(20)
    folder.mkdir(parents=True)
    return folder


def uploaded_path(given: object) -> Path:
    # A caller can send any path, and an error message would quote the file that it names.
    if isinstance(given, str) and "\0" not in given and not limits.lone_surrogate(given):
        path = Path(given).resolve()
        if path.is_relative_to(Path(get_upload_folder()).resolve()):
            return path
    raise InputError("A file must be uploaded. With gradio_client, wrap its path in handle_file.")


def sweep() -> None:
    """Gradio's own `delete_cache` misses downloads, and uploads that were broken off."""
    oldest = time.time() - limits.PAGE_KEEPS_SECONDS
    for folder, subfolders, files in os.walk(get_upload_folder(), topdown=False):
        for path in (Path(folder, name) for name in files + subfolders):
            with suppress(OSError):  # a folder that is not empty yet, or a file that has just gone
                if path.lstat().st_mtime < oldest:
                    (path.rmdir if path.name in subfolders else path.unlink)()
