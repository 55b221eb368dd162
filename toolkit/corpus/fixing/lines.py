"""Gives many lines the fixes that `encode` would give each."""

from collections.abc import Collection, Mapping
from operator import itemgetter

import numpy as np

from ...diagnosis.fixes.finishing import finished
from ...diagnosis.speech.misreadings import Proofreader
from ...pipeline.parts.chunks import Chunk
from ...pipeline.parts.speaker import Speaker
from ...pipeline.scheme import Scheme
from ...results import MISREADING
from ..engine.lines import LostUnits, Trial
from ..engine.stretches import Repairer, Repairs, as_replacements
from ..engine.units import UnitTable
from .mended import Mended
from .prompts import said_rightly

_BYTES_KEPT = 80_000_000


class LineMender:
    def __init__(self, scheme: Scheme, only: Collection[str] | None, settled: Mapping[str, str]) -> None:
        self._scheme, self._table = scheme, UnitTable(Repairer(scheme, only, settled), _BYTES_KEPT)
        self._settled, self._rewords = settled, only is None or MISREADING in only
        self._proofreader = Proofreader(scheme) if scheme.part(Speaker).reads_text else None

    def mend(self, texts: list[str]) -> dict[int, Mended]:
        """The lines that lose text or are said wrongly, by position. The texts are stripped, and none is empty."""
        mended = self._without_losses(texts)
        if reader := self._proofreader:
            for at, text in enumerate(texts):
                before = mended.get(at) or Mended(text, frozenset(), True)
                if (after := said_rightly(before, reader, self._settled, self._rewords)) != before:
                    mended[at] = after
        return mended

    def _without_losses(self, texts: list[str]) -> dict[int, Mended]:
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
