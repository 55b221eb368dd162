"""The cause and the fix of a corpus's lost stretches, each remembered by all that it depends on."""

from collections.abc import Hashable, Iterable, Sequence

from ...diagnosis.fixes.context import is_ordinary, is_plain_word, narrowed, stands_alone
from ...diagnosis.fixes.rules import FIX_RULES
from ...diagnosis.fixes.stretches import Stretch, lost_stretches
from ...diagnosis.fixes.tags import find_tags
from ...diagnosis.line.problems import Examiner, apply_fixes, is_hopeless, mend_line
from ...diagnosis.line.wording import Diagnosis
from ...pipeline.parts.splitter import CharacterSplitter, Splitter
from ...pipeline.scheme import Run, Scheme
from ...results import Token
from .tally import NO_FIX, Explanation, Loss

# What a unit needs in order to encode, as bits, so that a line's needs are the OR of its units'.
NEEDS = (NO_FIX, *(rule.cause for rule in FIX_RULES))
UNFIXABLE = 1

Explanations = list[tuple[Loss, Explanation]]

_SHORT = 4
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 20_000, 100


class LossExplainer:
    def __init__(self, scheme: Scheme) -> None:
        self._scheme, self._examiner = scheme, Examiner(scheme)
        self._explanations: dict[Hashable, Explanation] = {}
        self._of_part: dict[str, list[Explanation]] = {}

    def alone(self, run: Run) -> Explanations | None:
        """A unit's explanations, if they hold in every ordinary line."""
        stretches = lost_stretches(run.text, run.lost, self._scheme.text_language)
        splitter = self._scheme.part(Splitter)
        is_word = isinstance(splitter, CharacterSplitter) and is_plain_word(run.text)
        if not (is_word or all(self._stands_alone(s.source) or self._hopeless(s) for s in stretches)):
            return None
        explanations, fixed = self._explained(run.text, stretches)
        return explanations if fixed is None or splitter.run_unit(fixed).outcome == "ok" else None

    def in_line(self, line: str, lost: Sequence[Token]) -> tuple[Explanations, str | None]:
        """The explanations of some of a line's lost tokens, and the line with their fixes if all have one."""
        return self._explained(line, lost_stretches(line, lost, self._scheme.text_language))

    def afresh(self, line: str) -> tuple[Explanations, bool]:
        """As `encode` does it, which withdraws a fix that fails in its place; and whether the line is mended."""
        run = self._scheme.run(line)
        found, fixed = mend_line(self._examiner, run)
        explanations = []
        for stretch in lost_stretches(line, run.lost, self._scheme.text_language):
            own = [d for d in found if stretch.start <= d.stretch.start and d.stretch.span[1] <= stretch.span[1]]
            explanations += [(loss_of(token), _summed(stretch, own)) for token in stretch.tokens]
        return explanations, fixed is not None

    def _stands_alone(self, source: str) -> bool:
        return stands_alone(source, self._scheme.vocab, self._scheme.text_language)

    def _explained(self, text: str, stretches: list[Stretch]) -> tuple[Explanations, str | None]:
        explanations: Explanations = []
        parts, done, mended = [], 0, True
        for stretch in stretches:
            explanation = self._explanation(stretch)
            explanations += [(loss_of(token), explanation) for token in stretch.tokens]
            parts += [text[done : stretch.start], explanation.fix or ""]
            done, mended = stretch.start + len(stretch.source), mended and explanation.fix is not None
        return explanations, "".join(parts) + text[done:] if mended else None

    def _explanation(self, stretch: Stretch) -> Explanation:
        source, tokens, _, *context = narrowed(stretch, self._scheme.vocab)
        key = (source, *context, *[(token.text, token.origin) for token in tokens])
        if (explanation := self._explanations.get(key)) is None:
            explanation = self._hopeless(stretch) or _summed(stretch, self._examiner.examine(stretch))
            if len(self._explanations) >= _MOST_REMEMBERED:
                self._explanations.clear()
            if len(source) <= _LONGEST_REMEMBERED:
                self._explanations[key] = explanation
        return explanation

    def _hopeless(self, stretch: Stretch) -> Explanation | None:
        """Under the wrong scheme every line is one new unknown phrase, but its words have been seen before."""
        source = stretch.source
        if len(source) <= _SHORT or source.isascii() or not stretch.is_divisible or find_tags(source):
            return None
        if stretch.facts.language not in ("", "zh") or not is_ordinary(source):
            return None
        failing: list[Explanation] = []
        for part in (part.source for part in stretch.parts() if part.source != source):
            failing += self._part(part)
            absent = [v.source for v in failing if v.fix is None and self._stands_alone(v.source)]
            if is_hopeless(absent):
                return Explanation(failing[0].cause, source, None, UNFIXABLE)
        return None

    def _part(self, part: str) -> list[Explanation]:
        if part not in self._of_part:
            if len(self._of_part) >= _MOST_REMEMBERED:
                self._of_part.clear()
            self._of_part[part] = [
                *map(self._explanation, lost_stretches(part, self._scheme.run(part).lost, self._scheme.text_language))
            ]
        return self._of_part[part]


def _summed(stretch: Stretch, found: list[Diagnosis]) -> Explanation:
    if any(diagnosis.fix is None for diagnosis in found):
        return Explanation(found[0].causes[0], stretch.source, None, UNFIXABLE)
    needs = sum({1 << NEEDS.index(cause) for diagnosis in found for cause in diagnosis.causes})
    return Explanation(found[0].causes[0], stretch.source, apply_fixes(stretch.source, found, stretch.start)[0], needs)


def needs_of(explanations: Iterable[tuple[Loss, Explanation]]) -> int:
    needs = 0
    for _, explanation in explanations:
        needs |= explanation.needs
    return needs


def loss_of(token: Token) -> Loss:
    if token.origin in ("deleted", "refused", "excess"):
        return Loss(token.text, "text")
    return Loss(token.text, "word" if token.origin == "unlisted" else "token")
