"""What checking a list returns. Every count and the written file come from here, so that they agree."""

from dataclasses import dataclass, field
from typing import Any

from ...drawable import Drawable
from ...files.keyword_list import KeywordLine
from ...messages import Message, message, plural
from ...results import Token
from .kinds import Kind
from .readings import Polyphone

_MOST_LINES_NAMED = 10
_FAULTY = message("change-faulty", "Lines with a fault are left out.")
_BLANK = message("change-blank", "Blank lines are left out.")
_UNKNOWN = message("change-unknown", "Lines whose tokens only the BPE model knows are left out.")


@dataclass
class Keyword:
    line: KeywordLine
    tokens: list[Token] = field(default_factory=list)
    output: str | None = (
        None  # None where the line has a fault or its tokens are not known, and empty where it is blank
    )
    faults: list[str] = field(default_factory=list)
    fixed_line: str | None = None
    warnings: list[str] = field(default_factory=list)
    polyphones: list[Polyphone] = field(default_factory=list)
    changes: list[Message] = field(default_factory=list)  # how `output` differs from the line

    def as_json(self) -> dict[str, Any]:
        return {
            "line": self.line.number,
            "text": self.line.text,
            "output": self.output,
            "faults": self.faults,
            "fixed_line": self.fixed_line,
            "warnings": self.warnings,
        }


@dataclass(frozen=True)
class KeywordList(Drawable):
    kind: Kind
    keywords: list[Keyword]
    file_name: str
    notes: list[str]  # about the list as a whole

    @property
    def filled(self) -> list[Keyword]:
        return [keyword for keyword in self.keywords if keyword.line.text.strip()]

    @property
    def usable(self) -> list[Keyword]:
        return [keyword for keyword in self.keywords if keyword.output]

    @property
    def file(self) -> str:
        return "".join(f"{keyword.output}\n" for keyword in self.usable)

    @property
    def changes(self) -> list[str]:
        """What the file changes or leaves out, in sentences that name the lines."""
        lines_of: dict[str, tuple[Message, list[int]]] = {}
        for keyword in self.keywords:
            left_out = _FAULTY if keyword.faults else _UNKNOWN if keyword.output is None else _BLANK
            for change in keyword.changes if keyword.output else [left_out]:
                lines_of.setdefault(change.code, (change, []))[1].append(keyword.line.number)
        return [_with_lines(change, numbers) for change, numbers in lines_of.values()]

    @property
    def readings(self) -> dict[str, str]:
        """The chosen readings that still have their line. Whoever keeps choices should keep only these."""
        found = (polyphone for keyword in self.keywords for polyphone in keyword.polyphones)
        return {polyphone.key: polyphone.chosen for polyphone in found if polyphone.is_changed}


def _with_lines(change: Message, numbers: list[int]) -> Message:
    lines, more = numbers[:_MOST_LINES_NAMED], len(numbers) - _MOST_LINES_NAMED
    if more > 0:
        return message(
            "change-many-lines", "{change} See lines {lines} and {more:,} more.", change=change, lines=lines, more=more
        )
    return plural(
        "change-lines",
        "{change} See line {lines}.",
        "{change} See lines {lines}.",
        len(lines),
        change=change,
        lines=lines,
    )
