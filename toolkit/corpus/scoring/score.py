"""The score of a recogniser: its error rate at each step, its confusions, and the floor that its vocab sets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from ...diagnosis.fixes.line_facts import language_of_lines
from ...drawable import Drawable
from ...files.corpus.utterances import Source
from ...messages import message, plural, sentences
from ...models.tokenizer import Tokenizer
from ...models.vocabs import disagreement
from ...results import Basis, Setup
from .floor import Unwritable, Writer, why_no_floor
from .numbers import has_rules
from .pairing import Pair, Pairing
from .tally import STEPS, ScoredLine, Scorer, Tally
from .words import UNSPLIT, Folding

if TYPE_CHECKING:
    from concurrent.futures import Executor

_CHARS_A_BATCH = 200_000
_LINES_FOR_A_GUESS, _CHARS_FOR_A_GUESS = 200, 500
_HOPELESS_RATE, _HOPELESS_LINES = 0.85, 5
_TITLES = {
    "raw": message("score-step-raw", "As written"),
    "case": message("score-step-case", "Ignoring case"),
    "punctuation": message("score-step-punctuation", "and punctuation"),
    "numbers": message("score-step-numbers", "and how numbers are written"),
}
_METHODS = {
    "position": message("score-by-position", "paired by position"),
    "record": message("score-by-record", "each with its own hypothesis"),
}


class Step(NamedTuple):
    step: str
    words: int
    errors: int
    rate: float
    substitutions: int
    deletions: int
    insertions: int

    @property
    def title(self) -> str:
        return _TITLES[self.step]

    @property
    def counts(self) -> str:
        words = plural("score-words", "{count:,} word", "{count:,} words", self.words)
        return plural(
            "score-counts", "{count:,} error in {words}", "{count:,} errors in {words}", self.errors, words=words
        )


class Confusion(NamedTuple):
    reference: str
    hypothesis: str
    times: int

    def as_json(self) -> dict[str, Any]:
        return {"reference": self.reference, "hypothesis": self.hypothesis, "count": self.times}


@dataclass(frozen=True)
class Score(Drawable):
    references: Source
    hypotheses: Source
    paired_by: str
    first_key: str  # It shows which column served as the key.
    language: str | None
    lines: int
    lines_wrong: int  # after all steps
    missing: int  # references that have no hypothesis
    extra: int  # hypotheses that have no reference
    steps: list[Step]
    unwritable: Unwritable | None
    confusions: list[Confusion]
    worst: list[ScoredLine]
    setup: Setup | None  # None without a model
    notices: list[str]  # the caveats that are not the model's

    @property
    def basis(self) -> str | None:
        return self.setup.basis.kind if self.setup else None

    @property
    def rests_on(self) -> Basis | None:
        return self.setup.basis if self.setup else None

    @property
    def caveats(self) -> list[str]:
        return [*self.notices, *(self.rests_on.caveats if self.rests_on else ())]

    @property
    def pairing(self) -> str:
        how = _METHODS.get(self.paired_by) or message(
            "score-by-key", "paired by keys such as {key!q}", key=self.first_key[-60:]
        )
        return plural("score-pairs", "{count:,} line, {how}", "{count:,} lines, {how}", self.lines, how=how)

    @property
    def verdict(self) -> str:
        raw, last = self.steps[0], self.steps[-1]
        if raw.errors == last.errors:
            return message(
                "score-verdict-same",
                "The word error rate is {rate:.1%}, with formatting and without it.",
                rate=raw.rate,
            )
        return message(
            "score-verdict",
            "The word error rate is {raw:.1%} as written, and {last:.1%} once formatting is ignored.",
            raw=raw.rate,
            last=last.rate,
        )

    @property
    def vocab_verdict(self) -> str | None:
        if (found := self.unwritable) is None:
            return None
        if not found.words:
            return message("score-no-floor", "No word of the references was found that this vocab cannot write.")
        floor = plural(
            "score-floor",
            "This vocab cannot write {count:,} word of the references, so the rate cannot fall below {floor}.",
            "This vocab cannot write {count:,} words of the references, so the rate cannot fall below {floor}.",
            found.words,
            floor=found.percent,
        )
        share = plural(
            "score-floor-share",
            "That explains {errors:,} of the {count:,} error that remains.",
            "That explains {errors:,} of the {count:,} errors that remain.",
            self.steps[-1].errors,
            errors=found.errors,
        )
        other = message(
            "score-floor-broken",
            "The hypotheses have some of these words, so they come from another model, or were changed afterwards.",
        )
        return sentences(floor, share if found.errors else None, other if found.errors < found.words else None)

    def as_json(self) -> dict[str, Any]:
        rests_on = self.setup.as_json() if self.setup else {"basis": None, "load": None}
        return {
            "references": self.references.as_json(),
            "hypotheses": self.hypotheses.as_json(),
            **{
                key: getattr(self, key) for key in ("paired_by", "language", "lines", "lines_wrong", "missing", "extra")
            },
            "steps": [step._asdict() for step in self.steps],
            "unwritable": self.unwritable and self.unwritable.as_json(),
            "confusions": [each.as_json() for each in self.confusions],
            "worst": [each.as_json() for each in self.worst],
            **rests_on,
            "caveats": self.caveats,
        }


def scored(
    pairing: Pairing,
    tokenizer: Tokenizer | str | None,
    language: str = "",
    executor: "Executor | None" = None,
    advance: Callable[[int, float], None] = lambda lines, progress: None,
) -> Score:
    """`tokenizer` may be a sentence that says why the model has none. `advance` is told of the progress."""
    pairs, model = pairing.pairs, tokenizer if isinstance(tokenizer, Tokenizer) else None
    obstacle = why_no_floor(tokenizer) if isinstance(tokenizer, Tokenizer) else tokenizer
    named = language or (model.text_language if model else "")
    language = named or _guessed_language(pairing)
    model = model.in_language(named) if model and named != model.text_language else model
    scorer, tally = Scorer(language, counts_words=bool(model and not obstacle)), Tally()
    batches = batches_of(pairing)
    parts = executor.map(scorer.tally, batches) if executor else map(scorer.tally, batches)
    for done, part in zip(accumulate(map(len, batches)), parts, strict=True):
        tally.add(part)
        advance(done, done / len(pairs))
    steps = [_step(tally, name) for name in STEPS]
    notices = [*pairing.caveats, *_about_numbers(tally, language, is_guess=not named)]
    if pairing.method == "position" and len(pairs) >= _HOPELESS_LINES and steps[-1].rate >= _HOPELESS_RATE:
        notices.append(message("score-hopeless", "Hardly a word is right. Check that both files are in one order."))
    if any(UNSPLIT.search(pair.reference.text or "") for pair in _sample(pairing)):
        notices.append(
            message(
                "score-unsplit",
                "In Thai and similar scripts, all that stands between two spaces counts as one word. Split both sides "
                "into words in the same way first.",
            )
        )
    if not steps[-1].words:
        notices.append(message("score-no-words", "The references have no words, so the rate only counts the errors."))
    if obstacle:
        notices.append(sentences(message("score-floor-unknown", "The vocab's share is not known."), obstacle))
    elif model and (doubt := disagreement(model.model)):
        warning = message("score-files-disagree", "The model's files disagree, so its real floor may differ.")
        notices.append(sentences(warning, doubt))
    unwritable = Writer(model, language).unwritable(tally) if model and not obstacle else None
    if unwritable and not named and unwritable.remedies.keys() - {"fix"}:
        notices.append(
            message(
                "score-name-language",
                "Name the language before you extend the vocab or write rules. More words may then have a fix.",
            )
        )
    return Score(
        references=pairing.references,
        hypotheses=pairing.hypotheses,
        paired_by=pairing.method,
        first_key=pairs[0].reference.key or "",
        language=language or None,
        lines=len(pairs),
        lines_wrong=tally.lines_wrong,
        missing=sum(pair.hypothesis is None for pair in pairs),
        extra=len(pairing.extra),
        steps=steps,
        unwritable=unwritable,
        confusions=[Confusion(*words, count) for words, count in tally.confusions.most_common()],
        worst=tally.worst,
        setup=model.setup if model else None,
        notices=notices,
    )


def batches_of(pairing: Pairing) -> list[list[Pair]]:
    """They have about the same amount of text, so that progress is shown for long lines too."""
    sizes = accumulate(1 + len(said.text or "") + len(heard or "") for said, heard in pairing.pairs)
    groups = groupby(zip(sizes, pairing.pairs, strict=True), lambda each: each[0] // _CHARS_A_BATCH)
    return [[pair for _, pair in group] for _, group in groups]


def _step(tally: Tally, name: str) -> Step:
    words, edits = tally.words[name], tally.edits[name]
    return Step(
        name, words, edits.total(), edits.total() / max(1, words), edits["replace"], edits["delete"], edits["insert"]
    )


def _sample(pairing: Pairing) -> list[Pair]:
    return pairing.pairs[:: 1 + len(pairing.pairs) // _LINES_FOR_A_GUESS]


def _guessed_language(pairing: Pairing) -> str:
    """A side in capitals may hide its language, so the hypotheses are asked too."""
    sample = _sample(pairing)
    sides = ([pair.reference.text for pair in sample], [pair.hypothesis for pair in sample])
    guesses = (language_of_lines([text[:_CHARS_FOR_A_GUESS] for text in side if text]) for side in sides)
    guess = next(filter(None, guesses), "")
    # One Turkish name must not turn every I into ı, so the guess may not part words that agree without it.
    return guess if _words_in_common(sample, guess) >= _words_in_common(sample, "") else ""


def _words_in_common(pairs: list[Pair], language: str) -> int:
    words = Folding(language).bare_words
    return sum(len({*words(said.text or "")} & {*words(heard or "")}) for said, heard in pairs)


def _about_numbers(tally: Tally, language: str, is_guess: bool) -> Iterator[str]:
    if not tally.lines_with_numbers:
        return
    if not language:
        yield plural(
            "score-no-language",
            "The numbers of {count:,} line could not be read, because the language is not known. Name the language.",
            "The numbers of {count:,} lines could not be read, because the language is not known. Name the language.",
            tally.lines_with_numbers,
        )
    elif not has_rules(language):
        yield plural(
            "score-no-rules",
            "The numbers of {count:,} line could not be read, because there are no rules for the language {language}.",
            "The numbers of {count:,} lines could not be read, because there are no rules for the language {language}.",
            tally.lines_with_numbers,
            language=language,
        )
    elif is_guess:
        yield message(
            "score-language-guessed",
            "The text's language seems to be {language}, so its numbers were read in it. If that is wrong, name it.",
            language=language,
        )
