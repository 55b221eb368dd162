"""Some stretches can be written in several ways. This finds the ways in which two lines differ least."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from .numbers import Number, numbers_in
from .words import Folding, parts_of, split

_LONG_LINE = 1_500  # in characters. Every trial aligns the whole line, so a longer one is worked on in parts.
_ANCHOR = 12  # So many equal characters show that two lines are at the same place.
_NEXT_NUMBER = re.compile(r"\W+\d")


class Stretch(NamedTuple):
    side: int  # 0 for the reference, and 1 for the hypothesis
    start: int
    end: int


Lines = tuple[str, str]
Choices = Mapping[Stretch, str]  # the new text of each stretch that is rewritten


class _Trial(NamedTuple):
    errors: int
    lines: Lines
    choices: Choices


def with_marks_matched(lines: Lines, folding: Folding) -> Lines:
    """`well-known` becomes `well known` if that is what the other line has."""
    return _in_parts(lines, lambda part: _Search(part, folding).closest({}))


def with_numbers_matched(lines: Lines, folding: Folding, language: str) -> Lines:
    """`21` becomes `twenty one` if that is what the other line has. The marks are matched too."""

    def matched(part: Lines) -> Lines:
        numbers = {
            Stretch(side, number.start, number.end): number
            for side, line in enumerate(part)
            for number in numbers_in(line, language)
        }
        return _Search(part, folding).closest(numbers)

    return _in_parts(lines, matched)


class _Search:
    """Keeps each rewriting that removes an error, until there is none. Trying all combinations would take too long."""

    def __init__(self, lines: Lines, folding: Folding) -> None:
        self._lines, self._folding = lines, folding
        self._known_words: dict[str, list[str]] = {}

    def closest(self, numbers: Mapping[Stretch, Number]) -> Lines:
        marks = [mark for mark in self._marks() if not any(_overlap(mark, at) for at in numbers)]
        moves = [{mark: " "} for mark in marks]
        moves += ({at: text} for at, number in numbers.items() for text in self._readings(at, number))
        moves += self._read_together(numbers)
        if not moves:
            return self._lines
        best = self._descended(self._tried({}), moves)
        # `twenty-one` and `21` agree only after two moves, so the search starts again with every mark as a space.
        if best.errors and marks and len(moves) > 1:
            other = self._descended(self._tried(dict.fromkeys(marks, " ")), moves)
            best = other if other.errors < best.errors else best
        return best.lines

    def _words(self, line: str) -> list[str]:
        return self._known_words.get(line) or self._known_words.setdefault(line, self._folding.bare_words(line))

    def _marks(self) -> Iterator[Stretch]:
        """Those inside the words that the other line lacks."""
        marks_of = self._folding.inner_marks
        for side, line in enumerate(self._lines):
            ours, theirs, start = self._words(line), self._words(self._lines[1 - side]), 0
            for word in filter(marks_of, split(line)):
                start, bare = line.index(word, start), self._folding.bare(word)
                if ours.count(bare) > theirs.count(bare):
                    yield from (Stretch(side, start + first, start + last) for first, last in marks_of(word))
                start += len(word)

    def _readings(self, at: Stretch, number: Number) -> Iterator[str]:
        """Those that the other line has whole, and those of which it has even more words."""
        line, other = self._lines[at.side], self._lines[1 - at.side]
        written = line[at.start : at.end]
        readings = [_spaced(written), *number.readings] if self._folding.inner_marks(written) else number.readings
        if line[: at.start][-1:].isalpha() or line[at.end : at.end + 1].isalpha():  # as in Thai and Korean
            yield from readings
        heard = self._words(other)
        if any(map(self._folding.inner_marks, split(other))):
            heard = [*heard, *self._words(_spaced(other))]
        phrase = f" {' '.join(heard)} "
        whole = [text for text in readings if f" {' '.join(self._words(text))} " in phrase]
        longest = max((len(self._words(text)) for text in whole), default=0)
        for text in readings:
            if text in whole or sum(word in heard for word in self._words(text)) > longest:
                yield f" {text} "

    def _read_together(self, numbers: Mapping[Stretch, Number]) -> Iterator[dict[Stretch, str]]:
        """`$5` and `5 dollars` agree only when both are read aloud."""
        for ours, theirs in product(*([at for at in numbers if at.side == side] for side in (0, 1))):
            if self._lines[0][ours.start : ours.end] != self._lines[1][theirs.start : theirs.end]:
                for one, other in product(numbers[ours].exact, numbers[theirs].exact):
                    if self._may_be_in(ours, one, other) or self._may_be_in(theirs, other, one):
                        yield {ours: f" {one} ", theirs: f" {other} "}

    def _may_be_in(self, at: Stretch, reading: str, other: str) -> bool:
        """Two numbers in a row are not parts of one: `20 5 mg` sounds like `25 mg`, but is another dose."""
        if _NEXT_NUMBER.match(self._lines[at.side], at.end):
            return reading.lower() == other.lower()
        return reading.lower() in other.lower()

    def _tried(self, choices: Choices) -> _Trial:
        lines = [*self._lines]
        for (side, start, end), text in sorted(choices.items(), reverse=True):
            lines[side] = lines[side][:start] + text + lines[side][end:]
        return _Trial(Levenshtein.distance(*map(self._words, lines)), (lines[0], lines[1]), choices)

    def _descended(self, best: _Trial, moves: Sequence[Choices]) -> _Trial:
        """Each round tries every move, and the undoing of every choice."""
        before = None
        while best.errors and best is not before:
            before = best
            for move in moves:
                best = self._better(best, {**best.choices, **move})
            for undone in [*best.choices]:
                best = self._better(best, {at: text for at, text in best.choices.items() if at != undone})
        return best

    def _better(self, best: _Trial, choices: Choices) -> _Trial:
        trial = self._tried(choices) if best.errors and choices != best.choices else best
        return trial if trial.errors < best.errors else best


def _spaced(text: str) -> str:
    return " ".join(parts_of(text))


def _overlap(one: Stretch, other: Stretch) -> bool:
    return one.side == other.side and one.start < other.end and other.start < one.end


def _in_parts(lines: Lines, matched: Callable[[Lines], Lines]) -> Lines:
    ours, theirs = lines
    if len(ours) + len(theirs) <= _LONG_LINE:
        return matched(lines)
    one, other = _middle(*(line.replace("İ", "i").lower() for line in lines))  # İ alone would become two characters.
    first, second = _in_parts((ours[:one], theirs[:other]), matched), _in_parts((ours[one:], theirs[other:]), matched)
    return first[0] + second[0], first[1] + second[1]


def _middle(ours: str, theirs: str) -> tuple[int, int]:
    """Where to cut two lines: near their middles, and if possible inside some words that both have."""
    blocks = Levenshtein.editops(ours, theirs).as_matching_blocks()
    anchors = [(block.a + block.size // 2, block.b + block.size // 2) for block in blocks if block.size >= _ANCHOR]
    total = len(ours) + len(theirs)
    central = [places for places in anchors if total / 4 < sum(places) < 3 * total / 4]
    one, other = min(central or [(len(ours) // 2, len(theirs) // 2)], key=lambda places: abs(2 * sum(places) - total))
    return _at_a_space(ours, one), _at_a_space(theirs, other)


def _at_a_space(line: str, place: int) -> int:
    found = line.find(" ", place, place + 2 * _ANCHOR)
    return place if found < 0 else found
