"""From the diagnoses of a line to the problems that a user reads."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...characters import describe_some, is_hard_to_see, is_invisible
from ...messages import Message, message, quote, sentences
from ...results import Problem
from ..fixes.doubts import Doubt
from ..fixes.stretches import Reason, Stretch
from .words import Word, are_in_one_word, words_around

THE_LINE = message("problem-the-line", "The line")

_CONFUSABLE = {"lookalike", "width", "unicode-form"}
_LONGEST_REMEMBERED = 200
_MOST_CHOICES = 8


class Diagnosis(NamedTuple):
    stretch: Stretch
    causes: tuple[str, ...]  # several where a fix took several steps
    reasons: tuple[Reason, ...]
    fix: str | None
    advice: str | None = None  # the scheme's own words, which replace the reasons
    doubt: Doubt | None = None  # where the text has several readings; each of its forms encodes

    @property
    def choices(self) -> tuple[str, ...]:
        forms = self.doubt.forms if self.doubt and self.fix is None else ()
        return tuple(dict.fromkeys(form.text for form in forms if form.text.strip()))[:_MOST_CHOICES]


def as_problems(found: list[Diagnosis], line: str) -> list[Problem]:
    """Neighbours that fail alike are one problem: `ello`, not four letters."""
    merged: list[Diagnosis] = []
    for this in found:
        last = merged[-1] if merged else None
        if last and _are_neighbours(last, this, line) and _fail_alike(last, this):
            between = line[last.stretch.span[1] : this.stretch.start]
            stretch = last.stretch._replace(source=line[last.stretch.start : this.stretch.span[1]])
            fix = None if last.fix is None else last.fix + between + (this.fix or "")
            merged[-1] = last._replace(stretch=stretch, fix=fix, advice=_about(last, stretch.source))
        else:
            merged.append(this)
    words = words_around(line, [(each.stretch.span, each.fix) for each in merged])
    return [*map(_problem if len(line) <= _LONGEST_REMEMBERED else _problem.__wrapped__, merged, words)]


def _are_neighbours(one: Diagnosis, other: Diagnosis, line: str) -> bool:
    """A phrase in a foreign script is one problem, with its spaces. So is the case of a word, such as `iPhone`."""
    end, start = one.stretch.span[1], other.stretch.start
    if one.causes == ("case",) and are_in_one_word(line[end - 1 : start + 1]):
        return True
    return end == start or (one.causes == ("script",) and line[end:start].isspace())


def _fail_alike(one: Diagnosis, other: Diagnosis) -> bool:
    if one.causes != other.causes or one.causes == ("tag",) or (one.fix is None) != (other.fix is None):
        return False
    if one.doubt or other.doubt:
        return False
    if one.advice or other.advice:
        return _about(one, "") == _about(other, "")
    return one.reasons == other.reasons or _codes(one.reasons) == _codes(other.reasons)


def _about(diagnosis: Diagnosis, source: str) -> str | None:
    """The scheme's advice, with another text quoted in it."""

    def renamed(said: Any) -> Any:
        if not isinstance(said, Message):
            return said
        parameters = {name: renamed(value) for name, value in said.parameters.items()}
        if parameters.get("text") == diagnosis.stretch.source:
            parameters["text"] = source
        return Message(said.code, said.templates, parameters)

    advice: str | None = renamed(diagnosis.advice)
    return advice


def _codes(reasons: Sequence[Reason]) -> list[object]:
    return [(said.code, said.parameters) for said in (reason("") for reason in reasons)]


@lru_cache(maxsize=500)  # one keystroke's problems are mostly those of the last
def _problem(diagnosis: Diagnosis, word: Word | None) -> Problem:
    """The message speaks of the whole word, although `fix` replaces only the source."""
    stretch, causes, reasons, fix, advice, _ = diagnosis
    choices = diagnosis.choices
    remedy = _offer(choices) if choices else _advice(word.fixed if word and fix and fix.strip() else fix)
    said: list[str | None]
    if not advice:
        said = [reason(_name(diagnosis, cause, word)) for cause, reason in zip(causes, reasons, strict=False)]
    elif word and causes[0] == "case":
        said = [_about(diagnosis, word.text)]
    else:
        said = [advice, word and message("problem-word", "This is in the word {word!q}.", word=word.text)]
    return Problem(stretch.source, stretch.span, causes[0], sentences(*said, remedy), fix, choices)


def _name(diagnosis: Diagnosis, cause: str, word: Word | None) -> str:
    """What the sentence about this cause calls the lost text."""
    source = diagnosis.stretch.source
    whole = word.text if word else source
    unclear = [] if cause == "script" else _unclear_characters(diagnosis)
    if cause == "invisible":
        source = "".join(filter(is_invisible, unclear)) or source
    elif cause == "case":
        source, unclear = whole, [] if diagnosis.causes[1:] else unclear
    elif cause != diagnosis.causes[0]:
        unclear = []
    name = quote(source) if source else THE_LINE
    if unclear:
        name = f"{name} ({describe_some(unclear)})"
    if {*source} == {*whole} and (len(source) == len(whole) or not word):
        return name
    return message("problem-in-word", "{text} in {word!q}", text=name, word=whole)


def _unclear_characters(diagnosis: Diagnosis) -> list[str]:
    """The characters that a reader cannot see, or would take for other characters."""
    source, fix = diagnosis.stretch.source, diagnosis.fix
    changed = [char for char in source if fix is None or char not in fix] or [*source]
    if invisible := [*dict.fromkeys(filter(is_invisible, changed))]:
        return invisible
    foreign = [char for char in changed if not char.isascii()]
    if _CONFUSABLE.intersection(diagnosis.causes):
        return foreign or changed
    if len(foreign) == 1 and any(char.isascii() and char.isalpha() for char in source):  # it hides in its word
        return foreign
    return changed if source.isspace() else [*filter(is_hard_to_see, changed)]


def _offer(choices: tuple[str, ...]) -> Message:
    return message(
        "advice-choices",
        "Only the speaker knows how it is read. It may be {choices}.",
        choices=" / ".join(map(quote, choices)),
    )


def _advice(fix: str | None) -> Message | None:
    if fix is None:
        return None
    if fix == "":
        return message("advice-delete", "Delete it.")
    if fix == " ":
        return message("advice-space", "Write a space.")
    return message("advice-write", "Write {fix!q}.", fix=fix)
