"""What was done to a corpus."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...diagnosis.fixes.rules import FIX_RULES
from ...drawable import Drawable
from ...files.corpus.batches import Broken, file_key
from ...files.corpus.summary import CorpusSummary
from ...messages import Message, message
from ...results import MISREADING, Setup
from ..refusals import first_of_each
from .choices import OpenChoice, OpenChoices

OWN_RULE = "replace"  # the cause of a change that a user's rule made
FIX_CAUSES: Mapping[str, Message] = {rule.cause: rule.action for rule in FIX_RULES} | {
    MISREADING: message("action-misreading", "writing out what the voice says wrongly")
}
# Every key that a report's `changes` may have.
CHANGE_ACTIONS: Mapping[str, Message] = {OWN_RULE: message("action-replace", "applying your own rules"), **FIX_CAUSES}

_MENDED_EXAMPLES, _UNMENDED_EXAMPLES, _BROKEN_KEPT = 20, 10, 20


class Change(NamedTuple):
    """A transcript as it was and as it was written. A rejected one is written as it was."""

    line: int
    before: str
    after: str
    causes: tuple[str, ...]
    is_mended: bool  # whether it now loses nothing
    file: str | None = None  # None if the corpus is one file

    def as_json(self) -> dict[str, Any]:
        own = {"line": self.line, "before": self.before, "after": self.after, "causes": list(self.causes)}
        return own | {"is_mended": self.is_mended} | file_key(self.file)


@dataclass
class Counts:
    """A line is a transcript, as in a coverage report."""

    lines: int = 0
    lines_fixed: int = 0  # changed in the output, wholly mended or not
    lines_partly_mended: int = 0  # changed, and still losing text
    lines_rejected: int = 0
    lines_still_losing: int = 0  # of those in the output
    lines_unwritable: int = 0  # left unchanged, since the new text is empty or does not suit its record or the encoding
    broken_records: int = 0
    changes: Counter[str] = field(default_factory=Counter)  # lines by cause
    examples: list[Change] = field(default_factory=list)
    broken: list[Broken] = field(default_factory=list)  # the first, with their lines
    refusals: list[Broken] = field(default_factory=list)  # why the toolkit gives up, with a line for each reason
    choices: OpenChoices = field(default_factory=OpenChoices)

    def add(self, other: "Counts") -> None:
        self.lines += other.lines
        self.lines_fixed += other.lines_fixed
        self.lines_partly_mended += other.lines_partly_mended
        self.lines_rejected += other.lines_rejected
        self.lines_still_losing += other.lines_still_losing
        self.lines_unwritable += other.lines_unwritable
        self.broken_records += other.broken_records
        self.changes = Counter(dict(sorted((self.changes + other.changes).items(), key=lambda row: (-row[1], row[0]))))
        self.examples = first_examples(self.examples + other.examples)
        self.broken = (self.broken + other.broken)[:_BROKEN_KEPT]
        self.refusals = first_of_each(self.refusals + other.refusals)
        for choice in other.choices.values():
            self.choices.add(choice)


def first_examples(changes: list[Change]) -> list[Change]:
    room, kept = {True: _MENDED_EXAMPLES, False: _UNMENDED_EXAMPLES}, []
    for change in changes:
        if room[change.is_mended]:
            room[change.is_mended] -= 1
            kept.append(change)
    return kept


@dataclass(kw_only=True)
class FixReport(Counts, Drawable):
    setup: Setup
    corpus: CorpusSummary
    progress: float = 0.0
    mended: Any = field(default=None, repr=False)  # the new lines, if they were in memory and there was no output

    @property
    def open_choices(self) -> list[OpenChoice]:
        return sorted((choice for choice in self.choices.values() if choice.lines), key=lambda choice: -choice.lines)

    @property
    def outcomes(self) -> dict[str, int]:
        """Each line is counted once, so these add up to `lines`."""
        unmended = self.lines_still_losing - self.lines_partly_mended
        return {
            "already_fine": self.lines - self.lines_fixed - unmended - self.lines_rejected,
            "wholly_mended": self.lines_fixed - self.lines_partly_mended,
            "partly_mended": self.lines_partly_mended,
            "not_mended": unmended,
            "rejected": self.lines_rejected,
        }

    def as_json(self) -> dict[str, Any]:
        return {
            "scheme": self.setup.scheme,
            "model": self.setup.model,
            "layout": self.corpus.layout_name,
            "corpus": self.corpus.as_json(),
            "lines": self.lines,
            "lines_fixed": self.lines_fixed,
            "lines_rejected": self.lines_rejected,
            "lines_still_losing": self.lines_still_losing,
            "lines_unwritable": self.lines_unwritable,
            "broken_records": self.broken_records,
            "broken": [each.as_json() for each in self.broken],
            "outcomes": self.outcomes,
            "changes": dict(self.changes),
            **({"refusals": [each.as_json() for each in self.refusals]} if self.refusals else {}),
            "open_choices": [choice.as_json() for choice in self.open_choices],
            "examples": [example.as_json() for example in self.examples],
            **self.setup.basis.as_json(),
        }
