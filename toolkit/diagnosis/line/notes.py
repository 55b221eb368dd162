"""What is worth knowing about a line, although nothing is lost there."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from ...files.vocab.vocab import BYTE_TOKEN
from ...messages import message, sentences
from ...pipeline.parts.advisor import Advisor
from ...pipeline.parts.explainer import Explainer
from ...pipeline.scheme import Run, Scheme
from ...results import Note
from ..vocab.alphabet import alphabet_of
from .changes import change_notes

_READINGS = ("polyphone", "homograph", "predicted")


def line_notes(scheme: Scheme, run: Run) -> list[Note]:
    notes = [*change_notes(scheme, run), *_toolkit_notes(scheme, run), *_split_character(scheme, run)]
    return sorted(notes, key=lambda note: note.span)


def _split_character(scheme: Scheme, run: Run) -> Iterator[Note]:
    """Only the first is named, because a byte-level model splits most characters of some scripts."""
    if run.text.isascii():
        return
    placed = [(t.span, t.text) for t in run.tokens if t.span and t.status == "ok" and t.origin in ("text", "model")]
    for ((_, end), _), ((start, _), text) in pairwise(placed):
        char = run.text[start : start + 1]
        if start >= end or char.upper().isascii() or not unicodedata.is_normalized("NFKC", char):
            continue
        if BYTE_TOKEN.fullmatch(text) or scheme.vocab.format == "base64" or alphabet_of(scheme.vocab).is_of_bytes:
            count = sum(first <= start < last for (first, last), _ in placed)
            said = message(
                "note-split-character",
                "{text!q} is split over {count} tokens that stand for its UTF-8 bytes, so decode them together.",
                text=char,
                count=count,
            )
            yield Note(char, (start, start + 1), "rewritten", said)
            return


def _toolkit_notes(scheme: Scheme, run: Run) -> Iterator[Note]:
    for note in scheme.part(Explainer).notes(run):
        if note.kind not in _READINGS:
            yield note
            continue
        start, end = note.span
        tokens = tuple(token for token in run.tokens if token.span and token.span[0] < end and start < token.span[1])
        yield note._replace(message=sentences(note.message, scheme.part(Advisor).forced_reading(note.source, tokens)))
