"""An Excel workbook as a corpus. Each row of its sheet is a line."""

import warnings
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from ... import limits
from ...errors import InputError, file_error
from ...messages import message
from . import table_recognition as tables
from .blocks import Block, CorpusFile, one_line
from .cells import text_name
from .layouts import Layout, table_cells
from .whole_documents import DocumentLayout, Numbered, large_document_error, numbered_blocks, refuse_rewriting

_ROWS_LOOKED_AT = 500
_EMPTY_ROW_BYTES = 40  # so that a sheet with more rows than Excel allows is over the limit


class SheetTable(NamedTuple):
    title: str
    table: Layout
    rows: list[str]  # as the lines of a TSV file


def is_workbook(corpus: CorpusFile) -> bool:
    """A workbook cannot be read from a pipe, because its index is at its end."""
    if corpus.path is None or not corpus.path.is_file():
        return False
    try:
        with zipfile.ZipFile(corpus.path) as archive:
            return "xl/workbook.xml" in archive.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return False


def sheet_table(corpus: CorpusFile, layout: str | None, column: str | None) -> SheetTable:
    refuse_rewriting(corpus, message("kind-workbook", "an Excel workbook"))
    if layout not in (None, "table"):
        raise file_error(corpus.name, message("workbook-layout", "this is an Excel workbook. Leave the layout out."))
    sheets = {name: rows for name, rows in sheet_rows(corpus).items() if any(rows)}
    if not sheets:
        raise file_error(corpus.name, message("parquet-empty", "the table has no rows. Give a file of transcripts."))
    headed = {name: table for name, rows in sheets.items() if (table := _headed(corpus.name, rows, column))}
    name, *others = headed or sheets
    if others:
        problem = message(
            "workbook-sheets",
            "several sheets may hold the transcripts: {names}. Save each sheet that you need as CSV.",
            names=(name, *others),
        )
        raise file_error(corpus.name, problem)
    rows = sheets[name]
    table = headed.get(name) or tables.unnamed_table(corpus.name, _padded(rows), "\t", column)
    assert isinstance(table.column, int)
    title = message(
        "layout-workbook",
        "the Excel sheet {sheet!q}, column {column!q}",
        sheet=name,
        column=table.columns[table.column],
    )
    return SheetTable(title, table, rows)


def open_workbook(corpus: CorpusFile, layout: str | None, column: str | None) -> tuple[Layout, Iterator[Block]]:
    title, table, rows = sheet_table(corpus, layout, column)
    assert isinstance(table.column, int)
    texts = (
        Numbered(number, "".join(table_cells(row, "\t")[table.column : table.column + 1]))
        for number, row in enumerate(rows, 1)
        if number > table.header_line and not table.is_header(row, number)
    )
    recognised = DocumentLayout("xlsx", corpus.name, table.column, table.columns, title=title)
    return recognised, numbered_blocks(corpus.name, texts)


def _headed(file: str, rows: list[str], column: str | None) -> Layout | None:
    number, first = next((number, row) for number, row in enumerate(rows, 1) if row)
    is_named = first.lower() == column.lower() if column else text_name([first]) is not None
    if is_named and not any("\t" in row for row in rows):
        return Layout("table", file, 0, (first,), "\t", number)
    return tables.headed_table(file, _padded(rows), column)


def _padded(rows: list[str]) -> list[str]:
    """The first rows, all of one width. A workbook does not save the empty cells at the end of a row."""
    first = rows[: _ROWS_LOOKED_AT + next(index for index, row in enumerate(rows) if row)]
    tabs = max(row.count("\t") for row in first)
    return [row and row + "\t" * (tabs - row.count("\t")) for row in first]


def sheet_rows(corpus: CorpusFile) -> dict[str, list[str]]:
    """Each visible sheet as the lines of a TSV file."""
    from openpyxl import load_workbook

    assert corpus.path
    with zipfile.ZipFile(corpus.path) as archive:
        if sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename) > limits.FILE_BYTES:
            raise large_document_error(corpus.name)
    sheets: dict[str, list[str]] = {}
    size = 0
    try:
        with warnings.catch_warnings(action="ignore"), corpus.path.open("rb") as file:
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs state them wrongly
                for row in sheet.iter_rows(values_only=True):
                    line = "\t".join(map(_cell, row))
                    # Cells may share one long text, so a small file can still give very much text.
                    if (size := size + (len(line) or _EMPTY_ROW_BYTES)) > limits.FILE_BYTES:
                        raise large_document_error(corpus.name)
                    sheets.setdefault(sheet.title, []).append(line.rstrip("\t"))
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged part
        problem = message("workbook-damaged", "the workbook is damaged. Save it again, or save it as CSV.")
        raise file_error(corpus.name, problem) from None
    return sheets


def _cell(value: object) -> str:
    text = "" if value is None else one_line(str(value).replace("_x000D_", "")).replace("\t", " ")
    return '"' + text.replace('"', '""') + '"' if '"' in text else text
