"""What a vocab or a lexicon would have to gain for a corpus, in the form that the toolkit looks up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ..coverage.missing import MENDED_ELSEWHERE, is_unsplit
from ..coverage.tally import EXAMPLES, Example, Loss, Tally, Unknown
from ..schemes.base import Scheme
from ..schemes.extension import Extender


@dataclass
class Candidate:
    text: str
    is_word: bool  # for the lexicon, not for the vocab
    count: int
    examples: list[Example]

    def as_json(self) -> dict[str, Any]:
        return {"text": self.text, "count": self.count, "examples": [each._asdict() for each in self.examples]}


def find_candidates(scheme: Scheme, tally: Tally) -> list[Candidate]:
    """The commonest first."""
    recase = _vocab_case(scheme)
    found: dict[tuple[str, bool], Candidate] = {}
    sources: dict[str, str] = {}
    for loss, unknown in tally.commonest():
        if unknown.fix is not None or unknown.fix_varies or unknown.cause in MENDED_ELSEWHERE:
            continue
        is_word = loss.kind == "word"
        for text in [loss.text] if is_word else _tokens(scheme, loss, unknown, recase):
            candidate = found.setdefault((text, is_word), Candidate(text, is_word, 0, []))
            candidate.count += unknown.count
            candidate.examples = sorted({*candidate.examples, *unknown.examples})[:EXAMPLES]
            if not is_word:
                sources.setdefault(text, recase(unknown.source))
    helpful = _helpful(scheme, sources)
    kept = [each for each in found.values() if (scheme.files.lexicon if each.is_word else each.text in helpful)]
    return sorted(kept, key=lambda each: (-each.count, each.examples[0].line, each.text))


def _vocab_case(scheme: Scheme) -> Callable[[str], str]:
    letters = "".join(scheme.vocab.sample)
    return str.upper if letters.isupper() else str.lower if letters.islower() else str


def _tokens(scheme: Scheme, loss: Loss, unknown: Unknown, recase: Callable[[str], str]) -> Iterator[str]:
    if loss.text.split() != [loss.text] or is_unsplit(loss.text, unknown, scheme):
        return
    model, text = scheme.files.bpe_model, loss.text
    # A toolkit that changes the case itself gives the first loss again.
    if recase(text) != text and all(token.text != text for token in scheme.run(recase(unknown.source)).lost):
        text = recase(text)
    is_whole = text in model.pieces if model else loss.kind == "token" and len(text) == len(loss.text)
    yield from (token for token in ([text] if is_whole else text) if token not in scheme.vocab)


def _helpful(scheme: Scheme, sources: dict[str, str]) -> set[str]:
    """The tokens that the toolkit would really use. It may remove a character before it looks for it."""
    if not sources:
        return set()
    trial = scheme.part(Extender).trial([*sources])
    used = {token.text for source in {*sources.values()} for token in trial.run(source).tokens if token.status == "ok"}
    return used & sources.keys()
