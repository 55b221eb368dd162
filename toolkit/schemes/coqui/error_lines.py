"""What Coqui logs about text that it cannot encode."""

from ...messages import message
from ...pipeline.error_lines import ErrorLine

_LITERAL = r"""(?P<literal>'(?:[^'\\]|\\.){1,40}'|"(?:[^"\\]|\\.){1,40}")"""
_DISCARDED = message(
    "logged-discarded",
    "After its cleaner and phonemizer, Coqui met a character that `characters` in config.json does not list, and left "
    "it out. It warns only once for each character.",
)

COQUI_ERRORS = (
    ErrorLine("Coqui", "not found in the vocabulary", rf"Character {_LITERAL} not found in the voc", _DISCARDED),
)
