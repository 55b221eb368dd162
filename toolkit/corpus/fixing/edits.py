"""A line's fixes as edits, each remembered by all that it depends on."""

import re
from collections.abc import Collection, Hashable, Iterator, Mapping
from itertools import pairwise
from operator import itemgetter

from ...diagnosis.fixes.context import is_ordinary, narrowed, stands_alone
from ...diagnosis.fixes.stretches import Stretch, lost_stretches
from ...diagnosis.line.problems import Examiner, apply_fixes, mend_line
from ...diagnosis.line.wording import Diagnosis
from ...pipeline.scheme import Scheme
from ...results import Token
from ..coverage.in_context import moved
from .units import Edit, LostUnit, Placed

_SPAN = itemgetter(0, 1)
_DIGIT = re.compile(r"\d")
_OF_THE_WHOLE_LINE = frozenset(("unspoken", "refused", "excess"))
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 20_000, 100


class Editor:
    def __init__(self, scheme: Scheme, only: Collection[str] | None, settled: Mapping[str, str]) -> None:
        self._scheme, self._examiner = scheme, Examiner(scheme, settled)
        self._only = None if only is None else frozenset(only)
        self._remembered: dict[Hashable, list[Edit]] = {}

    def afresh(self, line: str) -> tuple[list[Edit], bool]:
        """As `encode` does it; and whether the line then loses nothing."""
        run = self._scheme.run(line)
        if not run.lost:
            return [], run.outcome == "ok"
        found, fixed = mend_line(self._examiner, run)
        chosen = [each for diagnosis in found for each in self._chosen(diagnosis)]
        if chosen == found:
            return [*map(_as_edit, chosen)], fixed is not None
        return [*map(_as_edit, chosen)], self._scheme.run(apply_fixes(line, chosen)[0]).outcome == "ok"

    def quickly(self, line: str, units: Placed) -> list[Edit] | None:
        """From the lost units at their offsets. The edits are in order, and have not been tried in their place."""
        edits: list[Edit] = []
        waiting: list[Token] = []
        is_plain, is_ascii = is_ordinary(line) and not _DIGIT.search(line), line.isascii()
        for offset, unit in units:
            own = self._plan(unit) if unit.edits is None else unit.edits
            if unit.needs_line:
                return None
            if is_plain and (is_ascii or not unit.is_unlisted):
                for start, end, fix, causes, losses, doubt in own:
                    edits.append((start + offset, end + offset, fix, causes, losses, doubt))
                if unit.waiting:
                    waiting += [moved(token, offset) for token in unit.waiting]
            else:
                waiting += [moved(token, offset) for token in unit.lost]
        if not waiting:
            return edits
        edits += [
            edit
            for stretch in lost_stretches(line, waiting, self._scheme.text_language)
            for edit in self._edits(stretch)
        ]
        edits.sort(key=_SPAN)
        return None if any(one[1] > other[0] for one, other in pairwise(edits)) else edits

    def _plan(self, unit: LostUnit) -> list[Edit]:
        origins = {token.origin for token in unit.lost}
        unit.is_unlisted, unit.needs_line = "unlisted" in origins, not origins or bool(origins & _OF_THE_WHOLE_LINE)
        if unit.needs_line:
            unit.edits = []
            return []
        edits: list[Edit] = []
        waiting: list[Token] = []
        unsettled = [] if unit.parts else [*unit.lost]
        for offset, part in unit.parts:
            edits += _shifted(self._plan(part) if part.edits is None else part.edits, offset)
            unsettled += [moved(token, offset) for token in part.waiting]
        for stretch in lost_stretches(unit.text, unsettled, self._scheme.text_language):
            if unit.is_word or stands_alone(stretch.source, self._scheme.vocab, self._scheme.text_language):
                edits += self._edits(stretch)
            else:
                waiting += stretch.tokens
        unit.edits, unit.waiting = _joined(sorted(edits, key=_SPAN)), waiting
        return unit.edits

    def _edits(self, stretch: Stretch) -> list[Edit]:
        narrow = narrowed(stretch, self._scheme.vocab)
        key = (narrow[0], *narrow[3:], *[(token.text, token.origin) for token in stretch.tokens])
        if (edits := self._remembered.get(key)) is None:
            found = self._examiner.examine(stretch._replace(start=0))
            edits = [_as_edit(each) for diagnosis in found for each in self._chosen(diagnosis)]
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            if len(stretch.source) <= _LONGEST_REMEMBERED:
                self._remembered[key] = edits
        return _shifted(edits, stretch.start)

    def _chosen(self, diagnosis: Diagnosis) -> Iterator[Diagnosis]:
        """A stretch such as `hello,` may need two kinds of fix, of which one was chosen."""
        if self._only is None or diagnosis.fix is None or self._only.issuperset(diagnosis.causes):
            yield diagnosis
            return
        parts = [*diagnosis.stretch._replace(dotted=()).parts()]
        if len(parts) < 2 or self._only.isdisjoint(diagnosis.causes) or not diagnosis.stretch.is_divisible:
            yield diagnosis._replace(fix=None)
            return
        for part in parts:
            if lost := self._scheme.run(part.source).lost:
                for each in self._examiner.examine(part._replace(tokens=tuple(lost))):
                    yield each if self._only.issuperset(each.causes) else each._replace(fix=None)


def _shifted(edits: list[Edit], by: int) -> list[Edit]:
    return [(start + by, end + by, fix, causes, losses, doubt) for start, end, fix, causes, losses, doubt in edits]


def _joined(edits: list[Edit]) -> list[Edit]:
    """Fixes that touch become one, which is quicker to apply."""
    joined: list[Edit] = []
    for start, end, fix, causes, losses, doubt in edits:
        if joined and fix is not None and (last := joined[-1])[2] is not None and last[1] == start:
            joined[-1] = (
                last[0],
                end,
                last[2] + fix,
                last[3] if causes <= last[3] else last[3] | causes,
                last[4] + losses,
                last[5] or doubt,
            )
        else:
            joined.append((start, end, fix, causes, losses, doubt))
    return joined


def _as_edit(diagnosis: Diagnosis) -> Edit:
    return (
        *diagnosis.stretch.span,
        diagnosis.fix,
        frozenset(diagnosis.causes),
        len(diagnosis.stretch.tokens),
        diagnosis.doubt,
    )
