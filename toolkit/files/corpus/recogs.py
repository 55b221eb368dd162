"""icefall's `recogs-*.txt`, which has a line of references and a line of hypotheses for each cut."""

import ast
import re
from typing import Literal

from ...messages import message
from .blocks import CorpusFile
from .utterances import Source, Transcripts, Utterance, broken_error

_LINE = re.compile(r"(?P<key>[^\t]+):\t(?P<field>ref|hyp|timestamp_ref|timestamp_hyp)=(?P<value>.*)")
_NAME = message("layout-recogs", "icefall's results")


def is_recogs(file: CorpusFile) -> bool:
    """Its first line is `1089-134686-0000:`, a tab, and `ref=['the', 'cat']`."""
    head = next(file.blocks(), None)
    return bool(head and _LINE.match(head.text.lstrip()))


def read_recogs(file: CorpusFile, field: Literal["ref", "hyp"]) -> Transcripts:
    utterances = []
    for block in file.blocks():
        for number, line in enumerate(map(str.strip, block.lines()), block.first_line):
            found = _LINE.fullmatch(line)
            if found and found["field"] == field and (text := _text(found["value"])) is not None:
                utterances.append(Utterance(number, found["key"], text))
            elif line and (not found or found["field"] == field):
                raise broken_error(file.name, number, message("record-shape", "not written as {layout}", layout=_NAME))
    return Transcripts(Source(file.name, "recogs", field, _NAME, None, {}), utterances)


def _text(value: str) -> str | None:
    """Most recipes print a list of words, and some print the sentence."""
    if not value.startswith(("['", '["', "[]")):
        return value
    try:
        return " ".join(ast.literal_eval(value)).encode(errors="backslashreplace").decode()
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
