"""A scheme's own advice, laid over the general diagnosis."""

from collections.abc import Iterator

from ..messages import sentences
from ..results import Note
from ..schemes.advice import Advisor, Loss
from ..schemes.base import Run, Scheme
from ..schemes.parts import Explainer
from .changes import change_notes
from .fixes import FIX_RULES
from .rewrites import own_rewrite
from .wording import Diagnosis

_RESPELLED = frozenset(rule.cause for rule in FIX_RULES)
_READINGS = ("polyphone", "homograph", "predicted")


def advised(diagnosis: Diagnosis, scheme: Scheme) -> Diagnosis:
    stretch, causes, fix = diagnosis.stretch, diagnosis.causes, diagnosis.fix
    loss = Loss(stretch.source, stretch.tokens, causes[0], fix)
    advice = scheme.part(Advisor).explain(loss) or own_rewrite(loss, scheme)
    if advice is None:
        return diagnosis
    if fix is not None and advice.keep_fix and advice.cause in _RESPELLED:
        return diagnosis._replace(causes=tuple(dict.fromkeys((advice.cause, *causes[1:]))), advice=advice.message)
    return diagnosis._replace(causes=(advice.cause,), fix=None, advice=advice.message)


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
