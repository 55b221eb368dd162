"""A report's files."""

from typing import TextIO

from toolkit.coverage.fold import AffectedSink
from toolkit.coverage.report import UNKNOWN_COLUMNS, CoverageReport, SchemeCoverage
from toolkit.files.output import Spreadsheet
from toolkit.files.vocab_writer import extended, own_format, write_vocab


def write_unknowns(file: TextIO, report: CoverageReport) -> None:
    columns = UNKNOWN_COLUMNS[:-1]
    sheet = Spreadsheet(file, ["scheme", *columns, "example"])
    for part in report.parts:
        for row in (*part.unknowns(), *part.unknowns(tokens=False)):
            row["fix"] = "(delete)" if row["fix"] == "" else row["fix"]
            sheet.add([[part.scheme.name, *(row[column] for column in columns), row["examples"][0]["text"]]])


def write_usage(file: TextIO, report: CoverageReport) -> None:
    sheet = Spreadsheet(file, ["scheme", "text", "id", "count"])
    for part in report.parts:
        sheet.add([part.scheme.name, *row.values()] for row in sorted(part.usage(), key=lambda row: row["count"]))


def affected_lines_sink(file: TextIO) -> AffectedSink:
    return Spreadsheet(file, ["scheme", "line", "transcript"]).add


def missing_tokens(part: SchemeCoverage) -> list[str]:
    """The unknowns that an entry would mend. A word that a lexicon lacks needs a line there instead."""
    losses = (loss for loss, _ in part.tally.commonest() if loss.kind == "token")
    return [loss.text for loss in losses if loss.text.split() == [loss.text] and loss.text not in part.scheme.vocab]


def extended_vocab(part: SchemeCoverage) -> str:
    vocab = part.scheme.vocab
    return write_vocab(extended(vocab, missing_tokens(part)), own_format(vocab))
