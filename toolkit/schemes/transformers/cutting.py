"""How Transformers' Python tokenizers cut added tokens out of a line, before they read the rest."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from ...files.companions.lexicon import lengths_by_first_character
from ...pipeline.aligned import Aligned


@dataclass
class Cutter:
    whole: set[str]
    lstrip: Collection[str]
    rstrip: Collection[str]
    single_word: Collection[str]

    @cached_property
    def lengths(self) -> dict[str, list[int]]:
        return lengths_by_first_character(self.whole)

    def parts(self, text: Aligned) -> Iterator[Aligned]:
        """The line in order. A part that is in `whole` is one token."""
        parts = [text[:0], *self._cut(text), text[:0]]
        for index in range(1, len(parts) - 1):
            left, part, right = parts[index - 1 : index + 2]
            if part.text not in self.whole:
                continue
            if part.text in self.rstrip:
                parts[index + 1] = right[len(right) - len(right.text.lstrip()) :]
            if part.text in self.lstrip:
                parts[index - 1] = left[: len(left.text.rstrip())]
            if part.text in self.single_word:
                if left and left.text[-1] != " ":
                    parts[index - 1 : index + 1] = Aligned.join((parts[index - 1], part)), part[:0]
                elif right and right.text[0] != " ":
                    parts[index : index + 2] = part[:0], Aligned.join((part, parts[index + 1]))
        return filter(None, parts)

    def _cut(self, text: Aligned) -> Iterator[Aligned]:
        done = position = 0
        while position < len(text):
            options = (text.text[position : position + n] for n in self.lengths.get(text.text[position], ()))
            if entry := next(filter(self.whole.__contains__, options), ""):
                yield from filter(None, (text[done:position], text[position : position + len(entry)]))
                done = position + len(entry)
            position += len(entry) or 1
        if done < len(text):
            yield text[done:]
