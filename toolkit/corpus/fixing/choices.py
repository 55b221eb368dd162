"""The doubts of a corpus by kind, so that each kind can be settled once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ...diagnosis.fixes.doubts import KINDS, Doubt, Form
from ...messages import message

MOST_KINDS = 1_000
_SPELLED_LINES = 20  # of each kind in a batch; the styles of later lines are mostly the same


@dataclass
class OpenChoice:
    kind: str
    lines: int  # in which it is still open
    lines_settled: int
    example: str  # the first transcript that has it
    source: str  # as it is written there
    readings: dict[str, tuple[str, str]]  # for each style, a text of the corpus and what it would become

    @property
    def is_abbreviation(self) -> bool:
        return self.kind not in KINDS

    @property
    def name(self) -> str:
        """What `--choose` takes."""
        return self.source if self.is_abbreviation else self.kind

    @property
    def title(self) -> str:
        return KINDS.get(self.kind) or message("choice-abbreviation", "the abbreviation {text!q}", text=self.source)

    def as_json(self) -> dict[str, Any]:
        readings = [{"style": style, "source": old, "text": new} for style, (old, new) in self.readings.items()]
        return {"kind": self.name, "lines": self.lines, "example": self.example, "readings": readings}


class OpenChoices(dict[str, OpenChoice]):
    def note(self, transcript: str, doubts: Iterable[Doubt]) -> None:
        counted = set()
        for doubt in doubts:
            kind, source, is_settled = doubt.kind, doubt.source, doubt.is_settled
            is_early = kind not in self or self[kind].lines + self[kind].lines_settled < _SPELLED_LINES
            readings = _shown(transcript, source, doubt.forms) if is_early else {}
            new = int((kind, is_settled) not in counted)
            self.add(OpenChoice(kind, 0 if is_settled else new, new if is_settled else 0, transcript, source, readings))
            counted.add((kind, is_settled))

    def add(self, later: OpenChoice) -> None:
        if known := self.get(later.kind):
            known.lines += later.lines
            known.lines_settled += later.lines_settled
            known.readings |= {style: shown for style, shown in later.readings.items() if style not in known.readings}
        elif len(self) < MOST_KINDS or not later.is_abbreviation:
            self[later.kind] = later

    def commonest(self) -> list[OpenChoice]:
        return sorted(self.values(), key=lambda choice: -choice.lines - choice.lines_settled)


def _shown(transcript: str, source: str, forms: Iterable[Form]) -> dict[str, tuple[str, str]]:
    """A style is left out where an earlier one gives the same words. A mark is shown inside its word."""
    first_styles = {text: style for style, text in reversed([*forms])}
    word = None if source[0].isalnum() else re.search(rf"\w+{re.escape(source)}\w+", transcript)
    whole = word[0] if word else source
    return {style: (whole, whole.replace(source, text)) for style, text in forms if first_styles[text] == style}
