"""A cause and a tried fix for everything that a line loses."""

from collections.abc import Iterator, Mapping
from functools import partial

from ...characters import is_punctuation
from ...messages import Message, message
from ...pipeline.scheme import Run, Scheme
from ...results import Problem, Span
from ..fixes import abbreviations, doubts, marks
from ..fixes.context import narrowed
from ..fixes.doubts import Doubt, Form
from ..fixes.finishing import finished
from ..fixes.number_readings import readings
from ..fixes.rules import FIX_RULES
from ..fixes.stretches import Reason, Stretch, lost_stretches
from ..fixes.tags import TAG, find_tags
from .advised import advised
from .causes import explain
from .speller import Memory, Speller
from .wording import Diagnosis, as_problems

_DIGITS = next(rule for rule in FIX_RULES if rule.cause == "digit")
_MOST_STEPS = 3


class Examiner:
    """Diagnoses stretches under one scheme. It remembers recent ones, since typing repeats most of a line."""

    def __init__(self, scheme: Scheme, settled: Mapping[str, str] | None = None, memory: int = 300) -> None:
        """`settled` has the reading that the user chose for each kind of doubt. `memory` is a number of stretches."""
        self.scheme, self._settled = scheme, settled or {}
        self.speller, self._examined = Speller(scheme, memory), Memory[Stretch, list[Diagnosis]](memory)

    def diagnose(self, run: Run) -> tuple[list[Problem], str | None]:
        """The line's problems, and the line with every fix applied if it is then clean."""
        found, fixed = mend_line(self, run)
        return as_problems(found, run.text), fixed

    def examine(self, stretch: Stretch) -> list[Diagnosis]:
        stretch = narrowed(stretch, self.scheme.vocab)
        return self._examined.recall(stretch, len(stretch.source), lambda: self.examine_anew(stretch))

    def examine_anew(self, stretch: Stretch) -> list[Diagnosis]:
        """For a narrowed stretch, whose diagnoses the caller remembers."""
        return [advised(diagnosis, stretch, self.scheme) for diagnosis in self._examine(stretch)]

    def _examine(self, stretch: Stretch) -> list[Diagnosis]:
        origins = {token.origin for token in stretch.tokens}
        if origins == {"unspoken"} and (stretch.source.isspace() or is_punctuation(stretch.source[0])):
            cause = "space" if stretch.source.isspace() else "punctuation"
            return [Diagnosis(stretch, (cause,), (_ends_unfinished,), "")]
        if origins & {"unspoken", "refused", "excess"} or TAG.fullmatch(stretch.source):
            return [self.unfixed(stretch)]
        if stretch.source in stretch.dotted:
            return self._dotted(stretch)
        if stretch.is_numeral or (stretch.source.isascii() and stretch.source.isalpha()):
            return self._part(stretch)
        if find_tags(stretch.source) or stretch.dotted:  # so it is never respelled as a whole
            return self._by_part(list(stretch.parts())) or [self.unfixed(stretch)]
        parts = list(stretch.parts()) if stretch.is_divisible else []
        if len(parts) <= 1:
            return [self._mend(stretch, _MOST_STEPS) or self.unfixed(stretch)]
        # The parts of `hello,` are mostly known already. They need two rules, so one rule cannot mend the whole.
        by_part = self._by_part(parts) if stretch.source.isascii() else []
        if len({each.causes for each in by_part if each.fix is not None}) < 2 and (mended := self._mend(stretch, 1)):
            return [mended]
        by_part = by_part or self._by_part(parts)
        if by_part and self.speller.is_clean(apply_fixes(stretch.source, by_part, stretch.start)[0], stretch):
            return by_part
        hopeless = is_hopeless([part.stretch.source for part in by_part if part.fix is None])
        whole = None if hopeless else self._mend(stretch, _MOST_STEPS)
        return [whole] if whole else by_part or [self.unfixed(stretch)]

    def unfixed(self, stretch: Stretch) -> Diagnosis:
        cause, reason = explain(stretch, self.scheme)
        narrow = narrowed(stretch, self.scheme.vocab)
        if cause == "digit":
            return self._in_doubt(stretch, cause, reason, doubts.about_number(narrow))
        if marks.has_apostrophe(narrow) and not self.speller.is_clean("'", stretch):
            asked = self._in_doubt(stretch, "punctuation", _lacks_apostrophe, doubts.about_apostrophe(stretch.source))
            if asked.fix is not None or (asked.doubt and asked.doubt.forms):
                return asked
        return Diagnosis(stretch, (cause,), (reason,), None)

    def _dotted(self, stretch: Stretch) -> list[Diagnosis]:
        source = stretch.source
        if abbreviations.ADDRESS.fullmatch(source):
            return [Diagnosis(stretch, ("punctuation",), (_is_an_address,), None)]
        doubt = doubts.about_abbreviation(source, stretch.facts.language)
        if doubt.kind not in self._settled and abbreviations.has_silent_dots(source, stretch.facts.language):
            return self._examine(stretch._replace(dotted=()))
        asked = self._in_doubt(stretch, "punctuation", _is_abbreviated, doubt)
        if asked.fix is None and abbreviations.is_title(source) and (mended := self._mend(stretch, _MOST_STEPS)):
            return [mended._replace(doubt=asked.doubt)]
        return [asked]

    def _in_doubt(self, stretch: Stretch, cause: str, reason: Reason, doubt: Doubt) -> Diagnosis:
        """It has the fix that the user chose for its kind, or else the readings that encode."""
        chosen = doubt.settled_as(self._settled[doubt.kind]) if doubt.kind in self._settled else None
        fix = None if chosen is None else self.speller.spelled(chosen, stretch)

        def encodable() -> Iterator[Form]:
            spelled = ((style, self.speller.spelled(text, stretch)) for style, text in doubt.forms)
            return (Form(style, text) for style, text in spelled if text is not None)

        return Diagnosis(
            stretch, (cause,), (reason,), fix, doubt=Doubt(doubt.kind, doubt.source, encodable, fix is not None)
        )

    def _by_part(self, parts: list[Stretch]) -> list[Diagnosis]:
        return [diagnosis for part in self._failing(parts) for diagnosis in self._part(part)]

    def _part(self, part: Stretch) -> list[Diagnosis]:
        if part.dotted:
            return self._dotted(part)
        # If the vocab has no digits, only words can mend a number, so the other rules are not tried.
        if part.is_numeral and self.speller.has_no_digits:
            return [self._number(part)]
        return [(None if TAG.fullmatch(part.source) else self._mend(part, _MOST_STEPS)) or self.unfixed(part)]

    def _number(self, stretch: Stretch) -> Diagnosis:
        # There are many numbers but few number words, so each word is spelled once and remembered.
        words = [self.speller.word(word, stretch.facts.language) for word in (readings(stretch).usual or "").split()]
        if words and all(words):
            return Diagnosis(stretch, (_DIGITS.cause,), (_DIGITS.reason,), " ".join(words))
        return self.unfixed(stretch)

    def _failing(self, parts: list[Stretch]) -> Iterator[Stretch]:
        for part in parts:
            if lost := self.speller.lost_in(part.source):
                yield part._replace(tokens=tuple(lost))

    def _mend(self, stretch: Stretch, steps: int) -> Diagnosis | None:
        found = self.speller.mend(stretch, steps)
        return None if found.fix is None else Diagnosis(stretch, *found)


def is_hopeless(absent_parts: list[str]) -> bool:
    """Respelling a stretch as a whole cannot help where a Han character, or a whole phrase, is absent."""
    return len(absent_parts) > 2 or not "".join(absent_parts).isascii()


def mend_line(examiner: Examiner, run: Run) -> tuple[list[Diagnosis], str | None]:
    found = [
        diagnosis
        for stretch in lost_stretches(run.text, run.lost, examiner.scheme.text_language)
        for diagnosis in examiner.examine(stretch)
    ]
    if run.lost and run.lost[0].origin == "refused":
        found = [diagnosis._replace(reasons=(partial(_stops_toolkit, run.reason),)) for diagnosis in found]
    if all(diagnosis.fix is None for diagnosis in found):
        return found, None
    if found[-1].stretch.tokens[0].origin == "excess":  # no respelling mends the line
        return found, None
    fixed = with_fixes(run.text, found, examiner.scheme)
    if (after := examiner.scheme.run(fixed)).outcome == "ok":
        # Text that was dropped only with its sentence needs no fix of its own. All other lost text does.
        unfixed = {token.origin for each in found if each.fix is None for token in each.stretch.tokens}
        return found, fixed if unfixed <= {"unspoken"} else None
    # A fix that is clean alone can still fail in its place, and is then withdrawn.
    plain, places = apply_fixes(run.text, found)
    lost = after.lost if plain == fixed else examiner.scheme.run(plain).lost
    still_lost = {at for token in lost if token.span for at in range(*token.span)}
    return [
        diagnosis if diagnosis.fix is None or still_lost.isdisjoint(range(*place)) else diagnosis._replace(fix=None)
        for diagnosis, place in zip(found, places, strict=True)
    ], None


def with_fixes(line: str, found: list[Diagnosis], scheme: Scheme) -> str:
    fixes = [(*each.stretch.span, each.fix) for each in found if each.fix is not None]
    causes = frozenset(cause for each in found if each.fix is not None for cause in each.causes)
    return finished(line, fixes, causes, scheme)


def _lacks_apostrophe(text: str) -> Message:
    return message(
        "cause-apostrophe",
        "{text} has an apostrophe inside a word, and the model has none. Without it, the word may become another. "
        "Write it as the model's training text did: joined, or with a space.",
        text=text,
    )


def _is_abbreviated(text: str) -> Message:
    return message(
        "cause-abbreviation",
        "{text} looks like an abbreviation, and the model has no dot. Write the words that were spoken.",
        text=text,
    )


def _is_an_address(text: str) -> Message:
    return message(
        "cause-address",
        "{text} looks like an address or a file name, whose marks are spoken. Write it as it is spoken.",
        text=text,
    )


def _ends_unfinished(text: str) -> Message:
    return message("cause-unfinished", "{text} is dropped from the end of an unfinished sentence.", text=text)


def _stops_toolkit(reason: str, text: str) -> Message:
    return message("cause-stops", "{text} stops the toolkit. {reason}", text=text, reason=reason)


def apply_fixes(text: str, found: list[Diagnosis], offset: int = 0) -> tuple[str, list[Span]]:
    """The text with every fix in place, and where each stretch then lies."""
    parts, places, done, growth = [], [], 0, 0
    for diagnosis in found:
        start, source = diagnosis.stretch.start - offset, diagnosis.stretch.source
        replacement = source if diagnosis.fix is None else diagnosis.fix
        parts += [text[done:start], replacement]
        places.append((start + growth, start + growth + len(replacement)))
        done, growth = start + len(source), growth + len(replacement) - len(source)
    return "".join(parts) + text[done:], places
