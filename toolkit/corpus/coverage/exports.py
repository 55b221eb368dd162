"""A report's files."""

from typing import TextIO

from ...files.output import Spreadsheet
from ...messages import message
from .report import CoverageReport
from .scheme_coverage import UNKNOWN_COLUMNS

_VARIES, _DELETE = message("fix-varies", "(varies by line)"), message("fix-is-deletion", "(delete)")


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
