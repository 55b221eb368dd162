"""Lines for people, in the reader's language."""

import sys
from contextlib import AbstractContextManager, redirect_stdout
from unicodedata import east_asian_width

from ..files.output import is_standard_output
from ..messages import message, printable
from ..translation import translated


def say(*lines: str) -> None:
    for line in lines:
        print(printable(translated(line)))


def reports_aside(*outputs: str | None) -> AbstractContextManager[object]:
    """Where one of the outputs is standard output, all that is printed goes to standard error instead."""
    return redirect_stdout(sys.stderr if any(map(is_standard_output, outputs)) else sys.stdout)


def warn(text: str) -> None:
    print(f"vocabscope: {translated(text)}", file=sys.stderr)


def with_flag(text: str, flag: str | None) -> str:
    return message("cli-flag", "{text} The flag for that is {flag}.", text=text, flag=flag) if flag else text


def indented(text: str) -> str:
    return f"  {translated(text)}"


def row(heading: str, value: str, width: int) -> str:
    """An indented line, whose value starts `width` columns after its heading does."""
    return f"  {padded(heading, width)}{translated(value)}"


def padded(text: str, width: int) -> str:
    return translated(text) + " " * (width - columns(text))


def columns(text: str) -> int:
    """On a terminal, a Chinese character is two columns wide."""
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in translated(text))
