"""Text that has several readings. Each doubt is of a kind, which a user can settle once for a whole corpus."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from typing import NamedTuple

from ...errors import InputError, choice_error
from ...messages import Message, message
from . import abbreviations, marks
from . import number_readings as numbers
from .english_abbreviations import senses
from .stretches import Stretch

APOSTROPHE = "apostrophe"
ROMAN, ADDRESS = "roman-numeral", "address"
_APOSTROPHE_STYLES = {"joined": "", "apart": " "}
_STYLES = {APOSTROPHE: [*_APOSTROPHE_STYLES], ROMAN: ["the-ordinal", "cardinal"], ADDRESS: ["spoken"]}
KINDS: Mapping[str, Message] = {
    **numbers.KINDS,
    APOSTROPHE: message("doubts-apostrophe", "apostrophes inside words"),
    ROMAN: message("doubts-roman", "Roman numerals"),
    ADDRESS: message("doubts-address", "addresses on the web"),
}


class Form(NamedTuple):
    style: str  # it means the same for every doubt of one kind
    text: str


@dataclass(frozen=True)
class Doubt:
    kind: str  # a key of KINDS, or an abbreviation
    source: str
    spell: Callable[[], Iterable[Form]]  # put off, because a corpus has many doubts and shows few
    is_settled: bool = False

    @cached_property
    def forms(self) -> tuple[Form, ...]:
        """The likeliest comes first."""
        return tuple(self.spell())

    def settled_as(self, reading: str) -> str | None:
        """The text in a style. For an abbreviation, `reading` may also be the words themselves."""
        return next((text for style, text in self.spell() if style == reading), None if self.kind in KINDS else reading)


def about_number(stretch: Stretch) -> Doubt:
    found = numbers.readings(stretch)
    return Doubt(found.kind, stretch.source, lambda: starmap(Form, found.forms.items()))


def about_abbreviation(source: str, language: str) -> Doubt:
    spoken = [Form(words, words) for words in senses(source)] if language == "en" else []
    written = Form(abbreviations.AS_WRITTEN, abbreviations.without_dots(source))
    return Doubt(abbreviations.kind_of(source), source, lambda: [written, *spoken])


def about_apostrophe(source: str) -> Doubt:
    forms = [Form(style, marks.APOSTROPHES.sub(gap, source)) for style, gap in _APOSTROPHE_STYLES.items()]
    return Doubt(APOSTROPHE, source, lambda: forms)


def kind_named(name: str) -> str:
    """The kind that a user means by `year` or by `z. B.`."""
    if name in KINDS:
        return name
    if "." not in name:
        raise choice_error(message("a-kind-of-choice", "kind of choice"), name, KINDS)
    if not name.rstrip().endswith("."):
        raise InputError(message("choose-dot", "Write the abbreviation {name!q} with its last dot.", name=name))
    return abbreviations.kind_of(name)


def settlement(name: str, reading: str, language: str) -> tuple[str, str]:
    """The kind and its reading, as a user named them. A number's reading must be one of the language's styles."""
    kind = kind_named(name)
    if kind in numbers.KINDS and reading not in (styles := numbers.styles(language)):
        raise choice_error(message("a-style", "style of reading"), reading, sorted(styles))
    if kind in _STYLES and reading not in _STYLES[kind]:
        raise choice_error(message("a-style", "style of reading"), reading, _STYLES[kind])
    if not any(map(str.isalpha, reading)):
        raise InputError(message("choose-words", "Write the spoken words for {name!q}.", name=name))
    return kind, reading
