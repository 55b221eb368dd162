"""Loads and calls a user's function, so that nothing it does can end the program or spoil its output."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import cache
from importlib import import_module
from inspect import signature
from operator import attrgetter
from pathlib import Path
from reprlib import repr as short_repr
from types import ModuleType
from zlib import crc32

from ...errors import InputError, described
from ...messages import message, printable

Function = Callable[[str], object]

# Standard output belongs to all threads, and few front ends are safe to call from two at once.
_one_at_a_time = threading.RLock()


class FunctionFailsError(Exception):
    """The function gave no tokens for a text. `reason` is in whole sentences."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class NoTokenListError(FunctionFailsError):
    """The function returned something else, which is a fault of the function and not of the text."""


def tokens_from(function: Function, text: str) -> tuple[str, ...]:
    try:
        with prints_aside():
            result = function(text)
            tokens = [*result] if isinstance(result, Iterator) else result
    except (Exception, SystemExit) as error:
        reason = message("own-raises", "The function raised {error}.", error=described(error))
        raise FunctionFailsError(reason) from error
    if not (isinstance(tokens, list | tuple) and all(isinstance(token, str) for token in tokens)):
        reason = message(
            "own-returns",
            "The function returned {value}. It must return a list of token strings, and the vocab gives their ids.",
            value=printable(short_repr(tokens)),
        )
        raise NoTokenListError(reason)
    return tuple(map(str, tokens))


def require_one_argument(name: str, function: Function) -> None:
    try:
        with suppress(ValueError):  # A function that is written in C may have no signature.
            signature(function, follow_wrapped=False).bind("")
    except TypeError as error:
        problem = message(
            "own-arguments",
            "{name} cannot be called with one line of text ({error}). Write a function that takes only the line, and "
            "calls this one.",
            name=name,
            error=described(error),
        )
        raise InputError(problem) from error


@contextmanager
def prints_aside() -> Iterator[None]:
    """What Python, a C library or a child process prints goes to standard error, where it cannot spoil a result."""
    with _one_at_a_time, redirect_stdout(sys.stderr), ExitStack() as undo:
        with suppress(OSError):  # One of the two streams is closed.
            undo.callback(os.close, output := os.dup(1))
            undo.callback(os.dup2, output, 1)
            os.dup2(2, 1)
        yield


def load_function(reference: str, folder: Path) -> Function:
    """Runs the code that `FILE.py:FUNCTION` or `package.module:FUNCTION` names, as seen from `folder`."""
    place, _, name = reference.rpartition(":")
    file = file_of(reference, folder)
    if not (place and name) or (file is None and not all(map(str.isidentifier, place.split(".")))):
        problem = message(
            "own-reference",
            "{given!q} names no function. Write FILE.py:FUNCTION or package.module:FUNCTION.",
            given=reference,
        )
        raise InputError(problem)
    try:
        with prints_aside(), _importing_from(file.parent if file else folder):
            module = _run_file(file) if file else import_module(place)
    except (Exception, SystemExit) as error:
        problem = message("own-import", "{file} cannot be loaded: {error}.", file=place, error=described(error))
        raise InputError(problem) from error
    function: object = None
    with suppress(AttributeError):
        function = attrgetter(name)(module)
    if not callable(function):
        problem = message(
            "own-no-function",
            "{file} has no function {name!q}. After the colon, write the name of a function that it defines.",
            file=place,
            name=name,
        )
        raise InputError(problem)
    return function


def file_of(reference: str, folder: Path) -> Path | None:
    place = reference.rpartition(":")[0]
    return folder / os.path.expanduser(place) if place.endswith(".py") else None  # noqa: PTH111 (Path's can raise)


@cache
def _run_file(file: Path) -> ModuleType:
    """The module has a name of its own, so that a file such as tokenize.py does not replace a library."""
    module = ModuleType(f"{file.stem}_{crc32(bytes(file)):x}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """The folder comes first, as it does for a script. Afterwards it comes last, so that it hides no library."""
    sys.path.insert(0, entry := str(folder))
    try:
        yield
    finally:
        with suppress(ValueError):
            sys.path.remove(entry)
        if entry not in sys.path:
            sys.path.append(entry)
