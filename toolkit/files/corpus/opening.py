"""From a corpus file to its layout and its blocks."""

from collections.abc import Iterator
from itertools import chain, islice

from ...errors import file_error
from ...messages import message
from .blocks import Block, CorpusFile
from .layout_recognition import recognise_layout
from .layouts import Layout
from .parquet import is_parquet, open_parquet
from .whole_documents import is_json_array, is_textgrid, open_json_array, open_textgrid
from .workbook import is_workbook, open_workbook


def open_corpus(corpus: CorpusFile, layout: str | None, column: str | None) -> tuple[Layout, Iterator[Block]]:
    """The file is read once, so it may be a pipe."""
    if is_parquet(corpus):
        return open_parquet(corpus, layout, column)
    if is_workbook(corpus):
        return open_workbook(corpus, layout, column)
    blocks = corpus.blocks()
    read: list[Block] = []
    for head in blocks:
        read = [*read, head] if corpus.verbatim else [head]
        if head.text.strip():
            break
    else:
        raise file_error(corpus.name, message("corpus-empty", "The file is empty. Give a file of transcripts."))
    # A last line with no line end comes as a block of its own, and a short file needs every line to be recognised.
    following = [*islice(blocks, 1)]
    read, head = read + following, head._replace(text="".join(block.text for block in (head, *following)))
    if layout is None and is_textgrid(head):
        return open_textgrid(corpus, chain(read, blocks), column)
    if layout is None and is_json_array(head):
        return open_json_array(corpus, chain(read, blocks), column)
    return recognise_layout(corpus.name, head, layout, column), chain(read, blocks)
