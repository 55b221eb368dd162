"""The result of a corpus run: as JSON, and as pandas tables."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ...drawable import Drawable
from ...errors import file_error
from ...files.corpus.batches import Broken
from ...files.corpus.summary import CorpusSummary
from ...messages import message
from ...results import REPORT_VERSION
from .comparison import Comparison
from .scheme_coverage import UNKNOWN_COLUMNS, Row, SchemeCoverage

if TYPE_CHECKING:
    import pandas

    from .worker import BatchResult

_MOST_BROKEN_LISTED = 1_000


class CoverageReport(Drawable):
    """It holds only data that can be pickled. Each table has a `scheme` column, and `model` if any part has one."""

    def __init__(self, corpus: CorpusSummary, parts: list[SchemeCoverage]) -> None:
        self.corpus = corpus
        self.parts = parts
        self.broken: list[Broken] = []
        self.broken_records = self.empty_records = 0
        self.first_transcripts: list[str] = []
        self.progress = 0.0
        self.checksum = 0  # of the transcripts, if any part has a note

    @property
    def compares(self) -> bool:
        return len(self.parts) > 1 or any(part.note for part in self.parts)

    def compared(self) -> Comparison:
        return Comparison(self.parts, self.checksum)

    def add(self, result: "BatchResult") -> None:
        for part, tally in zip(self.parts, result.tallies, strict=True):
            part.tally.merge(tally)
        for part, tally in zip(self.parts, result.held_out, strict=False):
            part.held_out.merge(tally)
        twinned = (part for part in self.parts if part.note and part.note.twin)
        for part, tally in zip(twinned, result.held_out[len(self.parts) :], strict=False):
            part.twin.merge(tally)
        self.checksum += result.checksum
        self.broken += result.broken[: _MOST_BROKEN_LISTED - len(self.broken)]
        self.broken_records += len(result.broken)
        self.empty_records += result.empty
        self.first_transcripts = self.first_transcripts or result.first_transcripts
        self.progress = result.progress

    def require_transcripts(self) -> None:
        if not any(part.tally.lines for part in self.parts):
            line, fault, file = (
                self.broken[0] if self.broken else (None, message("corpus-all-empty", "All are empty."), None)
            )
            problem = message(
                "corpus-no-transcript",
                "The file was read as {layout}, and no record has a transcript. {fault} "
                "Choose the layout or the column.",
                layout=self.corpus.description,
                fault=fault,
            )
            raise file_error(file or self.corpus.name, problem, line)

    def columns(self, *own: str) -> list[str]:
        return ["scheme", *own, *(["model"] if any(part.setup.model is not None for part in self.parts) else [])]

    def file_column(self, name: str) -> list[str]:
        """A table has it only if the corpus has several files."""
        return [] if self.corpus.is_one_file else [name]

    def as_json(self) -> list[Row]:
        """One object for each scheme, as the command line prints them."""
        rows = self.compared().rows
        return [self._json(part) | {"comparison": row} for part, row in zip(self.parts, rows, strict=True)]

    def _json(self, part: SchemeCoverage) -> Row:
        return {
            **part.summary(),
            "oov": list(part.unknowns()),
            "deleted": list(part.unknowns(tokens=False)),
            **({"refusals": [each.as_json() for each in part.refusals]} if part.refusals else {}),
            **part.misreadings(),
            "recoveries": list(part.recoveries()),
            **part.underused(),
            "layout": self.corpus.layout_name,
            "empty_records": self.empty_records,
            "broken_records": self.broken_records,
            "broken": [each.as_json() for each in self.broken],
            "version": REPORT_VERSION,
            "corpus": self.corpus.as_json(),
            **part.setup.as_json(),
        }

    @property
    def summary(self) -> "pandas.DataFrame":
        own = tuple(key for key in self.parts[0].summary() if key != "scheme")
        return self._side_by_side(lambda part: [part.summary()], own)

    @property
    def unknowns(self) -> "pandas.DataFrame":
        return self._side_by_side(SchemeCoverage.unknowns, (*UNKNOWN_COLUMNS, *self.file_column("first_file")))

    @property
    def recoveries(self) -> "pandas.DataFrame":
        return self._side_by_side(SchemeCoverage.recoveries, ("cause", "action", "lines", "lines_needing"))

    @property
    def usage(self) -> "pandas.DataFrame":
        return self._side_by_side(SchemeCoverage.usage, ("text", "id", "count"))

    @property
    def line_lengths(self) -> "pandas.DataFrame":
        return self._side_by_side(SchemeCoverage.line_lengths, ("tokens", "lines"))

    @property
    def comparison(self) -> "pandas.DataFrame":
        """The table to choose from. `measured_on` says whether it is from all lines or the held-out ones."""
        import pandas

        rows = self.compared().rows
        return pandas.DataFrame(rows, columns=self.columns(*(key for key in rows[0] if key not in ("scheme", "model"))))

    def _side_by_side(
        self, rows: Callable[[SchemeCoverage], Iterable[Row]], columns: tuple[str, ...]
    ) -> "pandas.DataFrame":
        import pandas  # half a second, which the command line never needs to spend

        named = [row | part.names for part in self.parts for row in rows(part)]
        return pandas.DataFrame(named, columns=self.columns(*columns))
