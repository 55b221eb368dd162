"""Why a scheme gave up on lines of a corpus, such as the exceptions of a user's function."""

from collections.abc import Iterable

from ..files.corpus.batches import Broken

_MOST_REFUSALS = 5


def first_of_each(refusals: Iterable[Broken]) -> list[Broken]:
    """The first line for each of the first few reasons."""
    firsts: dict[str, Broken] = {}
    for each in refusals:
        if each.reason:
            firsts.setdefault(each.reason, each)
        if len(firsts) == _MOST_REFUSALS:
            break
    return [*firsts.values()]
