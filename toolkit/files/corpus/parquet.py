"""A Parquet corpus, such as a Hugging Face data set. Only the column of text is read, and each row is a line."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ...errors import file_error
from ...messages import message
from ..source import explained_os_errors
from .blocks import Block, CorpusFile, one_line, refuse_long_row
from .cells import text_name
from .layouts import Layout, Records
from .table_recognition import column_position

_MAGIC = b"PAR1"
_BYTES_A_ROW = 256  # a guess, which turns a block's size into rows


@dataclass(frozen=True)
class ParquetLayout(Layout):
    """Its blocks hold the chosen column alone, one row a line."""

    @property
    def description(self) -> str:
        return message("layout-parquet", "Parquet, column {column!q}", column=self.column_name)

    @property
    def column_name(self) -> str:
        assert isinstance(self.column, int)
        return self.columns[self.column]

    def records(self, block: Block) -> Records:
        rows = [*map(str.strip, block.lines())]
        numbers = [number for number, text in enumerate(rows, block.first_line) if text]
        return Records(numbers, [*filter(None, rows)], [], len(rows) - len(numbers))


def is_parquet(corpus: CorpusFile) -> bool:
    """A Parquet file cannot be read from a pipe, because its index is at its end."""
    with explained_os_errors(corpus.path or corpus.name):
        if corpus.path is None or not corpus.path.is_file():
            return False
        with corpus.path.open("rb") as file:
            head = file.read(len(_MAGIC) + 1)
    return head[:-1] == _MAGIC and head[-1:] < b" " and head[-1:] not in b"\t\r\n"  # text may start with PAR1 too


def open_parquet(corpus: CorpusFile, layout: str | None, column: str | None) -> tuple[ParquetLayout, Iterator[Block]]:
    if layout not in (None, "table"):
        raise file_error(corpus.name, message("parquet-layout", "this is a Parquet table. Leave the layout out."))
    with opened(corpus) as table:
        schema, rows = table.schema_arrow, table.metadata.num_rows
    if not rows:
        raise file_error(corpus.name, message("parquet-empty", "the table has no rows. Give a file of transcripts."))
    names = tuple(schema.names)
    texts = [field.name for field in schema if _holds_text(field.type) and names.count(field.name) == 1]
    if not texts:
        raise file_error(corpus.name, message("parquet-no-text", "no column holds text. Give a file of transcripts."))
    if column is not None:
        chosen = names[column_position(column, names)]
    else:
        chosen = "" if (found := text_name(texts)) is None else texts[found]
    if chosen not in texts:
        problem = message("parquet-column", "choose the transcripts from the columns of text: {names}.", names=texts)
        raise file_error(corpus.name, problem, flag="--column")
    recognised = ParquetLayout("parquet", corpus.name, names.index(chosen), names)
    return recognised, _blocks(corpus, chosen)


@contextmanager
def opened(corpus: CorpusFile) -> Iterator[Any]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    assert corpus.path
    with explained_os_errors(corpus.path), corpus.path.open("rb") as file:
        try:
            yield ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        except (pyarrow.ArrowException, OSError, UnicodeDecodeError):
            problem = message("parquet-damaged", "the Parquet file is truncated or damaged. Copy it again.")
            raise file_error(corpus.name, problem) from None


def _holds_text(kind: Any) -> bool:
    from pyarrow import types

    kind = kind.value_type if types.is_dictionary(kind) else kind
    return bool(types.is_string(kind) or types.is_large_string(kind) or types.is_string_view(kind))


def _blocks(corpus: CorpusFile, column: str) -> Iterator[Block]:
    done = unpacked = 0
    with opened(corpus) as table:
        size = max(1, corpus.block_bytes // _BYTES_A_ROW)
        for batch in table.iter_batches(size, columns=[column], use_threads=False):
            lines = []
            # Cells are converted one by one, because many of them may share one very long text.
            for row, cell in enumerate(batch.column(column), done + 1):
                lines.append(line := one_line(cell.as_py() or ""))
                unpacked += len(line) + 1
                refuse_long_row(corpus.name, row, line)
                corpus.limit_unpacked(unpacked, corpus.name)
            yield Block(done + 1, "\n".join(lines) + "\n", (done + len(lines)) / table.metadata.num_rows)
            done += len(lines)
