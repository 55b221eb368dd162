"""What a list is for."""

from ...files.keyword_list import keyword_lines
from ...messages import message
from ...pipeline.parts.keyword_file import Purpose

PURPOSES: dict[Purpose, str] = {
    "hotwords": message("purpose-hotwords", "a recognizer's hotwords"),
    "keywords": message("purpose-keywords", "a keyword spotter's wake words"),
}
QUESTION = message(
    "keywords-question",
    "What is the list for? These files do not say, and a recognizer and a keyword spotter need different files.",
)


def has_spotter_marks(text: str) -> bool:
    """Only a keyword spotter has thresholds and labels."""
    return any(line.phrase and any(extra[0] in "#@" for extra in line.extras) for line in keyword_lines(text))
