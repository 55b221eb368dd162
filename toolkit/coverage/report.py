"""The result of a corpus run: as JSON, and as pandas tables."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ..diagnosis.fixes import FIX_RULES
from ..errors import file_error
from ..files.layouts import Layout
from ..files.vocab import is_special
from ..schemes.base import Scheme
from .tally import NO_FIX, Tally

if TYPE_CHECKING:
    import pandas

    from .worker import BlockResult

Row = dict[str, Any]

RARE = 5
UNKNOWN_COLUMNS = ("text", "count", "cause", "source", "fix", "first_line", "examples", "fix_varies")
_MOST_BROKEN_LISTED = 1_000


class SchemeCoverage:
    """One scheme's part of the report, as rows."""

    def __init__(self, scheme: Scheme) -> None:
        self.scheme, self.tally = scheme, Tally()

    def summary(self) -> Row:
        tally = self.tally
        return {
            "scheme": self.scheme.name,
            "lines": tally.lines,
            "lines_affected": tally.lines_affected,
            "tokens": tally.tokens,
            "oov_tokens": tally.oov_tokens,
            "oov_rate": tally.oov_tokens / max(tally.tokens, 1),
            "tokens_per_character": tally.tokens / max(tally.characters, 1),
            "tokens_per_word": tally.tokens / max(tally.words, 1),
            "oov_cut": tally.cut,
        }

    def unknowns(self, tokens: bool = True) -> Iterator[Row]:
        """Unknown tokens, most frequent first; or else the text that never became a token."""
        for loss, unknown in self.tally.commonest():
            if (loss.kind != "text") == tokens:
                examples = [example._asdict() for example in unknown.examples]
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
                yield dict(zip(UNKNOWN_COLUMNS, values, strict=True))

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
            yield {"cause": "all", "action": "all of these together", "lines": total, "lines_needing": total}

    def usage(self) -> Iterator[Row]:
        """Every ordinary entry of the vocab, with how often the corpus uses it."""
        for entry in self.scheme.vocab:
            if not is_special(entry.text):
                yield {"text": entry.text, "id": entry.id, "count": self.tally.usage[entry.id]}

    def line_lengths(self) -> Iterator[Row]:
        return ({"tokens": tokens, "lines": lines} for tokens, lines in sorted(self.tally.lengths.items()))


class CoverageReport:
    """Each table has a `scheme` column, so that schemes stand side by side."""

    def __init__(self, layout: Layout, schemes: list[Scheme]) -> None:
        self.layout = layout
        self.parts = [SchemeCoverage(scheme) for scheme in schemes]
        self.broken: list[tuple[int, str]] = []
        self.broken_records = self.empty_records = 0
        self.first_transcripts: list[str] = []
        self.progress = 0.0

    def add(self, result: "BlockResult") -> None:
        for part, tally in zip(self.parts, result.tallies, strict=True):
            part.tally.merge(tally)
        self.broken += result.broken[: _MOST_BROKEN_LISTED - len(self.broken)]
        self.broken_records += len(result.broken)
        self.empty_records += result.empty
        self.first_transcripts = self.first_transcripts or result.first_transcripts
        self.progress = result.progress

    def require_transcripts(self) -> None:
        if not any(part.tally.lines for part in self.parts):
            line, fault = self.broken[0] if self.broken else (None, "all are empty")
            problem = f"read as {self.layout.description}, no record has a transcript ({fault})."
            raise file_error(self.layout.file, f"{problem} Choose the layout or the column.", line)

    def as_json(self) -> list[Row]:
        """One object for each scheme, as the command line prints them."""
        return [self._json(part) for part in self.parts]

    def _json(self, part: SchemeCoverage) -> Row:
        counts = [row["count"] for row in part.usage()]
        return part.summary() | {
            "oov": list(part.unknowns()),
            "deleted": list(part.unknowns(tokens=False)),
            "recoveries": list(part.recoveries()),
            "unused_entries": counts.count(0),
            "rare_entries": sum(0 < count < RARE for count in counts),
            "layout": self.layout.name,
            "empty_records": self.empty_records,
            "broken_records": self.broken_records,
            "broken": [{"line": line, "reason": reason} for line, reason in self.broken],
        }

    @property
    def summary(self) -> "pandas.DataFrame":
        return _frame([part.summary() for part in self.parts])

    @property
    def unknowns(self) -> "pandas.DataFrame":
        return self._side_by_side(SchemeCoverage.unknowns, UNKNOWN_COLUMNS)

    @property
    def recoveries(self) -> "pandas.DataFrame":
        return self._side_by_side(SchemeCoverage.recoveries, ("cause", "action", "lines", "lines_needing"))

    @property
    def usage(self) -> "pandas.DataFrame":
        return self._side_by_side(SchemeCoverage.usage, ("text", "id", "count"))

    @property
    def line_lengths(self) -> "pandas.DataFrame":
        return self._side_by_side(SchemeCoverage.line_lengths, ("tokens", "lines"))

    def _side_by_side(
        self, rows: Callable[[SchemeCoverage], Iterable[Row]], columns: tuple[str, ...]
    ) -> "pandas.DataFrame":
        named = [{"scheme": part.scheme.name} | row for part in self.parts for row in rows(part)]
        return _frame(named, ["scheme", *columns])


def _frame(rows: list[Row], columns: list[str] | None = None) -> "pandas.DataFrame":
    import pandas  # half a second, which the command line never needs to spend

    return pandas.DataFrame(rows, columns=columns)
