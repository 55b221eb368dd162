"""The result of a corpus run: as JSON, and as pandas tables."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ...diagnosis.fixes.rules import FIX_RULES
from ...drawable import Drawable
from ...errors import file_error
from ...files.corpus.batches import Broken
from ...files.corpus.summary import CorpusSummary
from ...files.model.build_note import BuildNote
from ...messages import message
from ...results import REPORT_VERSION, Setup
from .comparison import Comparison
from .tally import NO_FIX, RARE, Tally

if TYPE_CHECKING:
    import pandas

    from .worker import BatchResult

Row = dict[str, Any]

UNKNOWN_COLUMNS = ("text", "count", "cause", "source", "fix", "first_line", "examples", "fix_varies")
_MOST_BROKEN_LISTED = 1_000


@dataclass
class SchemeCoverage:
    """One scheme's part of the report, as rows."""

    setup: Setup
    entries: list[tuple[str, int]] = field(repr=False)  # the vocab's ordinary tokens as people read them, with ids
    tally: Tally = field(default_factory=Tally, repr=False)
    size: int = 0
    note: BuildNote | None = None  # if the vocab was built from a corpus
    held_out: Tally = field(default_factory=Tally, repr=False)  # counted if any part has a note
    twin: Tally = field(default_factory=Tally, repr=False)  # the held-out lines under the note's twin

    @property
    def names(self) -> Row:
        return {"scheme": self.setup.scheme, "model": self.setup.model}

    def summary(self) -> Row:
        tally = self.tally
        return {
            "scheme": self.setup.scheme,
            "lines": tally.lines,
            "lines_affected": tally.lines_affected,
            "tokens": tally.tokens,
            "oov_tokens": tally.oov_tokens,
            "oov_rate": tally.oov_tokens / max(tally.tokens, 1),
            "deleted_characters": tally.deleted_characters,
            "loss_rate": (tally.oov_tokens + tally.deleted_characters)
            / max(tally.tokens + tally.deleted_characters, 1),
            "tokens_per_character": tally.tokens / max(tally.characters, 1),
            "tokens_per_word": tally.tokens / max(tally.words, 1),
            "oov_cut": tally.dropped_rarest,
        }

    def unknowns(self, tokens: bool = True) -> Iterator[Row]:
        """Unknown tokens, most frequent first; or else the text that never became a token."""
        for loss, unknown in self.tally.commonest():
            if (loss.kind != "text") == tokens:
                examples = [example.as_json() for example in unknown.examples]
                values = (
                    loss.text,
                    unknown.count,
                    unknown.cause,
                    unknown.source,
                    unknown.fix,
                    examples[0]["line"],
                    examples,
                    unknown.fix_varies,
                )
                file = unknown.examples[0].file
                yield dict(zip(UNKNOWN_COLUMNS, values, strict=True)) | ({"first_file": file} if file else {})

    def recoveries(self) -> Iterator[Row]:
        """For each kind of fix, the lines that it recovers by itself, and all the lines that need it."""
        needs = self.tally.needs
        fixable = {kinds: lines for kinds, lines in needs.items() if NO_FIX not in kinds}
        for rule in FIX_RULES:
            if needing := sum(lines for kinds, lines in needs.items() if rule.cause in kinds):
                alone = needs[frozenset([rule.cause])]
                yield {"cause": rule.cause, "action": rule.action, "lines": alone, "lines_needing": needing}
        if any(len(kinds) > 1 for kinds in fixable) or len(fixable) > 1:
            total = sum(fixable.values())
            yield {
                "cause": "all",
                "action": message("action-all", "all of these together"),
                "lines": total,
                "lines_needing": total,
            }

    def usage(self) -> Iterator[Row]:
        """Every ordinary entry of the vocab, with how often the corpus uses it."""
        return ({"text": text, "id": id, "count": self.tally.usage[id]} for text, id in self.entries)

    def line_lengths(self) -> Iterator[Row]:
        return ({"tokens": tokens, "lines": lines} for tokens, lines in sorted(self.tally.lengths.items()))


class CoverageReport(Drawable):
    """Plain data. Each table starts with a `scheme` column, and ends with `model` if any part has a model."""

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
        rows = Comparison(self).rows
        return [self._json(part) | {"comparison": row} for part, row in zip(self.parts, rows, strict=True)]

    def _json(self, part: SchemeCoverage) -> Row:
        counts = [row["count"] for row in part.usage()]
        return {
            **part.summary(),
            "oov": list(part.unknowns()),
            "deleted": list(part.unknowns(tokens=False)),
            "recoveries": list(part.recoveries()),
            "unused_entries": counts.count(0),
            "rare_entries": sum(0 < count < RARE for count in counts),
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

        rows = Comparison(self).rows
        return pandas.DataFrame(rows, columns=self.columns(*(key for key in rows[0] if key not in ("scheme", "model"))))

    def _side_by_side(
        self, rows: Callable[[SchemeCoverage], Iterable[Row]], columns: tuple[str, ...]
    ) -> "pandas.DataFrame":
        import pandas  # half a second, which the command line never needs to spend

        named = [row | part.names for part in self.parts for row in rows(part)]
        return pandas.DataFrame(named, columns=self.columns(*columns))
