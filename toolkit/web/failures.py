"""What a visitor is told when something fails, so that no failure takes the page away."""

import sys
import traceback
from collections.abc import Callable

from ..errors import InputError
from ..messages import message
from .html import render


def explained(error: Exception) -> str:
    """A fault of our own goes to the host's log, but without its text, which may quote what a visitor typed."""
    if isinstance(error, InputError):
        return error.message
    print(f"{type(error).__name__} in the page:\n", *traceback.format_tb(error.__traceback__), sep="", file=sys.stderr)
    return message(
        "page-fault",
        "This failed because of a fault in vocabscope ({error}). Undo your last change, remove the file that you "
        "added last, or start again.",
        error=type(error).__name__,
    )


def drawn(draw: Callable[[], str]) -> str:
    """A part of the page, or else why it cannot be drawn, with a way out."""
    try:
        return draw()
    except Exception as error:
        return render("failure.html", message=explained(error))
