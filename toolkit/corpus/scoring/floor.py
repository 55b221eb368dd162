"""The words of the references that a model can never write, and what can be done about each."""

import unicodedata
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from ... import limits
from ...errors import InputError
from ...files.corpus.batches import file_key
from ...files.corpus.utterances import Utterance
from ...messages import message, sentences
from ...models.model import Model
from ...models.tokenizer import Tokenizer
from ...pipeline.parts.decoder import Decoder
from ...pipeline.phonemes import has_phonemes
from ...results import Problem
from .numbers import has_digit, has_readings, has_rules, numbers_in
from .tally import Tally
from .words import BY_CHARACTER, Folding, parts_of, split, trimmed, without_marks

Remedy = Literal[
    "fix",  # `fix` respells the word in the references
    "extend",  # `extend` adds what it needs to the vocab
    "rule",  # neither helps unasked, so `fix` needs a rule
]

_ADVICE = {
    "fix": message("score-remedy-fix", "Mend the references, so that they are spelled as the model spells."),
    "extend": message("score-remedy-extend", "Extend the vocab, and then train the model on the new tokens."),
    "rule": message(
        "score-remedy-rule",
        "These have no sure fix, and extending the vocab does not add them. Respell each with a rule of your own.",
    ),
}
_DIAGNOSED = 100
_NOT_THE_VOCAB = ("refused", "excess")  # the origins of losses that say nothing about the model's outputs
_FORMATTING = ("case", "space")


class UnwritableWord(NamedTuple):
    word: str  # in lower case
    written: str  # as in the example
    times: int
    errors: int
    cause: str
    message: str
    fix: str | None
    remedy: Remedy
    example: Utterance

    @property
    def whole(self) -> str:
        """The steps may split `me@example.com` at its dot, but a rule must replace all of it."""
        words = [*map(trimmed, split(self.example.text or ""))]
        holders = (word for word in words if self.written in parts_of(word))
        return self.written if self.written in words else next(holders, self.written)

    def as_json(self) -> dict[str, Any]:
        example = {"line": self.example.line, **file_key(self.example.file), "text": self.example.text}
        fields = {"count" if name == "times" else name: value for name, value in self._asdict().items()}
        return fields | {"example": example}


@dataclass(frozen=True)
class Unwritable:
    words: int  # each time that one is said
    errors: int
    floor: float  # their share of all words. No training of this model gives a lower rate.
    distinct: int
    commonest: list[UnwritableWord]
    extend_refuses: str | None  # why `extend` adds nothing to this model

    @property
    def percent(self) -> str:
        """A floor is often tiny, and must not be shown as 0.0%."""
        return f"{self.floor:.1%}" if self.floor >= 0.01 else f"{100 * self.floor:.2g}%"

    @property
    def remedies(self) -> dict[Remedy, str]:
        """The advice for each. That for the commonest word comes first."""
        advice = {**_ADVICE, "rule": sentences(_ADVICE["rule"], self.extend_refuses)}
        return {each.remedy: advice[each.remedy] for each in self.commonest}

    @property
    def causes_to_mend(self) -> list[str]:
        """Other fixes could add errors: `e-mail` would become `E MAIL`, which no longer equals `EMAIL`."""
        causes = [each.cause for each in self.commonest if each.remedy == "fix"]
        return [*dict.fromkeys([*causes, "case"])]

    def command(self, remedy: Remedy) -> list[str]:
        """The command that applies a remedy, and its own flags."""
        if remedy == "extend":
            return ["extend"]
        word = next(each.whole for each in self.commonest if each.remedy == remedy)
        rule = ["--replace-word", f"{word}=WORDS"] * (remedy == "rule")
        return ["fix", "--only", ",".join(self.causes_to_mend), *rule]

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"commonest": [each.as_json() for each in self.commonest]}


def why_no_scheme(model: Model) -> str | None:
    """Why no scheme can follow this model, if that is so. Files that cannot be read raise their error."""
    try:
        schemes = model.schemes("coverage")
    except InputError as error:
        if not model.is_known:
            raise
        return error.message
    return None if schemes else message("score-no-scheme", "No scheme fits these files.")


def why_no_floor(tokenizer: Tokenizer) -> str | None:
    """Why we cannot know which text this model writes, if that is so."""
    scheme = tokenizer.scheme
    try:
        tokenizer.require_files()
    except InputError as error:
        return error.message
    if scheme.task == "synthesis":
        return message("score-voice", "The scheme {scheme} is for a voice, which writes no text.", scheme=scheme.name)
    if scheme.part(Decoder).spells_sounds or has_phonemes(scheme.vocab):
        return message("score-sounds", "The model's tokens are sounds, and we do not know how they become text.")
    return None


class Writer:
    """Judges words by one model. Where it is in doubt, it takes a word as writable, so that the floor is a floor."""

    def __init__(self, tokenizer: Tokenizer, language: str) -> None:
        self._tokenizer, self._language, self._folding = tokenizer, language, Folding(language)
        texts = tokenizer.scheme.vocab.texts
        self._alphabet = {*"".join(texts)}
        # A word that a seg_dict lacks can still be written in pieces, and a guessed scheme may split it wrongly.
        self._spells = tokenizer.basis.kind == "guess" or any(text.endswith("@@") for text in texts)
        self._writes = cache(self._writes_anew)

    def unwritable(self, tally: Tally) -> Unwritable:
        counts, errors, first = Counter[str](), Counter[str](), dict[str, str]()
        for word, count in tally.written.items():
            if not self._can_write(word, tally.examples[word].text or ""):
                counts[shown := self._folding.shown(word)] += count
                errors[shown] += tally.missed[word]
                first.setdefault(shown, word)
        common = [(shown, first[shown], tally.examples[first[shown]]) for shown, _ in counts.most_common(_DIAGNOSED)]
        try:
            added, refusal = self._added_by_extend([example.text or "" for *_, example in common]), None
        except InputError as error:
            added, refusal = set(), error.message
        commonest = [
            UnwritableWord(
                shown, trimmed(word), counts[shown], errors[shown], *self._diagnosis(word, example, added), example
            )
            for shown, word, example in common
        ]
        floor = counts.total() / max(1, tally.words["numbers"])
        return Unwritable(counts.total(), errors.total(), floor, len(counts), commonest, refusal)

    def _can_write(self, word: str, line: str) -> bool:
        """In any way that the steps take as right: with or without its marks, in parts, or as a number's words."""
        if self._writes(without_marks(word)) or self._writes(trimmed(word).replace("’", "'")):
            return True
        if len(parts := parts_of(word)) > 1 and all(self._can_write(part, line) for part in parts):
            return True
        return (has_digit(word) and not has_rules(self._language)) or any(
            all(self._writes(without_marks(part)) or self._writes(part) for part in split(reading))
            for reading in self._readings(word, line)
        )

    def _readings(self, word: str, line: str) -> Iterator[str]:
        """Those of the number that the word is a part of."""
        if has_readings(word) or not any(map(str.isalpha, word)):
            for number in numbers_in(line, self._language):
                written = line[number.start : number.end]
                if written in word or without_marks(word) in written or word in written:
                    yield from number.readings

    def _cases(self, text: str) -> Iterator[str]:
        lower = self._folding.lower(text)
        forms = (text, lower, self._folding.upper(lower), lower.title(), lower.casefold())
        return iter(dict.fromkeys([*forms, *(unicodedata.normalize("NFD", form) for form in forms)]))

    def _writes_anew(self, word: str) -> bool:
        spells = self._spells or bool(BY_CHARACTER.match(word))  # A character may be a part of a longer token.
        return any((spells and self._alphabet.issuperset(form)) or not self._losses(form) for form in self._cases(word))

    def _losses(self, text: str) -> int:
        return sum(token.origin not in _NOT_THE_VOCAB for token in self._tokenizer.scheme.run(text).lost)

    def _problems(self, word: str, line: str) -> list[Problem]:
        """A fix may depend on the rest of the line, so the word is diagnosed there, as `fix` will see it."""
        word = trimmed(word)
        before, found, after = line.partition(word) if len(line) <= limits.TEXT_CHARS else ("", "", "")
        parts = (before, word, after) if found else ("", word[: limits.TEXT_CHARS], "")
        problems = self._problems_between(*parts)
        if problems and problems[0].cause not in _FORMATTING:
            return problems
        # The wrong case has hidden the real cause.
        recased = ([recase(part) for part in parts] for recase in (str, str.lower, self._folding.upper))
        return self._problems_between(*min(recased, key=lambda each: self._losses("".join(each))))

    def _problems_between(self, before: str, word: str, after: str) -> list[Problem]:
        """The gravest comes first."""
        problems = self._tokenizer.encode_as_typed(before + word + after).problems
        own = [each for each in problems if each.span[0] < len(before + word) and each.span[1] > len(before)]
        return sorted(own, key=lambda each: (each.fix is not None, each.cause in _FORMATTING))

    def _diagnosis(self, word: str, example: Utterance, added: set[str]) -> tuple[str, str, str | None, Remedy]:
        problems = self._problems(word, example.text or "")
        if not problems:
            return "absent", message("score-absent", "The vocab has no tokens for {word!q}.", word=word), None, "rule"
        gravest = problems[0]
        if gravest.fix is not None:
            return gravest.cause, gravest.message, gravest.fix, "fix"
        if reading := next(self._readings(word, example.text or ""), None):
            said = message(
                "score-reading-unwritable",
                "The vocab cannot write a reading such as {reading!q} either. Write the number in words, and then "
                "extend the vocab.",
                reading=reading,
            )
            return gravest.cause, said, None, "rule"
        is_added = any(text in gravest.source.lower() for text in added)
        return gravest.cause, gravest.message, None, "extend" if is_added else "rule"

    def _added_by_extend(self, lines: list[str]) -> set[str]:
        """What `extend` would add for these lines, in lower case. Advice is tried before it is given."""
        if not lines:
            return set()
        from ...files.corpus.in_memory import corpus_from
        from ..coverage.measuring import measuring
        from ..extending.writing import candidates, extension

        corpus = corpus_from(lines, "plain", None, None)
        report = deque(measuring(corpus, [self._tokenizer], None, None, None, every_unknown=True), maxlen=1)[0]
        wanted = [each for each in candidates(self._tokenizer, report) if not each.is_symbol]
        extension(self._tokenizer, wanted)
        return {each.text.lower() for each in wanted}
