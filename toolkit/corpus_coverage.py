"""Corpus coverage for Python callers."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import InputError
from .files.corpus import CorpusFile
from .files.source import StrPath
from .tokenizer import Tokenizer, scheme_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from .coverage.report import CoverageReport


def measure_coverage(
    corpus: StrPath,
    tokenizers: Iterable[Tokenizer],
    *,
    layout: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    executor: "Executor | None" = None,
) -> "CoverageReport":
    """What a corpus loses under each tokenizer. With no executor, it is counted in this thread."""
    from .coverage.fold import fold, open_corpus  # NumPy is not loaded for those who only encode

    if not (schemes := [*map(scheme_of, tokenizers)]):
        raise InputError("There is no scheme to measure. Give at least one.")
    recognised, blocks = open_corpus(CorpusFile(Path(corpus), encoding), layout, column)
    return deque(fold(recognised, blocks, schemes, executor), maxlen=1)[0]
