"""Writing files that people and pipelines can trust."""

import csv
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from toolkit.files.source import StrPath, explained_os_errors


@contextmanager
def whole_file(path: StrPath) -> Iterator[TextIO]:
    """A file that appears complete or not at all."""
    target = Path(path)
    with explained_os_errors(path):
        if target.exists() and not target.is_file():  # /dev/stdout or a pipe must not be replaced
            with target.open("w", encoding="utf-8", newline="") as stream:
                yield stream
            return
        target = target.resolve()
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
        try:
            with draft.open("x", encoding="utf-8", newline="") as file:
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


class Spreadsheet:
    """CSV that Excel reads as UTF-8, and in which no cell runs as a formula."""

    def __init__(self, file: TextIO, header: Iterable[str]) -> None:
        file.write("\ufeff")
        self._writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        self._writer.writerow(header)

    def add(self, rows: Iterable[Iterable[object]]) -> None:
        self._writer.writerows(map(_as_text, row) for row in rows)


def _as_text(cell: object) -> object:
    runs = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠"))
    return f"'{cell}" if runs else cell
