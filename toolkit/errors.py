"""The one exception that bad input raises."""

from collections.abc import Iterable

from .messages import message
from .messages import printable as printable
from .messages import quote as quote

_LONGEST_ERROR = 300


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy.

    It is shown on the page too, so it names no flag. The command line adds `flag`, where one is the remedy.
    """

    def __init__(self, message: str, flag: str | None = None) -> None:
        super().__init__(message)
        self.message, self.flag = message, flag


def described(error: BaseException) -> str:
    """`ValueError("no tone.")` gives `ValueError: no tone`."""
    text = " ".join(str(error).split())[:_LONGEST_ERROR].removesuffix(".")
    return printable(f"{type(error).__name__}: {text}" if text else type(error).__name__)


def file_error(name: str, problem: str, line: int | None = None, flag: str | None = None) -> InputError:
    if line is None:
        return InputError(message("in-file", "{file}: {problem}", file=name, problem=problem), flag)
    return InputError(message("in-line", "{file}, line {line}: {problem}", file=name, line=line, problem=problem), flag)


def choice_error(what: str, given: str, choices: Iterable[str]) -> InputError:
    if not (choices := tuple(choices)):
        return InputError(message("no-choices", "There is no {what} {given!q}, nor any other.", what=what, given=given))
    return InputError(
        message(
            "no-such", "There is no {what} {given!q}. Choose from: {choices}.", what=what, given=given, choices=choices
        )
    )
