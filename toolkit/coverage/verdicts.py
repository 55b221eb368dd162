"""The cause and the fix of a corpus's lost stretches. No context is used, so no line's order matters."""

from collections.abc import Hashable
from typing import NamedTuple

from toolkit.coverage.tally import NO_FIX
from toolkit.diagnosis.fixes import FIX_RULES
from toolkit.diagnosis.problems import Examiner, apply_fixes, is_hopeless
from toolkit.diagnosis.stretches import Stretch, lost_stretches
from toolkit.schemes.base import Scheme

# What a unit needs in order to encode, as bits, so that a line's needs are the OR of its units'.
NEEDS = (NO_FIX, *(rule.cause for rule in FIX_RULES))

_SHORT = 4


class Verdict(NamedTuple):
    cause: str
    source: str
    fix: str | None
    needs: int


class Judge:
    def __init__(self, scheme: Scheme) -> None:
        self._examiner = Examiner(scheme)
        self._verdicts: dict[Hashable, Verdict] = {}
        self._of_part: dict[str, list[Verdict]] = {}

    def verdict(self, stretch: Stretch) -> Verdict:
        key = (stretch.source, *((token.text, token.origin) for token in stretch.tokens))
        if key not in self._verdicts:
            self._verdicts[key] = self._hopeless(stretch) or self._examined(Stretch(stretch.source, stretch.tokens))
        return self._verdicts[key]

    def _hopeless(self, stretch: Stretch) -> Verdict | None:
        """Under the wrong scheme every line is one new unknown phrase, but its words have been seen before."""
        if len(stretch.source) <= _SHORT or not stretch.is_divisible:
            return None
        failing: list[Verdict] = []
        for part in (part.source for part in stretch.parts() if part.source != stretch.source):
            if part not in self._of_part:
                self._of_part[part] = [*map(self.verdict, lost_stretches(self._examiner.scheme.run(part)))]
            failing += self._of_part[part]
            if is_hopeless([verdict.source for verdict in failing if verdict.fix is None]):
                return Verdict(failing[0].cause, stretch.source, None, _bits({NO_FIX}))
        return None

    def _examined(self, stretch: Stretch) -> Verdict:
        found = self._examiner.examine(stretch)
        if any(diagnosis.fix is None for diagnosis in found):
            return Verdict(found[0].causes[0], stretch.source, None, _bits({NO_FIX}))
        causes = {cause for diagnosis in found for cause in diagnosis.causes}
        return Verdict(found[0].causes[0], stretch.source, apply_fixes(stretch.source, found)[0], _bits(causes))


def _bits(needs: set[str]) -> int:
    return sum(1 << NEEDS.index(need) for need in needs)
