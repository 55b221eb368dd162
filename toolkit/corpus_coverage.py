"""Corpus coverage for Python callers."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from toolkit.errors import InputError
from toolkit.files.corpus import CorpusFile
from toolkit.files.source import StrPath
from toolkit.tokenizer import Tokenizer, scheme_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from toolkit.coverage.report import CoverageReport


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
    from toolkit.coverage.fold import fold, open_corpus  # NumPy is not loaded for those who only encode

    if not (schemes := [*map(scheme_of, tokenizers)]):
        raise InputError("There is no scheme to measure. Give at least one.")
    recognised, blocks = open_corpus(CorpusFile(Path(corpus), encoding), layout, column)
    return deque(fold(recognised, blocks, schemes, executor), maxlen=1)[0]
