"""What can be done with a whole vocab."""

from ..files.vocab.writer import WRITABLE_FORMATS
from ..models.vocabs import (
    VocabDiff,
    VocabReport,
    check,
    composition,
    convert,
    diff,
    disagreement,
    only_appends,
    samples_of,
    search,
)

__all__ = [
    "WRITABLE_FORMATS",
    "VocabDiff",
    "VocabReport",
    "check",
    "composition",
    "convert",
    "diff",
    "disagreement",
    "only_appends",
    "samples_of",
    "search",
]
