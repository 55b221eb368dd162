"""A line that a toolkit logs about text that it cannot encode. Users paste such lines, and are told what they mean."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..messages import Message, message


class ErrorLine(NamedTuple):
    toolkit: str
    cue: str  # words that the line always has. The pattern is compiled only if they are there.
    pattern: str  # its group, if it quotes a text, is `text`, `literal` (a Python repr) or `code` (a code point in hex)
    meaning: Message
    names_word: bool = False  # the text is a word of a lexicon, and not a token of the vocab
    settings: Mapping[str, object] = {}  # with these settings, a scheme reads the quoted text as it is

    def quotes(self, line: str) -> list[str]:
        return [_text(match) for match in re.finditer(self.pattern, line)] if self.cue in line else []


def _text(match: re.Match[str]) -> str:
    if match.lastgroup == "code":
        return _character(match["code"])
    if match.lastgroup == "literal":
        return re.sub(r"\\(x\w\w|u\w{4}|U\w{8}|.)", _unescaped, match["literal"][1:-1])
    return match["text"] if match.lastgroup else ""


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if re.fullmatch(r"[xuU][0-9a-fA-F]+", code):
        return _character(code[1:])
    return {"n": "\n", "r": "\r", "t": "\t"}.get(code, code)


def _character(digits: str) -> str:
    code = int(digits, 16)
    return "\ufffd" if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF else chr(code)


CODE_POINT = r"\\?[Uu]\+?(?P<code>[0-9a-fA-F]{4,6})"
AS_PHONEMES = {"phonemes": True}
NO_PHONEME = message(
    "logged-no-phoneme",
    "The phonemizer, or a typed phoneme, gave a symbol that the voice has no id for. It is left out, and the rest is "
    "spoken. A voice that was trained without the symbol gains nothing from a new id.",
)

_MISSING_KEY = message(
    "logged-key-error",
    "Python looked up a character in a table that lacks it. If the traceback ends in the text front end, that table "
    "is the model's list of symbols.",
)
KEY_ERROR = ErrorLine("Python", "KeyError", r"""KeyError: (?P<literal>'(?:[^'\\]|\\\w{1,9})'|"'")""", _MISSING_KEY)
