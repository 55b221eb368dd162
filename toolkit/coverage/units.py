"""Each distinct unit of a corpus, run through its scheme and diagnosed once."""

from array import array
from collections.abc import Hashable

from toolkit.coverage.tally import Loss
from toolkit.coverage.verdicts import Judge, Verdict
from toolkit.diagnosis.stretches import lost_stretches
from toolkit.results import Token
from toolkit.schemes.base import Scheme

_BYTES_A_UNIT, _BYTES_A_LOSS = 150, 800


class UnitTable(dict[Hashable, int]):
    """Maps a unit to its row. The columns are flat arrays, which NumPy reads without copying."""

    def __init__(self, scheme: Scheme) -> None:
        self.scheme = scheme
        self.sizes = array("q")  # tokens
        self.oov_counts = array("q")
        self.needs = array("q")
        self.ids = array("q")  # of the known tokens of all rows, one row after another
        self.id_counts = array("q")
        self.losses: list[tuple[Loss, Verdict]] = []  # likewise
        self.loss_counts = array("q")
        self.loss_numbers = array("q")  # one for each of `losses`, the same where the loss is the same
        self._number_of: dict[Loss, int] = {}
        self._judge = Judge(scheme)
        self.bytes = 0  # an estimate

    def __missing__(self, unit: Hashable) -> int:
        run = self.scheme.run_unit(unit)
        row = self[unit] = len(self.sizes)
        ids = [token.id for token in run.tokens if token.id is not None and token.status != "oov"]
        self.sizes.append(len(run.tokens))
        self.oov_counts.append(len(run.tokens) - len(ids))
        self.ids.extend(ids)
        self.id_counts.append(len(ids))
        needs, losses_before = 0, len(self.losses)
        for stretch in lost_stretches(run):
            verdict = self._judge.verdict(stretch)
            needs |= verdict.needs
            for loss in map(_loss, stretch.tokens):
                self.losses.append((loss, verdict))
                self.loss_numbers.append(self._number_of.setdefault(loss, len(self._number_of)))
        self.loss_counts.append(len(self.losses) - losses_before)
        self.needs.append(needs or int(run.outcome != "ok"))
        self.bytes += _BYTES_A_UNIT + 4 * len(run.text) + 8 * len(ids) + _BYTES_A_LOSS * len(run.lost)
        return row


def _loss(token: Token) -> Loss:
    if token.origin in ("deleted", "refused"):
        return Loss(token.text, "text")
    return Loss(token.text, "word" if token.origin == "unlisted" else "token")
