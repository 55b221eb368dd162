"""What the shared templates need to know of a result."""

from typing import Any

from .. import Model
from ..api.keywords import KINDS, PURPOSES, QUESTION, KeywordList


def guesses_for(model: Model) -> dict[str, str]:
    """The schemes that fit the vocab, best first, each with the reason."""
    return {each.scheme: each.reason for each in model.ranking() if each.fits}


def keyword_values(checked: KeywordList, most: int) -> dict[str, Any]:
    """If there are more than `most` lines, those with a fault or a warning are shown."""
    by_concern = sorted(checked.filled, key=lambda keyword: (keyword.output is not None, not keyword.warnings))
    shown = sorted(by_concern[:most], key=lambda keyword: keyword.line.number)
    return {
        "checked": checked,
        "kind": KINDS[checked.kind],
        "purposes": PURPOSES,
        "question": QUESTION,
        "total": len(by_concern),
        "shown": shown,
    }
