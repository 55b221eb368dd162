"""The cause and the fix of a corpus's lost stretches, each remembered by all that it depends on."""

from collections.abc import Hashable, Iterable, Sequence

from ..diagnosis.context import is_ordinary, is_plain_word, narrowed, stands_alone
from ..diagnosis.fixes import FIX_RULES
from ..diagnosis.problems import Diagnosis, Examiner, apply_fixes, is_hopeless, mend_line
from ..diagnosis.stretches import Stretch, lost_stretches
from ..diagnosis.tags import find_tags
from ..results import Token
from ..schemes.base import Run, Scheme
from ..schemes.parts import CharacterSplitter, Splitter
from .tally import NO_FIX, Loss, Verdict

# What a unit needs in order to encode, as bits, so that a line's needs are the OR of its units'.
NEEDS = (NO_FIX, *(rule.cause for rule in FIX_RULES))
UNFIXABLE = 1

Verdicts = list[tuple[Loss, Verdict]]

_SHORT = 4
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 20_000, 100


class Judge:
    def __init__(self, scheme: Scheme) -> None:
        self._scheme, self._examiner = scheme, Examiner(scheme)
        self._verdicts: dict[Hashable, Verdict] = {}
        self._of_part: dict[str, list[Verdict]] = {}

    def alone(self, run: Run) -> Verdicts | None:
        """A unit's verdicts, if they hold in every ordinary line."""
        stretches = lost_stretches(run.text, run.lost)
        splitter = self._scheme.part(Splitter)
        vocab, is_word = self._scheme.vocab, isinstance(splitter, CharacterSplitter) and is_plain_word(run.text)
        if not (is_word or all(stands_alone(s.source, vocab) or self._hopeless(s) for s in stretches)):
            return None
        verdicts, fixed = self._judged(run.text, stretches)
        return verdicts if fixed is None or splitter.run_unit(fixed).outcome == "ok" else None

    def in_line(self, line: str, lost: Sequence[Token]) -> tuple[Verdicts, str | None]:
        """The verdicts on some of a line's lost tokens, and the line with their fixes if all have one."""
        return self._judged(line, lost_stretches(line, lost))

    def afresh(self, line: str) -> tuple[Verdicts, bool]:
        """As `encode` does it, which withdraws a fix that fails in its place; and whether the line is mended."""
        run = self._scheme.run(line)
        found, fixed = mend_line(self._examiner, run)
        verdicts = []
        for stretch in lost_stretches(line, run.lost):
            own = [d for d in found if stretch.start <= d.stretch.start and d.stretch.span[1] <= stretch.span[1]]
            verdicts += [(loss_of(token), _summed(stretch, own)) for token in stretch.tokens]
        return verdicts, fixed is not None

    def _judged(self, text: str, stretches: list[Stretch]) -> tuple[Verdicts, str | None]:
        verdicts: Verdicts = []
        parts, done, mended = [], 0, True
        for stretch in stretches:
            verdict = self._verdict(stretch)
            verdicts += [(loss_of(token), verdict) for token in stretch.tokens]
            parts += [text[done : stretch.start], verdict.fix or ""]
            done, mended = stretch.start + len(stretch.source), mended and verdict.fix is not None
        return verdicts, "".join(parts) + text[done:] if mended else None

    def _verdict(self, stretch: Stretch) -> Verdict:
        source, tokens, _, before, after, facts = narrowed(stretch, self._scheme.vocab)
        key = (source, before, after, facts, *[(token.text, token.origin) for token in tokens])
        if (verdict := self._verdicts.get(key)) is None:
            verdict = self._hopeless(stretch) or _summed(stretch, self._examiner.examine(stretch))
            if len(self._verdicts) >= _MOST_REMEMBERED:
                self._verdicts.clear()
            if len(source) <= _LONGEST_REMEMBERED:
                self._verdicts[key] = verdict
        return verdict

    def _hopeless(self, stretch: Stretch) -> Verdict | None:
        """Under the wrong scheme every line is one new unknown phrase, but its words have been seen before."""
        source = stretch.source
        if len(source) <= _SHORT or source.isascii() or not stretch.is_divisible or find_tags(source):
            return None
        if stretch.facts.language not in ("", "zh") or not is_ordinary(source):
            return None
        failing: list[Verdict] = []
        for part in (part.source for part in stretch.parts() if part.source != source):
            failing += self._part(part)
            absent = [v.source for v in failing if v.fix is None and stands_alone(v.source, self._scheme.vocab)]
            if is_hopeless(absent):
                return Verdict(failing[0].cause, source, None, UNFIXABLE)
        return None

    def _part(self, part: str) -> list[Verdict]:
        if part not in self._of_part:
            if len(self._of_part) >= _MOST_REMEMBERED:
                self._of_part.clear()
            self._of_part[part] = [*map(self._verdict, lost_stretches(part, self._scheme.run(part).lost))]
        return self._of_part[part]


def _summed(stretch: Stretch, found: list[Diagnosis]) -> Verdict:
    if any(diagnosis.fix is None for diagnosis in found):
        return Verdict(found[0].causes[0], stretch.source, None, UNFIXABLE)
    needs = sum({1 << NEEDS.index(cause) for diagnosis in found for cause in diagnosis.causes})
    return Verdict(found[0].causes[0], stretch.source, apply_fixes(stretch.source, found, stretch.start)[0], needs)


def needs_of(verdicts: Iterable[tuple[Loss, Verdict]]) -> int:
    needs = 0
    for _, verdict in verdicts:
        needs |= verdict.needs
    return needs


def loss_of(token: Token) -> Loss:
    if token.origin in ("deleted", "refused"):
        return Loss(token.text, "text")
    return Loss(token.text, "word" if token.origin == "unlisted" else "token")
