"""The tokens that a vocab would have to gain for a corpus."""

from ..diagnosis.fit import lacks_companion
from ..errors import InputError
from ..files.model_files import ModelFiles
from ..files.vocab_writer import extended
from ..schemes.base import Scheme
from ..schemes.parts import Matcher
from .tally import Tally, Unknown

MENDED_ELSEWHERE = ("digit", "tag", "tone-style", "word-marker", "byte-fallback", "too-long", "accent")


def missing_tokens(scheme: Scheme, tally: Tally) -> list[str]:
    """The unknowns that no fix replaces, and that an entry would mend. Numbers and tags are to be rewritten."""
    sources = {
        loss.text: unknown.source
        for loss, unknown in tally.commonest()
        if loss.kind == "token" and unknown.fix is None and not unknown.fix_varies
        if unknown.cause not in MENDED_ELSEWHERE and loss.text.split() == [loss.text]
        if loss.text not in scheme.vocab
        and scheme.part(Matcher).produces(loss.text)
        and not is_unsplit(loss.text, unknown, scheme)
    }
    if not sources:
        return []
    try:
        files = ModelFiles.of(scheme.files.given | {"vocab": extended(scheme.vocab, sources)})
    except InputError:  # the vocab can take no entry, as with Whisper's
        return []
    trial = type(scheme)(files, scheme.chosen)
    return [text for text, source in sources.items() if all(token.text != text for token in trial.run(source).lost)]


def is_unsplit(text: str, unknown: Unknown, scheme: Scheme) -> bool:
    """Whether it is a whole word or phrase that a scheme passed on, for a vocab of smaller pieces."""
    return len(text) > 1 and text == unknown.source and unknown.cause != "model-mismatch" and lacks_companion(scheme)
