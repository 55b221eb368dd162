"""Gives many lines the fixes that `encode` would give each."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ...diagnosis.fixes.doubts import Doubt
from ...diagnosis.fixes.finishing import Replacement, finished
from ...pipeline.scheme import Scheme
from .edits import Editor
from .units import Edit, LossTable

_BYTES_KEPT = 60_000_000


class Mended(NamedTuple):
    text: str
    causes: frozenset[str]
    is_whole: bool  # whether it now loses nothing
    doubts: tuple[Doubt, ...] = ()


class LineMender:
    def __init__(self, scheme: Scheme, only: Collection[str] | None, settled: Mapping[str, str]) -> None:
        self._scheme, self._editor, self._table = scheme, Editor(scheme, only, settled), LossTable(scheme)

    def mend(self, texts: list[str]) -> dict[int, Mended]:
        """The lines that lose text, by position. The texts are stripped, and none is empty."""
        if self._table.bytes > _BYTES_KEPT:
            self._table = LossTable(self._scheme)
        mended: dict[int, Mended] = {}
        trials: list[tuple[int, Mended, int]] = []
        for at, lost in self._table.lost_units(texts):
            if not lost or (edits := self._editor.quickly(texts[at], lost)) is None:
                mended[at] = self._afresh(texts[at])
                continue
            trial, left = self._applied(texts[at], edits)
            if not trial.causes:
                mended[at] = trial
            elif trial.text:
                trials.append((at, trial, left))
            else:
                mended[at] = self._afresh(texts[at])
        # A fix that is clean alone can fail in its place. Its line then loses more than was left unfixed.
        for (at, trial, left), losses in zip(trials, self._table.losses([t.text for _, t, _ in trials]), strict=True):
            mended[at] = trial if losses == left else self._afresh(texts[at])
        return mended

    def _afresh(self, line: str) -> Mended:
        edits, is_whole = self._editor.afresh(line)
        return self._applied(line, edits)[0]._replace(is_whole=is_whole)

    def _applied(self, line: str, edits: Sequence[Edit]) -> tuple[Mended, int]:
        """The line with these fixes, and the number of losses that have none."""
        fixes = [Replacement(start, end, fix) for start, end, fix, *_ in edits if fix is not None]
        causes = frozenset[str]().union(*[edit[3] for edit in edits if edit[2] is not None])
        left = sum(edit[4] or 1 for edit in edits if edit[2] is None)
        doubts = tuple(edit[5] for edit in edits if edit[5])
        return Mended(finished(line, fixes, causes, self._scheme).strip(), causes, not left, doubts), left
