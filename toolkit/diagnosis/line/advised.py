"""A scheme's own advice, laid over the general diagnosis."""

from typing import cast

from ...messages import Message, message, sentences
from ...pipeline.parts.advisor import Advisor, LostText
from ...pipeline.scheme import Scheme
from ...pipeline.steps.near_spellings import NearSpellings
from ..fixes.rules import FIX_RULES
from ..fixes.stretches import Stretch
from .rewrites import own_rewrite
from .wording import Diagnosis

_RESPELLED = frozenset(rule.cause for rule in FIX_RULES)


def advised(diagnosis: Diagnosis, whole: Stretch, scheme: Scheme) -> Diagnosis:
    """`whole` is the lost stretch, of which the diagnosis may be about a part."""
    diagnosis = _in_toolkits_words(diagnosis, scheme)
    return _about_unlisted(diagnosis, whole.source, scheme) if diagnosis.causes == ("not-in-lexicon",) else diagnosis


def _in_toolkits_words(diagnosis: Diagnosis, scheme: Scheme) -> Diagnosis:
    stretch, causes, fix = diagnosis.stretch, diagnosis.causes, diagnosis.fix
    loss = LostText(stretch.source, stretch.tokens, causes[0], fix)
    advice = scheme.part(Advisor).explain(loss) or own_rewrite(loss, scheme)
    if advice is None:
        return diagnosis
    if fix is not None and advice.keep_fix and advice.cause in _RESPELLED:
        return diagnosis._replace(causes=tuple(dict.fromkeys((advice.cause, *causes[1:]))), advice=advice.message)
    return diagnosis._replace(causes=(advice.cause,), fix=None, advice=advice.message)


def _about_unlisted(diagnosis: Diagnosis, whole: str, scheme: Scheme) -> Diagnosis:
    source = diagnosis.stretch.source
    more = [scheme.part(NearSpellings).offer(source)]
    if any(map(str.isalnum, whole.replace(source, "", 1))):
        more.append(
            message(
                "advice-set-apart",
                "Also set it apart with spaces, because {toolkit} looks up {word!q} as one word.",
                toolkit=scheme.toolkit,
                word=whole,
            )
        )
    if not any(more):
        return diagnosis
    if diagnosis.advice:
        return diagnosis._replace(advice=sentences(diagnosis.advice, *more))
    return diagnosis._replace(reasons=(lambda text: cast(Message, sentences(diagnosis.reasons[0](text), *more)),))
