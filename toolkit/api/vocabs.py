"""What can be done with a whole vocab."""

from ..diagnosis.vocab.finding import Finding
from ..files.vocab.writer import WRITABLE_FORMATS
from ..models.diffing import VocabDiff, diff
from ..models.vocabs import (
    VocabReport,
    check,
    composition,
    convert,
    disagreement,
    samples_of,
    search,
)

__all__ = [
    "WRITABLE_FORMATS",
    "Finding",
    "VocabDiff",
    "VocabReport",
    "check",
    "composition",
    "convert",
    "diff",
    "disagreement",
    "samples_of",
    "search",
]
