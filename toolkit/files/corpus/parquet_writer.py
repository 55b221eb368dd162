"""Writes rows of a Parquet corpus again, one row group at a time, with only the column of text changed."""

from collections.abc import Generator
from contextlib import suppress
from typing import IO, Any

from .blocks import Block, CorpusFile, Saved, one_line
from .layouts import Layout
from .parquet import ParquetLayout, opened

# A row is mended as a line of Kaldi text whose key is its number, so that the result says which rows it holds.
KEYED = Layout("kaldi", "")


def keyed(block: Block) -> Block:
    lines = [f"{row} {text}\n" for row, text in enumerate(block.lines(), block.first_line)]
    saved = Saved(line_ends=["\n"] * len(lines), mark="", codec="utf-8")
    return block._replace(text="".join(lines), saved=saved)


class RowWriter:
    """Takes keyed lines in their order, and writes the rows that they name."""

    def __init__(self, file: IO[bytes], corpus: CorpusFile, layout: ParquetLayout) -> None:
        from pyarrow.parquet import ParquetWriter

        with opened(corpus) as table:
            schema = table.schema_arrow
        self._file, self._name, self._writer = file, layout.column_name, ParquetWriter(file, schema)
        self._groups, self._group = _groups(corpus), None
        self._start = self._end = 0  # the rows before the current group, and up to its end
        self._texts: dict[int, str] = {}  # by position in the group

    def write(self, lines: bytes) -> None:
        for line in lines.decode().split("\n")[:-1]:
            key, _, text = line.partition(" ")
            while int(key) > self._end:
                self._write_group()
                self._group = group = next(self._groups)
                self._start, self._end = self._end, self._end + group.num_rows
            self._texts[int(key) - 1 - self._start] = text

    def flush(self) -> None:
        """Ends the file."""
        self._write_group()
        self._writer.close()
        self._file.flush()

    def close(self) -> None:
        self._groups.close()
        with suppress(OSError):  # The writer is still open only if the run has already failed.
            self._writer.close()

    def _write_group(self) -> None:
        import pyarrow

        group: Any = self._group
        if not self._texts:
            return
        if len(self._texts) < group.num_rows:  # `take` does not support every type, so slices are joined.
            group = pyarrow.concat_tables(group.slice(at, 1) for at in self._texts)
        position, field = group.schema.get_field_index(self._name), group.schema.field(self._name)
        pairs = zip(group.column(position).to_pylist(), self._texts.values(), strict=True)
        cells = pyarrow.array([old if one_line(old or "") == new else new for old, new in pairs], field.type)
        self._writer.write_table(group.set_column(position, field, cells), row_group_size=group.num_rows)
        self._texts = {}


def _groups(corpus: CorpusFile) -> Generator[Any, None, None]:
    with opened(corpus) as table:
        for index in range(table.num_row_groups):
            yield table.read_row_group(index, use_threads=False)
