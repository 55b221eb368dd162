"""What is known of each lost stretch, remembered by all that it depends on."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...diagnosis.fixes.context import narrowed, stands_alone, unusual_spans
from ...diagnosis.fixes.doubts import Doubt
from ...diagnosis.fixes.finishing import Replacement, replaced
from ...diagnosis.fixes.stretches import Stretch, lost_stretches
from ...diagnosis.line.problems import Examiner, is_hopeless, mend_line
from ...diagnosis.line.speller import Memory
from ...diagnosis.line.wording import Diagnosis
from ...pipeline.scheme import Scheme
from ...results import Token

_SHORT = 4
_MOST_REMEMBERED = 20_000


class Repair(NamedTuple):
    """What can be done for one lost stretch."""

    source: str
    tokens: Sequence[Token]  # the lost ones
    cause: str  # of its first problem
    text: str  # the source, with the fixes that there are
    causes: frozenset[str]  # of those fixes
    tokens_left: int  # how many lost tokens have no fix
    doubts: tuple[Doubt, ...] = ()

    @property
    def fix(self) -> str | None:
        return None if self.tokens_left else self.text


# Each with the offset of its source in a unit or a line.
Repairs = Sequence[tuple[int, Repair]]


class Repairer:
    def __init__(
        self,
        scheme: Scheme,
        only: Collection[str] | None = None,
        settled: Mapping[str, str] | None = None,
        mends_in_part: bool = True,
    ) -> None:
        """`only` has the causes to fix. Without `mends_in_part`, a stretch that is beyond repair is given up early."""
        self.scheme, self._examiner = scheme, Examiner(scheme, settled, _MOST_REMEMBERED)
        self._only, self._mends_in_part = None if only is None else frozenset(only), mends_in_part
        self._remembered = Memory[Hashable, Repair](_MOST_REMEMBERED)

    def stretches(self, text: str, lost: Sequence[Token]) -> list[Stretch]:
        return lost_stretches(text, lost, self.scheme.text_language)

    def repair(self, stretch: Stretch) -> Repair:
        source, tokens, _, *context = narrow = narrowed(stretch, self.scheme.vocab)
        key = (source, *context, *[(token.text, token.origin) for token in tokens])
        return self._remembered.recall(key, len(source), lambda: self.given_up(stretch) or self._examined(narrow))

    def _examined(self, stretch: Stretch) -> Repair:
        return self._summed(stretch, self._examiner.examine_anew(stretch))

    def as_encode_does(self, line: str) -> tuple[Repairs, bool]:
        """This is slow, but withdraws a fix that fails in its place. The flag says that the line is then whole."""
        run = self.scheme.run(line)
        found, fixed = mend_line(self._examiner, run)
        repairs = []
        for stretch in self.stretches(line, run.lost):
            start, end = stretch.span
            own = [each for each in found if start <= each.stretch.start and each.stretch.span[1] <= end]
            repairs.append((start, self._summed(stretch, own)))
        return repairs, fixed is not None

    def given_up(self, stretch: Stretch) -> Repair | None:
        """Under the wrong scheme, every line is one new unknown phrase. Its words have been seen before."""
        source = stretch.source
        if self._mends_in_part or len(source) <= _SHORT or source.isascii() or not stretch.is_divisible:
            return None
        if stretch.facts.language not in ("", "zh") or stretch.dotted or unusual_spans(source, ""):
            return None
        failing: list[Repair] = []
        for part in (part.source for part in stretch.parts() if part.source != source):
            failing += map(self.repair, self.stretches(part, self._examiner.speller.lost_in(part)))
            if is_hopeless([each.source for each in failing if each.tokens_left and self.stands_alone(each.source)]):
                return Repair(source, stretch.tokens, failing[0].cause, source, frozenset(), len(stretch.tokens))
        return None

    def stands_alone(self, source: str) -> bool:
        return stands_alone(source, self.scheme.vocab, self.scheme.text_language)

    def _summed(self, stretch: Stretch, found: list[Diagnosis]) -> Repair:
        chosen = found if self._only is None else [part for each in found for part in self._chosen(each, self._only)]
        fixes, causes, left = [], set[str](), 0
        for each in chosen:
            if each.fix is None:
                left += len(each.stretch.tokens) or 1
            else:
                start = each.stretch.start - stretch.start
                fixes.append((start, start + len(each.stretch.source), each.fix))
                causes.update(each.causes)
        text, doubts = replaced(stretch.source, fixes), tuple(each.doubt for each in chosen if each.doubt)
        return Repair(stretch.source, stretch.tokens, found[0].causes[0], text, frozenset(causes), left, doubts)

    def _chosen(self, diagnosis: Diagnosis, only: frozenset[str]) -> Iterator[Diagnosis]:
        """A stretch such as `hello,` may need two kinds of fix, of which the user chose one."""
        if diagnosis.fix is None or only.issuperset(diagnosis.causes):
            yield diagnosis
            return
        parts = [*diagnosis.stretch._replace(dotted=()).parts()]
        if len(parts) < 2 or only.isdisjoint(diagnosis.causes) or not diagnosis.stretch.is_divisible:
            yield diagnosis._replace(fix=None)
            return
        for part in parts:
            if lost := self._examiner.speller.lost_in(part.source):
                for each in self._examiner.examine(part._replace(tokens=tuple(lost))):
                    yield each if only.issuperset(each.causes) else each._replace(fix=None)


def as_replacements(repairs: Repairs) -> list[Replacement]:
    return [(start, start + len(each.source), each.text) for start, each in repairs if each.causes]
