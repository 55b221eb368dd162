"""What is worth knowing about a line, although nothing is lost there."""

from collections.abc import Iterator

from ...messages import sentences
from ...pipeline.parts.advisor import Advisor
from ...pipeline.parts.explainer import Explainer
from ...pipeline.scheme import Run, Scheme
from ...results import Note
from .changes import change_notes

_READINGS = ("polyphone", "homograph", "predicted")


def line_notes(scheme: Scheme, run: Run) -> list[Note]:
    return sorted([*change_notes(scheme, run), *_toolkit_notes(scheme, run)], key=lambda note: note.span)


def _toolkit_notes(scheme: Scheme, run: Run) -> Iterator[Note]:
    for note in scheme.part(Explainer).notes(run):
        if note.kind not in _READINGS:
            yield note
            continue
        start, end = note.span
        tokens = tuple(token for token in run.tokens if token.span and token.span[0] < end and start < token.span[1])
        yield note._replace(message=sentences(note.message, scheme.part(Advisor).forced_reading(note.source, tokens)))
