"""The counts for some lines under one scheme. Tallies merge, so chunks can be counted anywhere."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ...files.corpus.batches import Place, file_key
from .misread import MisreadTally

MOST_UNKNOWNS = 100_000
MOST_UNKNOWN_CHARS = 5_000_000
EXAMPLES = 3
RARE = 5
_EXCERPT = 200
NO_FIX = "no fix"


LossKind = Literal["token", "word", "text"]


class Loss(NamedTuple):
    text: str
    kind: LossKind  # unknown to the vocab, to a lexicon, or deleted before either


class Example(NamedTuple):
    line: int
    text: str
    file: str | None = None  # None if the corpus is one file
    file_number: int = 0

    @property
    def order(self) -> tuple[int, int]:
        return self.file_number, self.line

    def as_json(self) -> dict[str, Any]:
        return {"line": self.line, "text": self.text, **file_key(self.file)}


@dataclass(slots=True)
class Unknown:
    """The cause and the source are those of its first occurrence."""

    count: int
    cause: str
    source: str
    fix: str | None  # what to write for `source`, if that is the same in every line
    fix_varies: bool
    examples: list[Example]


# The text and the kind of a loss, and then its cause, source and fix. A plain tuple is quickest to send from a worker.
Seen = tuple[tuple[str, LossKind], str, str, str | None]


class Sightings(NamedTuple):
    """The unknowns of one chunk. Its lists have an item for each distinct unit, in the order of their first lines."""

    seen: list[list[Seen]]
    times: list[int]
    lines: list[list[int]]  # the first few, as positions in the batch
    texts: dict[int, str]  # of those lines
    place_of: Callable[[int], Place]


@dataclass
class Tally:
    lines: int = 0
    lines_affected: int = 0
    characters: int = 0
    words: int = 0
    tokens: int = 0
    blanks: int = 0  # among the tokens
    oov_tokens: int = 0
    deleted_characters: int = 0  # of the text that never became a token
    is_bounded: bool = True  # whether the rarest unknowns may be dropped
    unknowns: dict[Loss, Unknown] = field(default_factory=dict)
    sightings: Sightings | None = None  # a worker sends these in place of the unknowns
    dropped_rarest: bool = False  # of the unknowns, to bound memory
    usage: Counter[int] = field(default_factory=Counter)  # by id
    lengths: Counter[int] = field(default_factory=Counter)  # lines, by their number of tokens
    needs: Counter[frozenset[str]] = field(default_factory=Counter)  # affected lines, by the fixes they need
    scripts: Counter[tuple[str, str]] = field(default_factory=Counter)  # counted only for a comparison
    spaces_dropped: int = 0  # between words; like the next, it is counted only for a comparison
    lines_losing_only_spaces: int = 0
    misread: MisreadTally | None = None  # None unless the scheme reads text aloud
    _unknown_chars: int = 0

    def merge(self, later: "Tally") -> None:
        for name in ("lines", "lines_affected", "characters", "words", "tokens", "blanks", "oov_tokens"):
            setattr(self, name, getattr(self, name) + getattr(later, name))
        self.spaces_dropped += later.spaces_dropped
        self.lines_losing_only_spaces += later.lines_losing_only_spaces
        self.usage.update(later.usage)
        self.lengths.update(later.lengths)
        self.needs.update(later.needs)
        self.scripts.update(later.scripts)
        if later.misread:
            self.misread = self.misread or MisreadTally()
            self.misread.merge(later.misread)
        if later.sightings:
            self._note(later.sightings)
        if self.is_bounded and (len(self.unknowns) > MOST_UNKNOWNS or self._unknown_chars > MOST_UNKNOWN_CHARS):
            self._keep_commonest()

    def _note(self, sightings: Sightings) -> None:
        unknowns: dict[Any, Unknown] = self.unknowns
        first_lines: dict[Any, list[int]] = {}
        for seen, times, lines in zip(*sightings[:3], strict=True):
            for loss, cause, source, fix in seen:
                if (known := unknowns.get(loss)) is None:
                    known = unknowns[Loss(*loss)] = Unknown(0, cause, source, fix, False, [])
                    self._unknown_chars += len(loss[0]) + len(source)
                known.count += times
                if fix != known.fix:
                    known.fix, known.fix_varies = None, True
                if loss[1] == "text":
                    self.deleted_characters += times * len(loss[0])
                if len(known.examples) < EXAMPLES:
                    first_lines.setdefault(loss, []).extend(lines)
        for loss, lines in first_lines.items():
            known = unknowns[loss]
            for line in sorted(set(lines))[: EXAMPLES - len(known.examples)]:
                place, text = sightings.place_of(line), _excerpt(sightings.texts[line], known.source)
                known.examples.append(Example(place.line, text, place.file, place.file_number))

    def commonest(self) -> list[tuple[Loss, Unknown]]:
        return sorted(self.unknowns.items(), key=lambda item: (-item[1].count, item[1].examples[0].order, item[0]))

    def _keep_commonest(self) -> None:
        """Half of each bound, so that dropping stays rare."""
        ranked, self.unknowns, self._unknown_chars, self.dropped_rarest = self.commonest(), {}, 0, True
        for loss, unknown in ranked[: MOST_UNKNOWNS // 2]:
            if self._unknown_chars + _size(loss, unknown) <= MOST_UNKNOWN_CHARS // 2:
                self.unknowns[loss] = unknown
                self._unknown_chars += _size(loss, unknown)


def _size(loss: Loss, unknown: Unknown) -> int:
    return len(loss.text) + len(unknown.source)


def _excerpt(text: str, source: str) -> str:
    if len(text) <= _EXCERPT:
        return text
    start = max(0, min(text.find(source) - _EXCERPT // 2, len(text) - _EXCERPT))
    return text[start : start + _EXCERPT]
