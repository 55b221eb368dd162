"""One scheme's part of a coverage report."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...diagnosis.fixes.rules import FIX_RULES
from ...files.corpus.batches import Broken
from ...files.model.build_note import BuildNote
from ...messages import message
from ...results import Setup
from .tally import NO_FIX, RARE, Tally

Row = dict[str, Any]

UNKNOWN_COLUMNS = ("text", "count", "cause", "source", "fix", "first_line", "examples", "fix_varies")


class ShownEntry(NamedTuple):
    text: str  # as people read it
    id: int


@dataclass
class SchemeCoverage:
    """One scheme's part of the report, as rows."""

    setup: Setup
    entries: list[ShownEntry] = field(repr=False)  # the vocab's ordinary tokens
    tally: Tally = field(default_factory=Tally, repr=False)
    size: int = 0
    note: BuildNote | None = None  # if the vocab was built from a corpus
    held_out: Tally = field(default_factory=Tally, repr=False)  # counted if any part has a note
    twin: Tally = field(default_factory=Tally, repr=False)  # the held-out lines under the note's twin
    refusals: list[Broken] = field(default_factory=list)  # what the user's code raised, with a line for each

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
            "tokens_per_character": (tally.tokens - tally.blanks) / max(tally.characters, 1),
            "tokens_per_word": (tally.tokens - tally.blanks) / max(tally.words, 1),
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

    def misreadings(self) -> Row:
        """It is empty unless the scheme reads text aloud."""
        misread = self.tally.misread
        return {"lines_misread": misread.lines, "misreadings": misread.rows()} if misread else {}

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
        return ({"text": each.text, "id": each.id, "count": self.tally.usage[each.id]} for each in self.entries)

    def underused(self) -> Row:
        counts = [row["count"] for row in self.usage()]
        return {"unused_entries": counts.count(0), "rare_entries": sum(0 < count < RARE for count in counts)}

    def line_lengths(self) -> Iterator[Row]:
        return ({"tokens": tokens, "lines": lines} for tokens, lines in sorted(self.tally.lengths.items()))
