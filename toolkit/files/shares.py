"""A format is recognised from most of a file's cells, because a few may be odd."""

from collections.abc import Callable, Sequence


def mostly(test: Callable[[str], object], cells: Sequence[str], share: float = 0.75) -> bool:
    return bool(cells) and sum(bool(test(cell)) for cell in cells) >= share * len(cells)
