"""Counts the errors of some pairs at each step. Tallies add up, so that workers can share a corpus."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress, zip_longest
from operator import itemgetter
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from ...files.corpus.batches import file_key, line_heading
from ...files.corpus.utterances import Utterance
from ...messages import plural
from .numbers import has_digit, has_readings
from .pairing import Pair
from .rewriting import Lines, with_marks_matched, with_numbers_matched
from .words import Folding, split, without_markers

STEPS = ("raw", "case", "punctuation", "numbers")
WORST_LINES = 20

_KIND = itemgetter(0)


class Column(NamedTuple):
    """A word of the reference above a word of the hypothesis. One of them is empty for a deletion or an insertion."""

    reference: str
    hypothesis: str
    is_error: bool


class ScoredLine(NamedTuple):
    reference: Utterance
    hypothesis: str
    words: int
    errors: int  # after all steps
    columns: list[Column]

    @property
    def heading(self) -> str:
        said = self.reference
        return plural(
            "score-line",
            "{name}: {count:,} error",
            "{name}: {count:,} errors",
            self.errors,
            name=said.key[-60:] if said.key else line_heading(said.line, said.file),
        )

    def as_json(self) -> dict[str, Any]:
        said = self.reference
        texts = {"reference": said.text, "hypothesis": self.hypothesis}
        counts = {"words": self.words, "errors": self.errors}
        columns = [each._asdict() for each in self.columns]
        return {"key": said.key, "line": said.line, **file_key(said.file), **texts, **counts, "alignment": columns}


@dataclass
class Tally:
    words: Counter[str] = field(default_factory=Counter)  # of the references, by step
    edits: dict[str, Counter[str]] = field(default_factory=lambda: {step: Counter() for step in STEPS})
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    worst: list[ScoredLine] = field(default_factory=list)
    lines_wrong: int = 0  # after all steps
    lines_with_numbers: int = 0  # in which the two sides have different digits
    # These three are about the references' words after the steps, as they are written. Only a model needs them.
    written: Counter[str] = field(default_factory=Counter)
    missed: Counter[str] = field(default_factory=Counter)
    examples: dict[str, Utterance] = field(default_factory=dict)

    def add(self, later: "Tally") -> None:
        for step in STEPS:
            self.edits[step].update(later.edits[step])
        for name in ("words", "confusions", "written", "missed"):
            getattr(self, name).update(getattr(later, name))
        self.worst = sorted([*self.worst, *later.worst], key=lambda line: -line.errors)[:WORST_LINES]
        self.lines_wrong += later.lines_wrong
        self.lines_with_numbers += later.lines_with_numbers
        for word, example in later.examples.items():
            self.examples.setdefault(word, example)


class _Alignment(NamedTuple):
    """Two lines without their case and their punctuation."""

    lines: Lines
    said: list[str]  # the words as they are written, less those that are only marks
    heard: list[str]
    edits: list[Any]  # RapidFuzz's: the kind, and the position on each side

    def wrong_words(self) -> list[str]:
        said = [self.said[at] for kind, at, _ in self.edits if kind != "insert"]
        return said + [self.heard[at] for kind, _, at in self.edits if kind != "delete"]


class Scorer:
    def __init__(self, language: str, counts_words: bool) -> None:
        self._language, self._counts_words, self._folding = language, counts_words, Folding(language)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker keeps its scorer from batch to batch, with the words that it remembers."""
        return _scorer_of_worker, (self._language, self._counts_words)

    def tally(self, pairs: Sequence[Pair]) -> Tally:
        tally, wrong = Tally(), []
        kinds: dict[str, list[str]] = {step: [] for step in STEPS}  # of all edits, which are counted at the end
        for reference, hypothesis in pairs:
            words, last = self._steps(tally, kinds, (reference.text or "", hypothesis or ""))
            self._count_words(tally, reference, last)
            if last.edits and hypothesis is not None:
                wrong.append((reference, hypothesis, words, last))
        tally.edits = {step: Counter(kinds[step]) for step in STEPS}
        tally.worst = [
            ScoredLine(reference, hypothesis, words, len(last.edits), [*self._columns(last)])
            for reference, hypothesis, words, last in heapq.nlargest(WORST_LINES, wrong, lambda at: len(at[3].edits))
        ]
        return tally

    def _steps(self, tally: Tally, kinds: dict[str, list[str]], lines: Lines) -> tuple[int, _Alignment]:
        """Counts a pair at each step. A reference keeps its number of words, however its numbers are read."""
        folding, said, heard = self._folding, split(lines[0]), split(lines[1])
        raw = Levenshtein.editops(said, heard).as_list()
        case = raw and Levenshtein.editops([*map(folding.caseless, said)], [*map(folding.caseless, heard)]).as_list()
        written = len(said)
        if "<|" in lines[0] or "<|" in lines[1]:
            lines = without_markers(lines[0]), without_markers(lines[1])
            said, heard = split(lines[0]), split(lines[1])
        bare = marked = last = self._aligned(lines, said, heard)
        if any(map(folding.inner_marks, bare.wrong_words())):
            marked = last = self._better(bare, with_marks_matched(lines, folding))
        if marked.edits and has_readings(lines[0] + lines[1]):
            last = self._better(marked, with_numbers_matched(lines, folding, self._language))
            digits = ({*map(folding.bare, filter(has_digit, side))} for side in (said, heard))
            tally.lines_with_numbers += bool(lines[1]) and next(digits) != next(digits)
        counts = (written, written, len(bare.said), len(bare.said))
        for step, count, edits in zip(STEPS, counts, (raw, case, marked.edits, last.edits), strict=True):
            tally.words[step] += count
            kinds[step] += map(_KIND, edits)
        tally.lines_wrong += bool(last.edits)
        return len(bare.said), last

    def _aligned(self, lines: Lines, said: list[str], heard: list[str]) -> _Alignment:
        ours, theirs = [*map(self._folding.bare, said)], [*map(self._folding.bare, heard)]
        edits = Levenshtein.editops([*filter(None, ours)], [*filter(None, theirs)]).as_list()
        return _Alignment(lines, [*compress(said, ours)], [*compress(heard, theirs)], edits)

    def _better(self, old: _Alignment, lines: Lines) -> _Alignment:
        new = old if lines == old.lines else self._aligned(lines, split(lines[0]), split(lines[1]))
        return new if len(new.edits) < len(old.edits) else old

    def _count_words(self, tally: Tally, reference: Utterance, last: _Alignment) -> None:
        shown = self._folding.shown
        for kind, ours, theirs in last.edits:
            if kind == "replace":
                tally.confusions[shown(last.said[ours]), shown(last.heard[theirs])] += 1
            if kind != "insert" and self._counts_words:
                tally.missed[last.said[ours]] += 1
        if self._counts_words:
            tally.written.update(last.said)
            tally.examples |= {word: reference for word in last.said if word not in tally.examples}

    def _columns(self, last: _Alignment) -> Iterable[Column]:
        said, heard = ([*map(self._folding.shown, side)] for side in (last.said, last.heard))
        for run in Levenshtein.opcodes([*map(self._folding.bare, last.said)], [*map(self._folding.bare, last.heard)]):
            words = zip_longest(said[run.src_start : run.src_end], heard[run.dest_start : run.dest_end], fillvalue="")
            yield from (Column(ours, theirs, run.tag != "equal") for ours, theirs in words)


@lru_cache(maxsize=1)
def _scorer_of_worker(language: str, counts_words: bool) -> Scorer:
    return Scorer(language, counts_words)
