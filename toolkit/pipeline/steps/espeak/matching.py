"""Matches the words that espeak-ng says in a clause with those that it says for each word alone."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

_SHAPES = ((1, 1), (2, 1), (3, 1), (1, 2), (1, 3), (1, 0))  # how many words alone, and how many in the clause
_BEAM = 4
_LONGEST_COMPARED = 60


class Match(NamedTuple):
    alone: range
    said: range
    is_sure: bool = True


class _Path(NamedTuple):
    cost: float
    last: Match
    before: "_Path | None"


def match_words(alone: Sequence[str], said: Sequence[str]) -> list[Match]:
    """Matches that cover both lists in order. Where there is doubt, a match takes in its neighbours."""
    matches: list[Match] = []
    takes_next = False
    for match in _cheapest(alone, said):
        is_uneven = not match.is_sure and len(match.alone) != len(match.said)
        if matches and (takes_next or is_uneven or not (match.is_sure or matches[-1].is_sure)):
            first = matches.pop()
            match = Match(
                range(first.alone.start, match.alone.stop), range(first.said.start, match.said.stop), match.is_sure
            )
        matches.append(match)
        takes_next = is_uneven
    return matches


def _cheapest(alone: Sequence[str], said: Sequence[str]) -> list[Match]:
    """A beam search. `reached[i][j]` is the best path through i words of one list and j of the other."""
    reached: list[dict[int, _Path]] = [{} for _ in range(len(alone) + 1)]
    reached[0][0] = _Path(0, Match(range(0), range(0)), None)
    for i in range(len(alone)):
        for j, path in sorted(reached[i].items(), key=lambda item: item[1].cost)[:_BEAM]:
            for cost, match in _steps(alone, said, i, j):
                rivals, end = reached[match.alone.stop], match.said.stop
                if end not in rivals or path.cost + cost < rivals[end].cost:
                    rivals[end] = _Path(path.cost + cost, match, path)
    end, path = min(reached[-1].items(), key=lambda item: item[1].cost + sum(map(len, said[item[0] :])))
    matches = [Match(range(len(alone), len(alone)), range(end, len(said)), False)] if end < len(said) else []
    while path.before:
        matches.append(path.last)
        path = path.before
    return matches[::-1]


def _steps(alone: Sequence[str], said: Sequence[str], i: int, j: int) -> Iterator[tuple[float, Match]]:
    if j < len(said) and alone[i] == said[j]:
        yield 0, Match(range(i, i + 1), range(j, j + 1))
        return
    for taken, given in _SHAPES:
        if i + taken <= len(alone) and j + given <= len(said):
            cost, is_sure = _compared(alone[i : i + taken], said[j : j + given])
            yield cost, Match(range(i, i + taken), range(j, j + given), is_sure)


def _compared(alone: Sequence[str], said: Sequence[str]) -> tuple[float, bool]:
    """The cost of a match, and whether half of every word is found on the other side."""
    sides = [[word[:_LONGEST_COMPARED] for word in side] for side in (alone, said)]
    matcher = SequenceMatcher(None, "".join(sides[0]), "".join(sides[1]))
    is_sure = True
    for side, words in enumerate(sides):
        found = {block[side] + at for block in matcher.get_matching_blocks() for at in range(block.size)}
        edges = pairwise(accumulate(map(len, words), initial=0))
        is_sure &= all(2 * len(found.intersection(range(*edge))) >= edge[1] - edge[0] for edge in edges)
    return (1 - matcher.ratio()) * sum(map(len, (*alone, *said))) + 1.5 * abs(len(alone) - len(said)), is_sure
