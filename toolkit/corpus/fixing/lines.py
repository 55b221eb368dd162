"""Gives many lines the fixes that `encode` would give each."""

from collections.abc import Collection, Mapping
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ...diagnosis.fixes.doubts import Doubt
from ...diagnosis.fixes.finishing import finished
from ...pipeline.parts.chunks import Chunk
from ...pipeline.scheme import Scheme
from ..engine.lines import LostUnits, Trial
from ..engine.stretches import Repairer, Repairs, as_replacements
from ..engine.units import UnitTable

_BYTES_KEPT = 80_000_000


class Mended(NamedTuple):
    text: str
    causes: frozenset[str]
    is_whole: bool  # whether it now loses nothing
    doubts: tuple[Doubt, ...] = ()
    refusal: str = ""  # why the toolkit gives up on it


class LineMender:
    def __init__(self, scheme: Scheme, only: Collection[str] | None, settled: Mapping[str, str]) -> None:
        self._scheme, self._table = scheme, UnitTable(Repairer(scheme, only, settled), _BYTES_KEPT)

    def mend(self, texts: list[str]) -> dict[int, Mended]:
        """The lines that lose text, by position. The texts are stripped, and none is empty."""
        if not texts:
            return {}
        self._table.forget_newest()
        lost = LostUnits(self._table, Chunk((), texts))
        in_line = dict(lost.in_line())
        mended: dict[int, Mended] = {}
        trials, slow = [], []
        for line in np.unique(lost.lines).tolist():
            own, others = in_line.get(line, ()), lost.alone(line)
            if own is None or (others is None and not own):
                slow.append(line)
                continue
            repairs = sorted([*own, *(others or ())], key=itemgetter(0)) if own else others or ()
            mended[line] = self._applied(texts[line], repairs)
            if mended[line].causes:
                trials.append(Trial(line, mended[line].text, sum([repair.tokens_left for _, repair in repairs])))
        for line in slow + lost.failed(trials):
            new = self._applied(texts[line], lost.as_encode_does(line)[0])
            run = self._scheme.run(new.text)
            mended[line] = new._replace(is_whole=run.outcome == "ok", refusal=run.refusal)
        return mended

    def _applied(self, line: str, repairs: Repairs) -> Mended:
        causes = frozenset[str]().union(*[repair.causes for _, repair in repairs])
        text = finished(line, as_replacements(repairs), causes, self._scheme).strip()
        is_whole = not any(repair.tokens_left for _, repair in repairs)
        return Mended(text, causes, is_whole, tuple([doubt for _, repair in repairs for doubt in repair.doubts]))
