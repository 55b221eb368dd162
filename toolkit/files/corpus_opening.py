"""From a corpus file to its layout and its blocks."""

from collections.abc import Iterator
from itertools import chain

from ..errors import file_error
from ..messages import message
from .corpus import Block, CorpusFile
from .layout_recognition import recognise_layout
from .layouts import Layout
from .parquet import is_parquet, open_parquet


def open_corpus(corpus: CorpusFile, layout: str | None, column: str | None) -> tuple[Layout, Iterator[Block]]:
    """The file is read once, so it may be a pipe."""
    if is_parquet(corpus):
        return open_parquet(corpus, layout, column)
    blocks = corpus.blocks()
    read: list[Block] = []
    for head in blocks:
        read = [*read, head] if corpus.verbatim else [head]
        if head.text.strip():
            break
    else:
        raise file_error(corpus.name, message("corpus-empty", "The file is empty. Give a file of transcripts."))
    return recognise_layout(corpus.name, head, layout, column), chain(read, blocks)
