"""What checking a list returns. Every count and the written file come from here, so that they agree."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...files.keyword_list import KeywordLine
from ...results import Token
from .kinds import Kind
from .readings import Polyphone

_MOST_LINES_NAMED = 10


@dataclass
class Keyword:
    line: KeywordLine
    tokens: list[Token] = field(default_factory=list)
    output: str | None = None  # None where the line has a fault, and empty where it is blank
    faults: list[str] = field(default_factory=list)
    fixed_line: str | None = None
    warnings: list[str] = field(default_factory=list)
    polyphones: list[Polyphone] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)  # how `output` differs from the line

    def as_json(self) -> dict[str, Any]:
        return {
            "line": self.line.number,
            "text": self.line.text,
            "output": self.output,
            "faults": self.faults,
            "fixed_line": self.fixed_line,
            "warnings": self.warnings,
        }


class KeywordList(NamedTuple):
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
        lines_of: dict[str, list[int]] = {}
        for keyword in self.keywords:
            left_out = "Lines with a fault are left out" if keyword.faults else "Blank lines are left out"
            for change in keyword.changes if keyword.output else [left_out]:
                lines_of.setdefault(change, []).append(keyword.line.number)
        return [f"{change} ({_named(numbers)})." for change, numbers in lines_of.items()]

    @property
    def readings(self) -> dict[str, str]:
        """The chosen readings that still have their line. Whoever keeps choices should keep only these."""
        found = (polyphone for keyword in self.keywords for polyphone in keyword.polyphones)
        return {polyphone.key: polyphone.chosen for polyphone in found if polyphone.is_changed}


def _named(numbers: list[int]) -> str:
    listed, more = ", ".join(map(str, numbers[:_MOST_LINES_NAMED])), len(numbers) - _MOST_LINES_NAMED
    return f"line{'s' if len(numbers) > 1 else ''} {listed}" + (f" and {more:,} more" if more > 0 else "")
