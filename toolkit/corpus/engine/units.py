"""Each distinct unit of a corpus, run through its scheme and diagnosed once."""

from array import array
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ...diagnosis.fixes.context import is_own_context
from ...diagnosis.fixes.finishing import replaced
from ...pipeline.parts.chunks import Chunk, Units
from ...pipeline.parts.splitter import CharacterSplitter, Splitter
from ...pipeline.scheme import Run
from ...results import Token
from .stretches import Repairer, Repairs, as_replacements

# A repair counts once for a unit. A word that loses each letter has many, but shares them with all other words.
_BYTES_A_UNIT, _BYTES_A_LOSS, _BYTES_A_REPAIR = 200, 200, 300
OF_THE_WHOLE_LINE = frozenset(("unspoken", "refused", "excess"))  # origins of losses that no unit can judge


class Unit(NamedTuple):
    key: Hashable
    length: int
    lost: Sequence[Token]
    repairs: Repairs | None  # None if they depend on its line


class UnitTable(dict[Hashable, int]):
    """Maps a unit to its row. The columns are flat arrays, which NumPy reads without copying."""

    def __init__(self, repairer: Repairer, most_bytes: float) -> None:
        self.repairer, self._most_bytes = repairer, most_bytes
        self._splitter = repairer.scheme.part(Splitter)
        self.units: list[Unit] = []
        self.sizes = array("q")  # in tokens
        self.blanks = array("q")  # among those tokens
        self.loss_counts = array("q")  # at least 1 if the toolkit does not encode the unit
        self.waits = array("b")  # whether its repairs depend on its line
        self.id_counts = array("q")
        self.ids = array("q")  # of the known tokens of all rows, one row after another
        self._bytes = array("q")  # an estimate for all rows up to this one

    def split(self, chunk: Chunk) -> Units:
        return self._splitter.split(chunk, self.__getitem__)

    def forget_newest(self) -> None:
        """Keeps the table within its memory. The units that came first are mostly the commonest."""
        if not self._bytes or self._bytes[-1] <= self._most_bytes:
            return
        kept = sum(size <= self._most_bytes * 0.75 for size in self._bytes)
        for unit in self.units[kept:]:
            del self[unit.key]
        del self.ids[sum(self.id_counts[:kept]) :]
        for column in (self.units, self.sizes, self.blanks, self.loss_counts, self.waits, self.id_counts, self._bytes):
            del column[kept:]

    def __missing__(self, key: Hashable) -> int:
        run = self._splitter.run_unit(key)
        repairs = self._repairs_alone(run) if run.outcome != "ok" else ()
        ids = [token.id for token in run.tokens if token.id is not None and token.status != "oov"]
        self.units.append(Unit(key, len(run.text), run.lost or (), repairs))
        self.sizes.append(len(run.tokens))
        self.blanks.append(sum(token.origin == "blank" for token in run.tokens))
        self.loss_counts.append(len(run.lost) or int(run.outcome != "ok"))
        self.waits.append(repairs is None)
        self.id_counts.append(len(ids))
        self.ids.extend(ids)
        size = _BYTES_A_UNIT + 4 * len(run.text) + 8 * len(ids)
        size += _BYTES_A_LOSS * len(run.lost) + _BYTES_A_REPAIR * bool(run.lost)
        self._bytes.append(size + (self._bytes[-1] if self._bytes else 0))
        return self.setdefault(key, len(self.units) - 1)

    def _repairs_alone(self, run: Run) -> Repairs | None:
        """The repairs of a unit, if they are the same in every ordinary line."""
        repairer, splitter = self.repairer, self._splitter
        if not run.lost or any(token.origin in OF_THE_WHOLE_LINE for token in run.lost):
            return None
        is_word = isinstance(splitter, CharacterSplitter) and splitter.place_of(run.text[0]) == "in word"
        if is_word and not is_own_context(run.text, repairer.scheme.text_language):
            return None
        stretches = repairer.stretches(run.text, run.lost)
        if not (is_word or all(repairer.stands_alone(each.source) or repairer.given_up(each) for each in stretches)):
            return None
        repairs = [(stretch.start, repairer.repair(stretch)) for stretch in stretches]
        if any(repair.tokens_left for _, repair in repairs):
            return repairs
        fixed = replaced(run.text, as_replacements(repairs)).strip()
        is_tried = not fixed or fixed == repairs[0][1].text
        return repairs if is_tried or splitter.run_unit(fixed).outcome == "ok" else None
