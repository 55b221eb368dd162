"""A report's files."""

from typing import TextIO

from ..diagnosis.fit import lacks_companion
from ..files.model_files import ModelFiles
from ..files.output import Spreadsheet
from ..files.vocab_writer import extended, own_format, write_vocab
from ..schemes.base import Scheme
from ..schemes.parts import Matcher
from .fold import AffectedSink
from .report import UNKNOWN_COLUMNS, CoverageReport, SchemeCoverage
from .tally import Unknown

_MENDED_ELSEWHERE = ("digit", "tag", "tone-style", "word-marker", "byte-fallback")


def write_unknowns(file: TextIO, report: CoverageReport) -> None:
    columns = UNKNOWN_COLUMNS[: UNKNOWN_COLUMNS.index("examples")]
    sheet = Spreadsheet(file, ["scheme", *columns, "example"])
    for part in report.parts:
        for row in (*part.unknowns(), *part.unknowns(tokens=False)):
            row["fix"] = "(varies by line)" if row["fix_varies"] else "(delete)" if row["fix"] == "" else row["fix"]
            sheet.add([[part.scheme.name, *(row[column] for column in columns), row["examples"][0]["text"]]])


def write_usage(file: TextIO, report: CoverageReport) -> None:
    sheet = Spreadsheet(file, ["scheme", "text", "id", "count"])
    for part in report.parts:
        sheet.add([part.scheme.name, *row.values()] for row in sorted(part.usage(), key=lambda row: row["count"]))


def affected_lines_sink(file: TextIO) -> AffectedSink:
    return Spreadsheet(file, ["scheme", "line", "transcript"]).add


def missing_tokens(part: SchemeCoverage) -> list[str]:
    """The unknowns that no fix replaces, and that an entry would mend. Numbers and tags are to be rewritten."""
    scheme = part.scheme
    sources = {
        loss.text: unknown.source
        for loss, unknown in part.tally.commonest()
        if loss.kind == "token" and unknown.fix is None and not unknown.fix_varies
        if unknown.cause not in _MENDED_ELSEWHERE and loss.text.split() == [loss.text]
        if loss.text not in scheme.vocab
        and scheme.part(Matcher).produces(loss.text)
        and not _is_unsplit(loss.text, unknown, scheme)
    }
    if not sources:
        return []
    files = ModelFiles.of(scheme.files.given | {"vocab": extended(scheme.vocab, sources)})
    trial = type(scheme)(files, scheme.chosen)
    return [text for text, source in sources.items() if all(token.text != text for token in trial.run(source).lost)]


def _is_unsplit(text: str, unknown: Unknown, scheme: Scheme) -> bool:
    """Whether it is a whole word or phrase that a scheme passed on, for a vocab of smaller pieces."""
    return len(text) > 1 and text == unknown.source and unknown.cause != "model-mismatch" and lacks_companion(scheme)


def extended_vocab(part: SchemeCoverage) -> str:
    vocab = part.scheme.vocab
    return write_vocab(extended(vocab, missing_tokens(part)), own_format(vocab))
