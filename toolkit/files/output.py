"""Writing files that people and pipelines can trust."""

import csv
import errno
import os
import re
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from ..errors import file_error
from ..messages import message
from .source import StrPath, explained_os_errors

_STANDARD_OUTPUT = 1
_MOST_LINKS = 40
# A model's folder is searched for files of these names, so a new one changes the model.
_CONFIG = re.compile(
    r"(?i)((.*_)?config|configuration|hyperparams|special_tokens_map|added_tokens|tokenizer|.*\.onnx)\.(json|ya?ml)"
)


class ReaderGoneError(Exception):
    """The program that read the output, such as `head`, has all that it wants."""


def is_standard_output(path: StrPath | None) -> bool:
    """True for `-`, for `/dev/stdout` and its other names, and for the file or pipe that the shell has put there."""
    if path is None:
        return False
    with suppress(OSError, ValueError):
        if _named_descriptor(path) == _STANDARD_OUTPUT:
            return True
        status = Path(path).stat()
        return not stat.S_ISCHR(status.st_mode) and os.path.samestat(status, os.fstat(_STANDARD_OUTPUT))
    return False


def _named_descriptor(path: StrPath) -> int | None:
    """`-` and `/dev/stdout` give 1, `/dev/fd/3` gives 3, and the name of a file gives None."""
    if os.fspath(path) == "-":
        return _STANDARD_OUTPUT
    link = Path(path)
    for _ in range(_MOST_LINKS):
        if link.name.isdecimal() and os.path.realpath(link.parent) == os.path.realpath("/dev/fd"):
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None


def refuse_overwriting(outputs: Iterable[StrPath | None], inputs: Iterable[StrPath | None]) -> None:
    """Call it before any work. An output may be neither an input, nor a file in an input folder, nor another output."""
    named = [path for path in outputs if path is not None]
    if len(piped := [*filter(is_standard_output, named)]) > 1:
        problem = message("output-piped-twice", "only one output can go to standard output. Name a file for the other.")
        raise file_error(str(piped[1]), problem)
    taken = [path for path in inputs if path is not None]
    for output in named:
        if any(would_replace(output, other) for other in taken):
            problem = message(
                "output-overwrites",
                "this command also reads or writes that file, and would destroy it. Name another output file.",
            )
            raise file_error(str(output), problem)
        place = Path(os.path.realpath(output))
        if _CONFIG.fullmatch(place.name) and any(place.parent == Path(os.path.realpath(other)) for other in taken):
            problem = message(
                "output-as-config",
                "in a model's folder, a file of this name is read as a config. Name another output file.",
            )
            raise file_error(str(output), problem)
        if not is_standard_output(output):
            taken.append(output)


def would_replace(output: StrPath, other: StrPath) -> bool:
    """Whether the output is the other file under any of its names, or a file that the other folder already has."""
    target = Path("/dev/stdout" if os.fspath(output) == "-" else output)
    source = Path("/dev/stdin" if os.fspath(other) == "-" else other)
    with explained_os_errors(output):
        if not (target.exists() and source.exists()):
            return os.path.realpath(target) == os.path.realpath(source)
        if not target.is_file():  # A terminal or /dev/null may be named twice.
            return False
        if source.is_dir() and _named_descriptor(output) is None:
            return any(place.resolve().is_relative_to(source.resolve()) for place in (target, target.parent))
        return target.samefile(source)


@contextmanager
def whole_file(path: StrPath) -> Iterator[TextIO]:
    """A file that appears complete or not at all. A stream, such as `-` or a pipe, is written as it comes."""
    with explained_os_errors(path):
        descriptor = _STANDARD_OUTPUT if is_standard_output(path) else _named_descriptor(path)
        target = Path(path)
        if descriptor is None and (target.is_file() or not target.exists()):
            with _replacement(Path(os.path.realpath(target))) as file:
                yield file
            return
        if sys.stdout:
            sys.stdout.flush()
        # To open a descriptor again by its name would empty a file that the shell appends to.
        place = target if descriptor is None else os.dup(descriptor)
        try:
            with open(place, "w", encoding="utf-8", newline="") as stream:  # noqa: PTH123
                yield stream
        except BrokenPipeError:
            raise ReaderGoneError from None


@contextmanager
def _replacement(target: Path) -> Iterator[TextIO]:
    old = target.stat() if os.path.lexists(target) else None
    if old and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.touch(0o600 if old else 0o666, exist_ok=False)
        with draft.open("w", encoding="utf-8", newline="") as file:
            if old:
                _copy_permissions(old, draft)
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    """Only root may give a file away, and some file systems have no owners or modes."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    withheld = 0 if draft.stat().st_gid == old.st_gid else stat.S_IRWXG  # Another group must not gain access.
    with suppress(OSError):
        draft.chmod(old.st_mode & 0o777 & ~withheld)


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
