"""What stands above the grid: what is wrong with the line, once for each cause, and the line that mends it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from ..messages import Message, message, plural
from ..results import Encoding, Problem, Span
from .compare_rows import Row

_WORD = regex.compile(r"(?:[[\p{L}\p{M}]--\p{Han}]|(?<=\p{L})['’](?=\p{L}))+", regex.V1)
_OF_WORDS = ("case", "accent", "not-in-lexicon")  # the causes for which whole words are named
_MOST_WORDS, _MOST_DOUBTS = 16, 3


class Offer(NamedTuple):
    """A new line, and the rows for which it mends something."""

    text: str
    rows: list[Row]


class Choice(NamedTuple):
    """Text with several readings. `lines` has the new line for each of them."""

    source: str
    lines: dict[str, str]


class Statement(NamedTuple):
    cause: str
    summary: str
    words: dict[str, Span]  # each with its first place
    more_words: int
    messages: dict[str, list[Row]]
    rows: list[Row]
    offer: Offer | None
    choices: list[Choice]


class Verdict(NamedTuple):
    level: str
    headline: str
    mended: list[Offer]  # with every fix; the one that suits most rows first
    is_whole: bool  # whether they lose nothing
    faults: dict[str, list[Row]]  # of the files
    statements: list[Statement]
    removals: dict[str, list[Row]]
    caveats: dict[str, list[Row]]
    notes: dict[str, list[Row]]


def verdict_of(text: str, rows: Sequence[Row]) -> Verdict:
    results = {row: row.result for row in rows if row.result and not row.result.quoted}
    by_cause: dict[tuple[str, bool], dict[Row, list[Problem]]] = {}
    for row, result in results.items():
        for problem in (*result.problems, *(each.as_problem() for each in result.misreadings or ())):
            by_cause.setdefault((problem.cause, _wants_lower_case(problem)), {}).setdefault(row, []).append(problem)
    statements = [_statement(text, cause, problems) for (cause, _), problems in by_cause.items()]
    notes = [(note, row) for row, result in results.items() for note in result.notes]
    whole = _offers((result.fixed_text, row) for row, result in results.items())
    partly = [] if whole else _mending(text, {row: result.problems for row, result in results.items()})
    return Verdict(
        *_headline(text, results),
        mended=whole or (partly[:1] if sum(each.offer is not None for each in statements) > 1 else []),
        is_whole=bool(whole),
        faults=_grouped((row.error or (row.load and row.load.warning), row) for row in rows),
        statements=sorted(statements, key=lambda each: (not each.offer, -len(each.rows))),
        removals=_grouped((note.message, row) for note, row in notes if note.kind == "removed"),
        caveats=_grouped((caveat, row) for row, result in results.items() for caveat in result.caveats),
        notes=_grouped((note.message, row) for note, row in notes if note.kind != "removed"),
    )


def _wants_lower_case(problem: Problem) -> bool:
    """Two models may want opposite cases, and then each gets a statement."""
    return problem.cause == "case" and (problem.fix or "").islower()


def _headline(text: str, results: dict[Row, Encoding]) -> tuple[str, str]:
    """The level and its sentence."""
    if not text.strip() or not results:
        return "info", "" if text.strip() else message("verdict-empty", "Type a sentence to see its tokens.")
    if len(results) == 1:
        ((row, result),) = results.items()
        return row.level, message("headline-sentence", "{headline}.", headline=result.verdict)
    levels = [row.level for row in results]
    if troubled := levels.count("bad") + levels.count("warn"):
        said = plural(
            "verdict-troubled",
            "{count} of {all} rows has trouble with this line.",
            "{count} of {all} rows have trouble with this line.",
            troubled,
            all=len(levels),
        )
        return "bad" if "bad" in levels else "warn", said
    if "info" in levels:
        return "info", message("verdict-unsure", "No loss was found, but some rows cannot give their ids.")
    return "good", message("verdict-good", "Every row encodes the whole line.")


def _statement(text: str, cause: str, by_row: dict[Row, list[Problem]]) -> Statement:
    problems = [problem for each in by_row.values() for problem in each]
    spans = {problem.span for problem in problems}
    if cause in _OF_WORDS:
        words = [word.span() for word in _WORD.finditer(text)]
        spans = {part for span in spans for part in [word for word in words if _overlap(word, span)] or [span]}
    elif len(by_row) > 1:  # One row may lose `fox,` where another loses only the comma, which is the better name.
        spans = {span for span in spans if not any(_holds(span, other) for other in spans)}
    named = {text[start:end]: (start, end) for start, end in sorted(spans, reverse=True)}
    shown = dict(sorted(named.items(), key=lambda item: item[1])[:_MOST_WORDS])
    return Statement(
        cause,
        _summary(cause, len(spans), problems),
        shown,
        len(named) - len(shown),
        _grouped((problem.message, row) for row, own in by_row.items() for problem in own),
        [*by_row],
        next(iter(_mending(text, by_row)), None),
        _choices(text, max(by_row.values(), key=lambda own: sum(len(problem.choices) for problem in own))),
    )


def _mending(text: str, by_row: dict[Row, list[Problem]]) -> list[Offer]:
    lines = ((row.tokenizer.with_fixes(text, own), row) for row, own in by_row.items() if row.tokenizer and own)
    return [offer for offer in _offers(lines) if offer.text != text]


def _choices(text: str, problems: list[Problem]) -> list[Choice]:
    """A reading replaces every equal text that has it."""

    def read_as(source: str, reading: str) -> str:
        line = text
        for problem in reversed(problems):
            if problem.source == source and reading in problem.choices:
                line = line[: problem.span[0]] + reading + line[problem.span[1] :]
        return line

    doubts = {problem.source: problem.choices for problem in problems if problem.choices}
    return [Choice(source, {each: read_as(source, each) for each in doubts[source]}) for source in doubts][
        :_MOST_DOUBTS
    ]


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _holds(outer: Span, inner: Span) -> bool:
    return outer != inner and outer[0] <= inner[0] and inner[1] <= outer[1]


def _grouped(said: Iterable[tuple[str | None, Row]]) -> dict[str, list[Row]]:
    """Each text once, with the rows that it is true of."""
    rows: dict[str, list[Row]] = {}
    for text, row in said:
        if text and row not in rows.setdefault(text, []):
            rows[text].append(row)
    return rows


def _offers(lines: Iterable[tuple[str | None, Row]]) -> list[Offer]:
    return sorted(map(Offer._make, _grouped(lines).items()), key=lambda offer: -len(offer.rows))


def _summary(cause: str, count: int, problems: list[Problem]) -> Message:
    if cause == "case" and all(each.fix and each.fix.isupper() for each in problems):
        return plural("verdict-lower", "{count} word is in lower case", "{count} words are in lower case", count)
    if _wants_lower_case(problems[0]):
        return plural("verdict-upper", "{count} word has capitals", "{count} words have capitals", count)
    return _summaries(count).get(cause) or plural(
        "verdict-lost", "{count} part is lost", "{count} parts are lost", count
    )


@lru_cache(maxsize=100)
def _summaries(count: int) -> dict[str, Message]:
    return {
        "case": plural(
            "verdict-case", "{count} word is in the wrong case", "{count} words are in the wrong case", count
        ),
        "accent": plural(
            "verdict-accent", "{count} word has an unknown accent", "{count} words have unknown accents", count
        ),
        "not-in-lexicon": plural(
            "verdict-unlisted", "{count} word is not in the lexicon", "{count} words are not in the lexicon", count
        ),
        "punctuation": plural("verdict-mark", "{count} mark has no token", "{count} marks have no token", count),
        "digit": plural("verdict-digit", "{count} number is in digits", "{count} numbers are in digits", count),
        "space": plural(
            "verdict-space", "A space is lost in {count} place", "Spaces are lost in {count} places", count
        ),
        "invisible": plural(
            "verdict-unseen",
            "{count} part has an invisible character",
            "{count} parts have invisible characters",
            count,
        ),
        "han-variant": plural(
            "verdict-variant", "{count} part has another Han form", "{count} parts have other Han forms", count
        ),
        "lookalike": plural(
            "verdict-twin", "{count} character is a look-alike", "{count} characters are look-alikes", count
        ),
        "misreading": plural(
            "verdict-misread", "{count} part is said wrongly", "{count} parts are said wrongly", count
        ),
        "width": plural(
            "verdict-width", "{count} part has the wrong width", "{count} parts have the wrong width", count
        ),
        "script": plural(
            "verdict-script",
            "{count} part is in a script that the vocab lacks",
            "{count} parts are in a script that the vocab lacks",
            count,
        ),
        "absent": plural(
            "verdict-absent", "{count} part is not in the vocab", "{count} parts are not in the vocab", count
        ),
    }
