"""The table to choose from: several vocabs, all measured on the same lines."""

from collections import Counter
from itertools import accumulate
from typing import Any, NamedTuple

from ...messages import message, plural
from .scheme_coverage import SchemeCoverage
from .spaces import UNSPACED
from .tally import RARE, Tally

_SCRIPTS_SHOWN = 4


class Figure(NamedTuple):
    heading: str
    format: str
    values: list[float]  # one for each row


class Comparison:
    """If any vocab, or its twin, was built from this corpus with lines held out, all are measured on those lines."""

    def __init__(self, parts: list[SchemeCoverage], checksum: int) -> None:
        self._identity = parts[0].tally.lines, checksum
        self.is_held_out = any(part.note and part.note.held_out_lines and self._is_from_corpus(part) for part in parts)
        self.rows = [*map(self._row, parts)]

    @property
    def basis(self) -> str:
        lines = self.rows[0]["lines"]
        if not self.is_held_out:
            return plural(
                "compare-all",
                "The figures are from {count:,} line.",
                "The figures are from all {count:,} lines.",
                lines,
            )
        return message(
            "compare-held-out",
            "Every row is measured on the same held-out lines, {lines:,} of {total:,}. Only the unused and rare "
            "entries are counted over all lines.",
            lines=lines,
            total=self._identity[0],
        )

    def columns(self) -> list[Figure]:
        figures = [
            (message("compare-size", "Size"), ",", "size"),
            (message("compare-lost", "Lines that lose text"), ",", "lines_losing_text"),
            (message("compare-unknown", "Unknown rate"), ".3%", "oov_rate"),
            (message("compare-median", "Median length"), ",", "median_length"),
            (message("compare-p95", "95th percentile length"), ",", "p95_length"),
            (message("compare-unused", "Unused entries"), ",", "unused_entries"),
            (message("compare-rare", "Entries used under {rare} times", rare=RARE), ",", "rare_entries"),
        ]
        columns = [Figure(heading, format, [row[key] for row in self.rows]) for heading, format, key in figures]
        columns[3:3] = map(self._script_column, [*self.rows[0]["scripts"]][:_SCRIPTS_SHOWN])
        if any(spaces := [row["spaces_dropped"] for row in self.rows]):
            columns.insert(2, Figure(message("compare-spaces", "Lost spaces between words"), ",", spaces))
        return columns

    def _script_column(self, script: str) -> Figure:
        if set(script.split("+")).isdisjoint(UNSPACED):
            key, heading = "tokens_per_word", message("compare-word", "Tokens per word, {script}", script=script)
        else:
            key = "tokens_per_character"
            heading = message("compare-character", "Tokens per character, {script}", script=script)
        return Figure(heading, ".2f", [row["scripts"][script][key] for row in self.rows])

    def _is_from_corpus(self, part: SchemeCoverage) -> bool:
        return part.note is not None and (part.note.lines, part.note.checksum) == self._identity

    def _row(self, part: SchemeCoverage) -> dict[str, Any]:
        is_twin = bool(part.note and part.note.twin) and self._is_from_corpus(part)
        tally = part.twin if is_twin else part.held_out if self.is_held_out else part.tally
        return {
            **part.names,
            "measured_on": "held-out" if self.is_held_out else "all",
            "is_twin": is_twin,
            "lines": tally.lines,
            "size": part.size,
            "lines_affected": tally.lines_affected,
            "spaces_dropped": tally.spaces_dropped,
            "lines_losing_text": tally.lines_affected + tally.lines_losing_only_spaces,
            "oov_rate": tally.oov_tokens / max(tally.tokens, 1),
            "scripts": _by_script(tally),
            "median_length": _percentile(tally.lengths, 50),
            "p95_length": _percentile(tally.lengths, 95),
            **part.underused(),
            "note": self._origin(part),
        }

    def _origin(self, part: SchemeCoverage) -> str | None:
        if part.note is None:
            return None
        if not self._is_from_corpus(part):
            return message(
                "compare-other-corpus",
                "It was built from {corpus}, which was not the same as this corpus, but may share lines with it.",
                corpus=part.note.corpus,
            )
        if part.note.twin:
            return message(
                "compare-twin",
                "Its files were built from all lines of this corpus, so the row measures a twin that was built without "
                "the held-out lines. The size and the unused and rare entries are those of the files.",
            )
        if part.note.held_out_lines:
            return message(
                "compare-unseen",
                "It was built from this corpus without the held-out lines, so it may lack their characters. Build it "
                "again before you train with it.",
            )
        return message("compare-seen", "It was built from these very lines, so it may do worse on new text.")


def _by_script(tally: Tally) -> dict[str, dict[str, float]]:
    """The script of the most lines comes first."""
    counts = tally.scripts
    return {
        script: {
            "lines": counts[script, "lines"],
            "tokens_per_character": counts[script, "tokens"] / counts[script, "characters"],
            "tokens_per_word": counts[script, "tokens"] / counts[script, "words"],
        }
        for script in sorted({script for script, _ in counts}, key=lambda script: (-counts[script, "lines"], script))
    }


def _percentile(lengths: Counter[int], percent: int) -> int:
    """The least length that this share of the lines does not exceed."""
    ordered, wanted = sorted(lengths), percent * lengths.total()
    reached = zip(ordered, accumulate(lengths[length] for length in ordered), strict=True)
    return next((length for length, lines in reached if 100 * lines >= wanted), 0)
