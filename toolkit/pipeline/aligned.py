"""Text that remembers where each of its characters came from."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import regex

from ..results import Span

Replacement = str | Callable[[re.Match[str]], str]

_WORD = re.compile(r"\S+")
_CLUSTER = regex.compile(r"\X")


@dataclass(slots=True)
class Aligned:
    """Character i of `text` stands for `starts[i]:ends[i]` of the line that the user typed.

    >>> list(Aligned.of(" Hi").strip().recase(str.lower).chars())
    [('h', (1, 2)), ('i', (2, 3))]
    """

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, text: str) -> "Aligned":
        return cls(text, range(len(text)), range(1, len(text) + 1))

    @classmethod
    def spanning(cls, text: str, span: Span) -> "Aligned":
        return cls(text, [span[0]] * len(text), [span[1]] * len(text))

    @classmethod
    def join(cls, parts: Iterable["Aligned"]) -> "Aligned":
        texts: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        for part in parts:
            texts.append(part.text)
            starts += part.starts
            ends += part.ends
        return cls("".join(texts), starts, ends)

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, part: slice) -> "Aligned":
        return Aligned(self.text[part], self.starts[part], self.ends[part])

    @property
    def span(self) -> Span:
        return self.span_of(0, len(self))

    def span_of(self, start: int, end: int) -> Span:
        if start < end:
            return self.starts[start], self.ends[end - 1]
        point = self.starts[start] if start < len(self) else self.ends[-1] if self.text else 0
        return point, point

    def chars(self) -> Iterator[tuple[str, Span]]:
        return zip(self.text, zip(self.starts, self.ends, strict=True), strict=True)

    def find_all(self, pattern: re.Pattern[str]) -> Iterator["Aligned"]:
        return (self[match.start() : match.end()] for match in pattern.finditer(self.text))

    def words(self) -> Iterator["Aligned"]:
        return self.find_all(_WORD)

    def divide(self, parts: Iterable[str]) -> Iterator["Aligned"]:
        """The stretches of a segmenter's `parts`, which must add up to the text."""
        start = 0
        for part in parts:
            yield self[start : start + len(part)]
            start += len(part)

    def strip(self) -> "Aligned":
        return self[len(self) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def recase(self, convert: Callable[[str], str]) -> "Aligned":
        """Upper- or lower-case. The whole text is converted at once, since a final sigma needs its context."""
        text = convert(self.text)
        if len(text) == len(self):
            return Aligned(text, self.starts, self.ends)
        grown = Aligned.join(Aligned.spanning(convert(char), span) for char, span in self.chars())
        return Aligned(text, grown.starts, grown.ends)

    def sub(self, pattern: re.Pattern[str], replacement: Replacement) -> "Aligned":
        return self._replace(
            (*match.span(), replacement(match) if callable(replacement) else replacement)
            for match in pattern.finditer(self.text)
        )

    def normalize(self, convert: Callable[[str], str]) -> "Aligned":
        """Apply a Unicode normalization, which never looks beyond a character and its marks."""
        if convert(self.text) == self.text:
            return self
        return self._replace((*match.span(), convert(match[0])) for match in _CLUSTER.finditer(self.text))

    def rewritten(self, new: str) -> "Aligned":
        """For a step that gives no positions. What differs stands for what it replaced."""
        from rapidfuzz.distance import Indel

        edits: list[tuple[int, int, str]] = []
        old_end = new_end = 0
        for same in Indel.opcodes(self.text, new).as_matching_blocks():
            edits.append((old_end, same.a, new[new_end : same.b]))
            old_end, new_end = same.a + same.size, same.b + same.size
        return self._replace(edits)

    def _replace(self, edits: Iterable[tuple[int, int, str]]) -> "Aligned":
        parts, done = [], 0
        for start, end, text in edits:
            if text != self.text[start:end]:
                parts += [self[done:start], Aligned.spanning(text, self.span_of(start, end))]
                done = end
        return Aligned.join([*parts, self[done:]]) if parts else self
