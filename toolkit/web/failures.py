"""What a visitor is told when something fails, so that no failure takes the page away."""

import sys
import traceback
from collections.abc import Callable

from ..errors import InputError
from ..messages import message
from .html import render


def explained(error: Exception) -> str:
    """The message for the visitor. A bug is logged without its text, which may quote what the visitor typed."""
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
    """Draws a part of the page. If that fails, it draws the reason and a button to start again."""
    try:
        return draw()
    except Exception as error:
        return render("failure.html", message=explained(error))
