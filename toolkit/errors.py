"""The one exception that bad input raises, and the wording of messages."""

from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy.

    It is shown on the page too, so it names no flag. The command line adds `flag`, where one is the remedy.
    """

    def __init__(self, message: str, flag: str | None = None) -> None:
        super().__init__(message)
        self.flag = flag


def file_error(name: str, problem: str, line: int | None = None, flag: str | None = None) -> InputError:
    place = name if line is None else f"{name}, line {line}"
    return InputError(f"{place}: {problem}", flag)


def choice_error(what: str, given: str, choices: Iterable[str]) -> InputError:
    return InputError(f"There is no {what} {quote(given)}. Choose from: {', '.join(choices) or 'none'}.")


def quote(text: str, limit: int = 40) -> str:
    """Users' text for a message: short, and with invisible characters spelled out."""
    return f"“{printable(text[:limit])}{'…' if len(text) > limit else ''}”"


def printable(text: str) -> str:
    """On a terminal, a control character could hide or repaint what is around it."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else f"<U+{ord(char):04X}>" for char in text)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
