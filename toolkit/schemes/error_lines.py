"""The lines that toolkits log about text that they cannot encode, and what each means."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..messages import Message, message


class ErrorLine(NamedTuple):
    toolkit: str
    cue: str  # plain words of the line, which spare other lines the pattern
    pattern: str  # its group is `text`, `literal` (as Python's repr writes it) or `code` (a code point in hex)
    meaning: Message
    names_word: bool = False  # it is looked up in a lexicon, and not in the vocab
    settings: Mapping[str, object] = {}  # with which a scheme that has them takes the token as it is

    def quotes(self, line: str) -> list[str]:
        return [_text(match) for match in re.finditer(self.pattern, line)] if self.cue in line else []


def _text(match: re.Match[str]) -> str:
    if match.lastgroup == "code":
        return _character(match["code"])
    if match.lastgroup == "literal":
        return re.sub(r"\\(x\w\w|u\w{4}|U\w{8}|.)", _unescaped, match["literal"][1:-1])
    return match["text"]


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if re.fullmatch(r"[xuU][0-9a-fA-F]+", code):
        return _character(code[1:])
    return {"n": "\n", "r": "\r", "t": "\t"}.get(code, code)


def _character(digits: str) -> str:
    code = int(digits, 16)
    return "\ufffd" if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF else chr(code)


_LITERAL = r"""(?P<literal>'(?:[^'\\]|\\.){1,40}'|"(?:[^"\\]|\\.){1,40}")"""
_CODE = r"\\?[Uu]\+?(?P<code>[0-9a-fA-F]{4,6})"
_PHONEME = {"phonemes": True}

_NO_ID = message(
    "logged-no-id",
    "sherpa-onnx split a hotword or keyword into tokens, did not find one in tokens.txt, and cannot use that line. "
    "The split follows `modeling_unit` (`--tokens-type` in text2token), which must suit the model.",
)
_NO_WORD = message(
    "logged-no-word",
    "sherpa-onnx did not find a word in lexicon.txt, so the voice does not say it. A line in lexicon.txt with the "
    "word and its tokens teaches it.",
)
_NO_PHONEME = message(
    "logged-no-phoneme",
    "The phonemizer, or a typed phoneme, gave a symbol that the voice has no id for. It is left out, and the rest is "
    "spoken. A voice that was trained without the symbol gains nothing from a new id.",
)
_NO_TOKEN = message("logged-no-token", "sherpa-onnx did not find a token in tokens.txt, and left it out.")
_NO_IDS = message("logged-no-ids", "Nothing of the text became a token, so sherpa-onnx made no audio.")
_DISCARDED = message(
    "logged-discarded",
    "After its cleaner and phonemizer, Coqui met a character that `characters` in config.json does not list, and left "
    "it out. It warns only once for each character.",
)
_NO_SYMBOL = message(
    "logged-no-symbol",
    "Kaldi did not find a symbol in its table, which is usually words.txt. A word gets there by a line in lexicon.txt "
    "and a new run of prepare_lang.sh.",
)
_KEY_ERROR = message(
    "logged-key-error",
    "Python looked up a character in a table that lacks it. If the traceback ends in the text front end, that table "
    "is the model's list of symbols.",
)

ERROR_LINES = (
    ErrorLine("sherpa-onnx", "Cannot find ID", r"Cannot find ID for token (?P<text>\S+?)(?= ?at line|\s|$)", _NO_ID),
    ErrorLine("sherpa-onnx", "in token table", r"Can't find token (?P<text>\S.{0,99}?) in token table", _NO_ID),
    ErrorLine("sherpa-onnx", "Ignore OOV", r"Ignore OOV '(?P<text>.{1,100}?)'(?!\S)", _NO_WORD, True),
    ErrorLine("sherpa-onnx", "Ignore it!", r"\bOOV (?P<text>.{1,100}?)\. Ignore it!", _NO_WORD, True),
    ErrorLine("sherpa-onnx", "Skip OOV: '", r"Skip OOV: '(?P<text>.{1,100}?)'(?!\S)", _NO_WORD, True),
    ErrorLine("sherpa-onnx", "Skip OOV", r"Skip OOV(?: token|:) (')?(?P<text>\S+?)(?(1)') from ", _NO_TOKEN),
    ErrorLine("sherpa-onnx", "Unknown token: ", r"Unknown token: (?P<text>\S+)", _NO_TOKEN),
    ErrorLine("sherpa-onnx", "Skip unknown character", rf"character\. Unicode codepoint: {_CODE}", _NO_TOKEN),
    ErrorLine(
        "sherpa-onnx", "Skip unknown phon", rf"phonemes\. Unicode codepoint: {_CODE}", _NO_PHONEME, settings=_PHONEME
    ),
    ErrorLine("sherpa-onnx", "to token IDs", r"Failed to convert (')?(?P<text>.+?)(?(1)') to token IDs", _NO_IDS, True),
    ErrorLine("Piper", "from id map", r"Missing phoneme from id map: ?(?P<text>\S+)", _NO_PHONEME, settings=_PHONEME),
    ErrorLine("Piper", "Missing phoneme: ", rf"Missing phoneme: {_CODE}", _NO_PHONEME, settings=_PHONEME),
    ErrorLine("Piper", "time(s)", rf'Missing ".{{1,4}}" \({_CODE}\)', _NO_PHONEME, settings=_PHONEME),
    ErrorLine("Coqui", "not found in the vocabulary", rf"Character {_LITERAL} not found in the voc", _DISCARDED),
    ErrorLine("Kaldi", "sym2int.pl", r"sym2int\.pl: (?:replacing|undefined symbol) (?P<text>\S+)", _NO_SYMBOL, True),
    ErrorLine("Python", "KeyError", r"""KeyError: (?P<literal>'(?:[^'\\]|\\\w{1,9})'|"'")""", _KEY_ERROR),
)
