"""A report's files."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TextIO

from ...files.output import Spreadsheet
from ...messages import message
from .report import CoverageReport
from .scheme_coverage import UNKNOWN_COLUMNS

_VARIES, _DELETE = message("fix-varies", "(varies by line)"), message("fix-is-deletion", "(delete)")


class AffectedLines(NamedTuple):
    """The lines of one batch that lose text."""

    columns: list[str]
    rows: list[tuple[Any, ...]]


AffectedSink = Callable[[AffectedLines], None]


def write_unknowns(file: TextIO, report: CoverageReport) -> None:
    columns = report.columns(
        *UNKNOWN_COLUMNS[: UNKNOWN_COLUMNS.index("examples")], *report.file_column("first_file"), "example"
    )
    sheet = Spreadsheet(file, columns)
    for part in report.parts:
        for row in (*part.unknowns(), *part.unknowns(tokens=False)):
            row["fix"] = _VARIES if row["fix_varies"] else _DELETE if row["fix"] == "" else row["fix"]
            row |= part.names | {"example": row["examples"][0]["text"]}
            sheet.add([[row[column] for column in columns]])


def write_usage(file: TextIO, report: CoverageReport) -> None:
    columns = report.columns("text", "id", "count")
    sheet = Spreadsheet(file, columns)
    for part in report.parts:
        rows = (row | part.names for row in sorted(part.usage(), key=lambda row: row["count"]))
        sheet.add([row[column] for column in columns] for row in rows)


def affected_lines_sink(file: TextIO) -> AffectedSink:
    @cache  # the header is written once, when the first batch tells the columns
    def sheet(*columns: str) -> Spreadsheet:
        return Spreadsheet(file, [*columns])

    def write(lines: AffectedLines) -> None:
        sheet(*lines.columns).add(lines.rows)

    return write
