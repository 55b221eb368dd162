"""The schemes that other packages add through the entry-point group `vocabscope.schemes`."""

import sys
from collections.abc import Collection
from contextlib import suppress
from inspect import isabstract
from pathlib import Path
from typing import get_args

from ..errors import described
from ..messages import message
from ..pipeline.scheme import Scheme
from ..pipeline.settings import Setting
from ..results import Outcome
from ..translation import translated

GROUP = "vocabscope.schemes"


def load_installed(taken: Collection[str]) -> dict[str, type[Scheme]]:
    """A scheme that cannot be used is left out, with a warning that names it."""
    if not _is_declared_anywhere():
        return {}
    from importlib.metadata import distributions

    from .own.function import prints_aside

    schemes: dict[str, type[Scheme]] = {}
    seen: set[tuple[str, str]] = set()
    # Each package is read by itself, so that one with damaged metadata hides no other.
    for package in distributions():
        try:
            entries = package.entry_points.select(group=GROUP)
        except (TypeError, ValueError) as error:
            warn_of(package.name, error)
            continue
        for entry in entries:
            if (entry.name, entry.value) in seen:  # A package can be on the path twice.
                continue
            seen.add((entry.name, entry.value))
            try:
                with prints_aside():
                    scheme = entry.load()
                _check(scheme, {*taken, *schemes})
                schemes[scheme.name] = scheme
            except (Exception, SystemExit) as error:
                warn_of(f"{entry.name} ({entry.value})", error)
    return dict(sorted(schemes.items()))


def warn_of(name: str, error: BaseException) -> None:
    import logging

    warning = message(
        "installed-fails",
        "The installed scheme {name} is left out: {error}. Repair or uninstall its package.",
        name=name,
        error=error.args[0] if isinstance(error, _MalformedError) else described(error),
    )
    logging.getLogger("vocabscope").warning(translated(warning))


def _is_declared_anywhere() -> bool:
    """Asking importlib.metadata takes ten times as long as this, and most users have no such package."""
    for folder in sys.path:
        for file in Path(folder).glob("*-info/entry_points.txt"):
            with suppress(OSError):
                if GROUP.encode() in file.read_bytes():
                    return True
    return False


class _MalformedError(Exception):
    pass


def _check(scheme: object, taken: Collection[str]) -> None:
    if not (isinstance(scheme, type) and issubclass(scheme, Scheme)):
        raise _MalformedError(message("installed-no-scheme", "it is not a subclass of vocabscope.Scheme"))
    name, on_unknown = getattr(scheme, "name", None), getattr(scheme, "on_unknown", None)
    is_sound = {
        # These marks have a meaning in a link, in the page's state, or in the name of a function.
        "name": isinstance(name, str) and name.split() == [name] and not {*name} & {*":/,="},
        "toolkit": isinstance(getattr(scheme, "toolkit", None), str),
        "summary": isinstance(getattr(scheme, "summary", None), str),
        "on_unknown": on_unknown in get_args(Outcome)[1:] or hasattr(on_unknown, "__get__"),
        "split": not isabstract(scheme),
        "settings": all(isinstance(setting, Setting) for setting in scheme.settings),
        "parts": all(isinstance(part, type) for part in scheme.parts),
    }
    if wrong := [member for member, sound in is_sound.items() if not sound]:
        raise _MalformedError(message("installed-members", "these members are missing or wrong: {names}", names=wrong))
    if name in taken:
        raise _MalformedError(message("installed-taken", "another scheme already has the name {name!q}", name=name))
