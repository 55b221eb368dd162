"""How kokoro-onnx cuts phonemes that are too many for one pass of the model."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ...results import Span

LIMIT = 510

_CUTS = (re.compile(r"(?<=[.!?…]) "), re.compile(r"(?<=[,;:]) "), re.compile(" "))


def batches(phonemes: str) -> list[list[Span]]:
    """The fewest batches that hold the phonemes, made as equal as possible. Spaces join the pieces of a batch."""
    pieces = [*_pieces(phonemes, 0, len(phonemes), 0)]
    fewest = len(_filled(pieces, LIMIT))
    sizes = range(max(end - start for start, end in pieces), LIMIT + 1)
    return _filled(pieces, sizes[bisect_left(sizes, True, key=lambda size: len(_filled(pieces, size)) <= fewest)])


def _pieces(phonemes: str, start: int, end: int, level: int) -> Iterator[Span]:
    if end - start <= LIMIT or level == len(_CUTS):
        yield from ((at, min(at + LIMIT, end)) for at in range(start, end, LIMIT))
        return
    for cut in [*(match.start() for match in _CUTS[level].finditer(phonemes, start, end)), end]:
        yield from _pieces(phonemes, start, cut, level + 1)
        start = cut + 1


def _filled(pieces: list[Span], size: int) -> list[list[Span]]:
    filled: list[list[Span]] = []
    room = 0
    for start, end in pieces:
        if end - start >= room:
            filled.append([])
            room = size + 1
        filled[-1].append((start, end))
        room -= end - start + 1
    return filled
