"""A stretch that a voice may say wrongly, with what a person would say."""

from typing import NamedTuple

import regex

from ...results import Span
from ..fixes.doubts import Form

MARKUP, ABBREVIATION, SYMBOL, SCRIPT, SPELLED = "markup", "abbreviation", "symbol", "script", "spelled"

_WORD_BEFORE, _WORD_AFTER = regex.compile(r"(?r)(\S+) \Z"), regex.compile(r"[ ,]*(\w*)")


class Suspect(NamedTuple):
    span: Span
    kind: str  # a key of doubts.KINDS, or one of the names above
    forms: tuple[Form, ...] = ()
    is_sure: bool = False  # the first form is the only one
    goes_on: bool = False  # the sentence does, so a dot in the stretch does not end it


def neighbours(line: str, span: Span) -> tuple[str, str]:
    before, after = _WORD_BEFORE.search(line, max(0, span[0] - 40), span[0]), _WORD_AFTER.match(line, span[1])
    return before[1] if before else "", after[1] if after else ""


def continues(after: str) -> bool:
    return after[:1].islower() or after[:1].isdecimal()


def with_its_full_stop(line: str, suspect: Suspect) -> Suspect:
    """The dot of `etc.` may also end the sentence. It stays at the line's end. Before a capital it is in doubt."""
    end = suspect.span[1]
    after = neighbours(line, suspect.span)[1]
    if line[end - 1] != "." or suspect.goes_on or continues(after) or line[end : end + 1] in (*",;:?!.",):
        return suspect
    kept = tuple(form._replace(text=form.text + ".") for form in suspect.forms)
    return suspect._replace(forms=(*suspect.forms, *kept), is_sure=False) if after else suspect._replace(forms=kept)
