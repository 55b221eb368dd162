"""UniAudio's text normalization, as one list of rules that runs with or without spans."""

import re
import unicodedata

from ...messages import message
from ...pipeline.aligned import Aligned, Replacement
from ...pipeline.scheme import ToolkitStopsError
from ...pipeline.steps import english
from ...results import Span

MARKS = "!,.?;:"

# None of g2p_en's rules for numbers looks beyond a match of this, so each match can be spelled alone.
_NUMBER = re.compile(r"[£$0-9](?:[£$0-9]|[.,]++(?=[£$0-9]))*+(?:(?<=[0-9])(?:st|nd|rd|th))?")
_LONGEST_NUMBER = 4_300  # what Python's int() accepts
_RULES: list[tuple[re.Pattern[str], Replacement]] = [
    (re.compile(r"""['"()]+"""), ""),
    (re.compile("-+"), " "),
    (re.compile(f"[^ a-z{MARKS}]+"), ""),
    (re.compile(f" (?=[{MARKS}])|(?<=[{MARKS}]) "), ""),
    (re.compile(f"[{MARKS}](?=[{MARKS}])"), ""),
    (re.compile(r"i\.e\."), "that is"),
    (re.compile(r"(?<=etc)\."), ""),
]
WORD = re.compile(f"[a-z]+|[{MARKS}]")


def folded(text: Aligned) -> Aligned:
    """Numbers spelled out, accents dropped, lower case."""
    spelled = text.sub(_NUMBER, lambda match: _spell(match[0], text.span_of(*match.span())))
    return spelled.normalize(_without_accents).recase(str.lower)


def cleaned(text: Aligned) -> Aligned:
    for pattern, replacement in _RULES:
        text = text.sub(pattern, replacement)
    return text


def ascii_words(line: str) -> list[str]:
    """The words of an ASCII line, which has no accent to drop and no letter to lose."""
    text = _NUMBER.sub(lambda match: _spell(match[0], match.span()), line).lower()
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return WORD.findall(text)


def _spell(number: str, span: Span) -> str:
    try:
        if len(number) <= _LONGEST_NUMBER:
            return english.spell_numbers(number)
    except Exception as error:  # inflect has classes of its own
        raise ToolkitStopsError(
            message("g2p-number", "The library g2p_en cannot spell out this number."), span
        ) from error
    raise ToolkitStopsError(message("g2p-long-number", "The library g2p_en cannot spell out a number this long."), span)


def _without_accents(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", text) if unicodedata.category(char) != "Mn")
