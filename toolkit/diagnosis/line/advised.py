"""A scheme's own advice, laid over the general diagnosis."""

from ...pipeline.parts.advisor import Advisor, LostText
from ...pipeline.scheme import Scheme
from ..fixes.rules import FIX_RULES
from .rewrites import own_rewrite
from .wording import Diagnosis

_RESPELLED = frozenset(rule.cause for rule in FIX_RULES)


def advised(diagnosis: Diagnosis, scheme: Scheme) -> Diagnosis:
    stretch, causes, fix = diagnosis.stretch, diagnosis.causes, diagnosis.fix
    loss = LostText(stretch.source, stretch.tokens, causes[0], fix)
    advice = scheme.part(Advisor).explain(loss) or own_rewrite(loss, scheme)
    if advice is None:
        return diagnosis
    if fix is not None and advice.keep_fix and advice.cause in _RESPELLED:
        return diagnosis._replace(causes=tuple(dict.fromkeys((advice.cause, *causes[1:]))), advice=advice.message)
    return diagnosis._replace(causes=(advice.cause,), fix=None, advice=advice.message)
