"""What checking a list returns. Every count and the written file come from here, so that they agree."""

from dataclasses import dataclass, field
from typing import Any

from ...drawable import Drawable
from ...files.keyword_list import KeywordLine
from ...messages import Message, message, plural
from ...pipeline.parts.keyword_file import Purpose
from ...results import Basis, Token
from .kinds import Kind
from .purposes import QUESTION
from .readings import Polyphone

_MOST_LINES_NAMED = 10
_FAULTY = message("change-faulty", "Lines with a fault are left out.")
_BLANK = message("change-blank", "Blank lines are left out.")
_UNKNOWN = message("change-unknown", "Lines whose tokens only the BPE model knows are left out.")


@dataclass
class Keyword:
    line: KeywordLine
    tokens: list[Token] = field(default_factory=list)
    output: str | None = None  # None if the line has a fault or its tokens are not known, and empty if it is blank
    faults: list[str] = field(default_factory=list)
    fixed_line: str | None = None
    warnings: list[str] = field(default_factory=list)
    polyphones: list[Polyphone] = field(default_factory=list)
    changes: list[Message] = field(default_factory=list)  # how `output` differs from the line
    fails_as_typed: bool = False  # only `output` works in the toolkit
    is_fixed: bool = False  # `output` was made from `fixed_line`

    def as_json(self) -> dict[str, Any]:
        return {
            "line": self.line.number,
            "text": self.line.text,
            "output": self.output,
            "faults": self.faults,
            "fixed_line": self.fixed_line,
            "fixed": self.is_fixed,
            "warnings": self.warnings,
        }


@dataclass(frozen=True)
class KeywordList(Drawable):
    kind: Kind
    keywords: list[Keyword]
    file_name: str
    notes: list[str]  # about the list as a whole
    scheme: str
    purpose: Purpose
    has_weights: bool
    headline: str | None = None  # takes the place of the count of usable lines, where that would mislead
    basis: Basis | None = None  # `check_keywords` gives every result one
    alternative: "KeywordList | None" = None  # the answer for the other purpose, where the files leave that open

    @property
    def filled(self) -> list[Keyword]:
        return [keyword for keyword in self.keywords if keyword.line.text.strip()]

    @property
    def usable(self) -> list[Keyword]:
        return [keyword for keyword in self.keywords if keyword.output]

    @property
    def fixable(self) -> list[Keyword]:
        return [keyword for keyword in self.keywords if keyword.fixed_line and not keyword.is_fixed]

    def as_json(self) -> list[dict[str, Any]]:
        """One object for each line that is not blank."""
        head = {"scheme": self.scheme, "purpose": self.purpose, "kind": self.kind}
        tail = {
            "notes": [*filter(None, [self.headline, QUESTION if self.alternative else None]), *self.notes],
            **(self.basis.as_json() if self.basis else {}),
        }
        others = self.alternative.as_json() if self.alternative else [None] * len(self.filled)
        return [
            head | keyword.as_json() | tail | {"alternative": other}
            for keyword, other in zip(self.filled, others, strict=True)
        ]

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
        """The chosen readings that still have their line."""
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
