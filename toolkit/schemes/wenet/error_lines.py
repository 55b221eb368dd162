"""What WeNet's C++ runtime logs about a context phrase."""

from ...messages import message
from ...pipeline.error_lines import ErrorLine

_NO_UNIT = message(
    "logged-no-unit",
    "WeNet's C++ runtime did not find a part of a context phrase in its symbol table, and ignores that phrase. Unlike "
    "WeNet's Python tokenizer, it looks the phrase up as it was typed, without upper-casing. Write the phrase in the "
    "case of the table.",
)

WENET_ERRORS = (ErrorLine("WeNet", " is oov.", r"\.cc:\d+\] (?P<text>\S+) is oov\.", _NO_UNIT),)
