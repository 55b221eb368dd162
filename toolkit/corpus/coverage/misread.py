"""The misreadings of a corpus, by kind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ...files.corpus.batches import Place, file_key

if TYPE_CHECKING:
    from ...diagnosis.speech.misreadings import Proofreader

_EXAMPLES = 3


@dataclass
class MisreadKind:
    count: int = 0
    lines: int = 0
    examples: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class MisreadTally:
    lines: int = 0
    kinds: dict[str, MisreadKind] = field(default_factory=dict)

    @classmethod
    def of(cls, reader: "Proofreader", texts: Sequence[str], place_of: Callable[[int], Place]) -> "MisreadTally":
        tally = cls()
        for at, text in enumerate(texts):
            own: dict[str, MisreadKind] = {}
            for each, _ in reader.findings(text):
                place = place_of(at)
                example = {"line": place.line, **file_key(place.file), **each.as_json()}
                own.setdefault(each.kind, MisreadKind(0, 1, [example])).count += 1
            tally.merge(cls(int(bool(own)), own))
        return tally

    def merge(self, later: "MisreadTally") -> None:
        self.lines += later.lines
        for name, kind in later.kinds.items():
            known = self.kinds.setdefault(name, MisreadKind())
            known.count += kind.count
            known.lines += kind.lines
            known.examples = (known.examples + kind.examples)[:_EXAMPLES]

    def rows(self) -> list[dict[str, Any]]:
        """The commonest kind comes first."""
        from ...diagnosis.speech.misreadings import TITLES

        ranked = sorted(self.kinds.items(), key=lambda item: -item[1].count)
        return [{"kind": name, "title": TITLES[name], **vars(kind)} for name, kind in ranked]
