"""A format is recognised from most of a file's cells, because a few may be odd."""

from collections.abc import Callable, Sequence
from typing import AnyStr


def mostly(test: Callable[[AnyStr], object], cells: Sequence[AnyStr], share: float = 0.75) -> bool:
    return bool(cells) and sum(bool(test(cell)) for cell in cells) >= share * len(cells)
