"""Writing files that people and pipelines can trust."""

import csv
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ..errors import file_error
from ..messages import message
from .source import StrPath, explained_os_errors


def refuse_overwriting(outputs: Iterable[StrPath | None], inputs: Iterable[StrPath | None]) -> None:
    """Call it before any work. An output may be neither an input nor another output, under any of its names."""
    taken = [Path(path) for path in inputs if path is not None]
    for output in (Path(path) for path in outputs if path is not None):
        if any(_is_same_file(output, other) for other in taken):
            problem = message(
                "output-overwrites",
                "this command also reads or writes that file, and would destroy it. Name another output file.",
            )
            raise file_error(str(output), problem)
        taken.append(output)


def _is_same_file(one: Path, other: Path) -> bool:
    with explained_os_errors(one):
        if one.exists() and other.exists():
            return one.is_file() and one.samefile(other)  # a terminal or /dev/null may be named twice
        return os.path.realpath(one) == os.path.realpath(other)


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
