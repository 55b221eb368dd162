"""Each distinct unit of a corpus, run through its scheme and diagnosed once."""

from array import array
from collections.abc import Hashable, Sequence

from ...pipeline.parts.chunks import Chunk, Units
from ...pipeline.parts.splitter import Splitter
from ...pipeline.scheme import Scheme
from ...results import Token
from .explanations import LossExplainer, loss_of, needs_of
from .tally import Explanation, Loss

_BYTES_A_UNIT, _BYTES_A_LOSS = 200, 900


class UnitTable(dict[Hashable, int]):
    """Maps a unit to its row. The columns are flat arrays, which NumPy reads without copying."""

    def __init__(self, scheme: Scheme) -> None:
        self.scheme = scheme
        self.sizes = array("q")  # tokens
        self.oov_counts = array("q")
        self.needs = array("q")
        self.ids = array("q")  # of the known tokens of all rows, one row after another
        self.id_counts = array("q")
        self.units: list[Hashable] = []
        self.lost: list[Sequence[Token]] = []
        self.in_context = array("b")  # whether the row's explanations must wait for its line
        self.losses: list[tuple[Loss, Explanation | None]] = []  # of all rows, one row after another
        self.loss_counts = array("q")
        self.loss_numbers = array("q")  # one for each of `losses`, the same where the loss is the same
        self._number_of: dict[Loss, int] = {}
        self.explainer = LossExplainer(scheme)
        self.bytes = 0  # an estimate

    def split(self, chunk: Chunk) -> Units:
        return self.scheme.part(Splitter).split(chunk, self.__getitem__)

    def __missing__(self, unit: Hashable) -> int:
        run = self.scheme.part(Splitter).run_unit(unit)
        row = self[unit] = len(self.sizes)
        ids = [token.id for token in run.tokens if token.id is not None and token.status != "oov"]
        self.sizes.append(len(run.tokens))
        self.oov_counts.append(len(run.tokens) - len(ids))
        self.ids.extend(ids)
        self.id_counts.append(len(ids))
        explanations = self.explainer.alone(run) if run.lost else []
        losses: Sequence[tuple[Loss, Explanation | None]] = explanations or [
            (loss_of(token), None) for token in run.lost
        ]
        self.units.append(unit)
        self.lost.append(run.lost or ())
        self.in_context.append(explanations is None)
        self.losses += losses
        self.loss_numbers.extend(self._number_of.setdefault(loss, len(self._number_of)) for loss, _ in losses)
        self.loss_counts.append(len(losses))
        self.needs.append(needs_of(explanations or ()) or int(run.outcome != "ok"))
        self.bytes += _BYTES_A_UNIT + 4 * len(run.text) + 8 * len(ids) + _BYTES_A_LOSS * len(run.lost)
        return row
