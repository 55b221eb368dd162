"""Each distinct unit of a corpus, run through its scheme and diagnosed once."""

from array import array
from collections.abc import Hashable
from typing import NamedTuple

from toolkit.coverage.tally import NO_FIX, Loss
from toolkit.diagnosis.fixes import FIX_RULES
from toolkit.diagnosis.problems import Examiner, apply_fixes
from toolkit.diagnosis.stretches import Stretch, lost_stretches
from toolkit.results import Token
from toolkit.schemes.base import Scheme

# What a unit needs in order to encode, as bits, so that a line's needs are the OR of its units'.
NEEDS = (NO_FIX, *(rule.cause for rule in FIX_RULES))

_BYTES_A_UNIT, _BYTES_A_LOSS = 150, 400


class Verdict(NamedTuple):
    cause: str
    source: str
    fix: str | None
    needs: int


class UnitTable(dict[Hashable, int]):
    """Maps a unit to its row. The columns are flat arrays, which NumPy reads without copying."""

    def __init__(self, scheme: Scheme) -> None:
        self.scheme = scheme
        self.sizes = array("q")  # tokens
        self.oov_counts = array("q")
        self.needs = array("q")
        self.ids = array("q")  # of the known tokens of all rows, one row after another
        self.id_counts = array("q")
        self.losses: dict[int, list[tuple[Loss, Verdict]]] = {}
        self._verdicts: dict[Hashable, Verdict] = {}
        self.bytes = 0  # an estimate

    def __missing__(self, unit: Hashable) -> int:
        run = self.scheme.run_unit(unit)
        row = self[unit] = len(self.sizes)
        ids = [token.id for token in run.tokens if token.id is not None and token.status != "oov"]
        self.sizes.append(len(run.tokens))
        self.oov_counts.append(len(run.tokens) - len(ids))
        self.ids.extend(ids)
        self.id_counts.append(len(ids))
        needs = 0
        for stretch in lost_stretches(run):
            verdict = self._verdict(stretch)
            needs |= verdict.needs
            self.losses.setdefault(row, []).extend((_loss(token), verdict) for token in stretch.tokens)
        self.needs.append(needs or int(run.outcome != "ok"))
        self.bytes += _BYTES_A_UNIT + 4 * len(run.text) + 8 * len(ids) + _BYTES_A_LOSS * len(run.lost)
        return row

    def _verdict(self, stretch: Stretch) -> Verdict:
        # Without its context, so that the result does not depend on which line came first.
        key = (stretch.source, *((token.text, token.origin) for token in stretch.tokens))
        if key not in self._verdicts:
            found = Examiner(self.scheme).examine(Stretch(stretch.source, stretch.tokens))
            fixed = all(diagnosis.fix is not None for diagnosis in found)
            causes = {cause for diagnosis in found for cause in diagnosis.causes} if fixed else {NO_FIX}
            self._verdicts[key] = Verdict(
                found[0].causes[0],
                stretch.source,
                apply_fixes(stretch.source, found)[0] if fixed else None,
                sum(1 << NEEDS.index(cause) for cause in causes),
            )
        return self._verdicts[key]


def _loss(token: Token) -> Loss:
    if token.origin in ("deleted", "refused"):
        return Loss(token.text, "text")
    return Loss(token.text, "word" if token.origin == "unlisted" else "token")
