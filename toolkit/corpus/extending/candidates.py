"""What a vocab or a lexicon would have to gain for a corpus, in the form that the toolkit looks up."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import regex

from ...diagnosis.line.problems import Examiner
from ...models.fit import lacks_companion
from ...pipeline.parts.extender import Extender
from ...pipeline.scheme import Scheme
from ...results import Problem
from ..coverage.tally import EXAMPLES, Example, Loss, Tally, Unknown

_MENDED_ELSEWHERE = ("digit", "tag", "tone-style", "word-marker", "byte-fallback", "too-long", "accent")
# An apostrophe or a script's own mark may be a part of the spelling, and ▁ is SentencePiece's space.
_SYMBOL = regex.compile(r"[[\p{P}\p{Sc}\p{Sm}\p{So}^`]&&\p{Common}--['’·▁]]+", regex.V1)


@dataclass
class Candidate:
    text: str
    is_word: bool  # for the lexicon, not for the vocab
    count: int
    examples: list[Example]

    @property
    def is_symbol(self) -> bool:
        """Such as @ or §. A speaker says a word for it, or nothing, so it is added only on request."""
        return bool(_SYMBOL.fullmatch(self.text))

    def as_json(self) -> dict[str, Any]:
        examples = [each.as_json() for each in self.examples]
        return {"text": self.text, "count": self.count, "is_symbol": self.is_symbol, "examples": examples}


def find_candidates(scheme: Scheme, tally: Tally) -> list[Candidate]:
    """The commonest first."""
    recase = _case_of(scheme.vocab.sample)
    recase_word = _case_of(scheme.files.lexicon.tokens_of if scheme.files.lexicon else ())
    examiner = Examiner(scheme)
    has_own_fix = _fix_finder(scheme, examiner)
    mended: Counter[str] = Counter()
    found: dict[tuple[str, bool], Candidate] = {}
    sources: dict[str, str] = {}
    for loss, unknown in tally.commonest():
        if _is_mended(scheme, examiner, unknown):
            mended.update(dict.fromkeys(recase(loss.text), unknown.count))
            continue
        is_word = loss.kind == "word"
        for text in [recase_word(loss.text)] if is_word else _tokens(scheme, loss, unknown, recase):
            if not is_word and len(text) < len(loss.text) and has_own_fix(text):
                continue
            candidate = found.setdefault((text, is_word), Candidate(text, is_word, 0, []))
            candidate.count += unknown.count
            by_line = {example.order: example for example in (*unknown.examples, *candidate.examples)}
            candidate.examples = [by_line[order] for order in sorted(by_line)[:EXAMPLES]]
            if not is_word:
                sources.setdefault(text, recase(unknown.source))
    # A letter is not added if fixes replace it at least half of the time, as they replace é in English.
    helpful = _helpful(scheme, {text: sources[text] for text in sources if found[text, False].count > mended[text]})
    kept = [each for each in found.values() if (scheme.files.lexicon if each.is_word else each.text in helpful)]
    return sorted(kept, key=lambda each: (-each.count, each.examples[0].order, each.text))


def find_replaced(scheme: Scheme, tally: Tally, candidates: Iterable[Candidate]) -> dict[str, str | None]:
    """The letters that the vocab lacks and that a fix replaces, commonest first, with what it writes if known."""
    examiner, offered = Examiner(scheme), {each.text.lower() for each in candidates}

    @cache
    def is_lacking(letter: str) -> bool:
        forms = {form for form in (letter, letter.upper(), letter.lower()) if len(form) == 1}
        return letter.lower() not in offered and all(scheme.run(form).lost for form in forms)

    found: dict[str, str | None] = {}
    for loss, unknown in tally.commonest():
        if loss.kind == "word" or unknown.cause in {*_MENDED_ELSEWHERE} - {"accent"}:
            continue
        for letter in filter(str.isalpha, unknown.source):
            if letter in found or letter.lower() not in loss.text.lower() or not is_lacking(letter):
                continue
            if letter.lower() not in (unknown.fix or "").lower() and _is_mended(scheme, examiner, unknown):
                found[letter] = unknown.fix if unknown.source == letter else examiner.diagnose(scheme.run(letter))[1]
    return found


def _is_mended(scheme: Scheme, examiner: Examiner, unknown: Unknown) -> bool:
    """If the fix differs from line to line, the majority of the example lines decides."""
    if not unknown.fix_varies:
        return unknown.fix is not None or unknown.cause in _MENDED_ELSEWHERE
    problems = (each for example in unknown.examples for each in examiner.diagnose(scheme.run(example.text))[0])
    votes = Counter(_is_rewritten(each) for each in problems if unknown.source in each.source)
    return votes[True] >= votes[False]


def _is_rewritten(problem: Problem) -> bool:
    return problem.fix is not None or problem.cause in _MENDED_ELSEWHERE


def _fix_finder(scheme: Scheme, examiner: Examiner) -> Callable[[str], bool]:
    """A BPE model loses a whole stretch at once, and a fix may replace some of its characters."""

    @cache
    def has_own_fix(char: str) -> bool:
        problems, fixed_text = examiner.diagnose(run) if (run := scheme.run(char)).lost else ([], None)
        return fixed_text is not None or any(map(_is_rewritten, problems))

    return has_own_fix


def _case_of(entries: Iterable[str]) -> Callable[[str], str]:
    letters = "".join(entries)
    return str.upper if letters.isupper() else str.lower if letters.islower() else str


def _tokens(scheme: Scheme, loss: Loss, unknown: Unknown, recase: Callable[[str], str]) -> Iterator[str]:
    if loss.text.split() != [loss.text] or _is_unsplit(loss.text, unknown, scheme):
        return
    model, text = scheme.files.bpe_model, loss.text
    # The vocab's case is used, unless the toolkit changes the case itself and would lose the same text again.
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


def _is_unsplit(text: str, unknown: Unknown, scheme: Scheme) -> bool:
    """Whether it is a whole word or phrase that a scheme passed on, for a vocab of smaller pieces."""
    return len(text) > 1 and text == unknown.source and unknown.cause != "model-mismatch" and lacks_companion(scheme)
