"""Checks of what a Python program passes in, so that a wrong type raises InputError too."""

import os
from collections.abc import Iterable, Mapping
from types import NoneType, UnionType
from typing import Any, get_args

from .errors import InputError
from .messages import message


def wrong_type(name: str, wanted: str, value: object) -> InputError:
    given = "None" if value is None else type(value).__name__
    return InputError(
        message("argument-type", "{name} must be {wanted}, not {given}.", name=name, wanted=wanted, given=given)
    )


def require(kind: type | UnionType, /, **arguments: object) -> None:
    """`require(str | None, layout=3)` raises "layout must be str | None, not int." A bool is not a number here."""
    kinds = get_args(kind) or (kind,)
    for name, value in arguments.items():
        if not isinstance(value, kind) or (isinstance(value, bool) and bool not in kinds):
            names = ("None" if each is NoneType else each.__name__.replace("Integral", "int") for each in kinds)
            raise wrong_type(name, " | ".join(names), value)


def require_paths(*, optional: bool = False, **paths: Any) -> None:
    for name, path in paths.items():
        if path is None and optional:
            continue
        require(str | os.PathLike, **{name: path})
        try:
            is_valid = b"\0" not in os.fsencode(path)
        except UnicodeEncodeError:
            is_valid = False
        if not is_valid:
            raise InputError(message("argument-path", "{name} has a character that no path can have.", name=name))


def require_executor(executor: object) -> None:
    """Some executors, such as those of clusters, have the methods but not the base class."""
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise wrong_type("executor", "concurrent.futures.Executor | None", executor)


def listed(kind: type, name: str, given: Any) -> list[Any]:
    """One item, or an iterable of items, as a list: `"a"` and `("a",)` both give `["a"]`."""
    items = [*given] if is_iterable(given) and not isinstance(given, kind | str | bytes) else [given]
    for item in items:
        if not isinstance(item, kind):
            raise wrong_type(name, f"{kind.__name__} | list[{kind.__name__}]", item)
    return items


def text_pairs(name: str, given: Any) -> list[tuple[str, str]]:
    """A mapping, or an iterable of pairs, as a list of pairs. None gives an empty list."""
    if given is None:
        return []
    pairs = [*given.items()] if isinstance(given, Mapping) else [*given] if is_iterable(given) else [given]
    for pair in pairs:
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and all(isinstance(text, str) for text in pair)):
            raise InputError(message("argument-pairs", "Each item of {name} must be a pair of texts.", name=name))
    return [(first, second) for first, second in pairs]


def is_iterable(given: object) -> bool:
    """A NumPy array with no dimensions has the method, but raises when it is called."""
    return isinstance(given, Iterable) and getattr(given, "ndim", 1) != 0
