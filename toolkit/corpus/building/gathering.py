"""What a vocab is made from, gathered from lines in bounded memory."""

from collections.abc import Hashable

from ...pipeline.parts.builder import PieceBuilder
from ...pipeline.parts.chunks import Chunk
from ...pipeline.parts.splitter import Splitter
from ...pipeline.scheme import Scheme
from ..coverage.spaces import drops_spaces

_UNITS_KEPT = 100_000
_SAMPLE_CHARS = 5_000_000
_SENTENCE_CHARS = 1_000  # SentencePiece skips a sentence of over 4,192 bytes


class Tokens:
    """The distinct tokens that a scheme makes of some lines."""

    def __init__(self, scheme: Scheme) -> None:
        self.tokens: set[str] = set()
        self.drops_spaces = drops_spaces(scheme)
        self._splitter = scheme.part(Splitter)
        self._seen: set[Hashable] = set()

    def add(self, lines: list[str]) -> None:
        if len(self._seen) > _UNITS_KEPT:
            self._seen.clear()
        if lines:
            self._splitter.split(Chunk(range(len(lines)), lines), self._take)

    def _take(self, unit: Hashable) -> int:
        if unit not in self._seen:
            self._seen.add(unit)
            made = self._splitter.run_unit(unit).tokens
            self.tokens.update(token.text for token in made if token.text and token.status != "special")
        return 0


class Sample:
    """Evenly spaced text to train SentencePiece on, every character, and the tokens that bypass SentencePiece."""

    def __init__(self, builder: PieceBuilder) -> None:
        self.tokens: set[str] = set()
        self.stride = 1
        self._builder = builder
        self._characters: set[str] = set()
        self._kept: list[str] = []
        self._count = 0

    def add(self, lines: list[str]) -> None:
        for text, tokens in map(self._builder.divide, lines):
            self.tokens.update(tokens)
            self._characters.update(text)
            if self._count % self.stride == 0:
                self._kept.append(text)
            self._count += 1
        while sum(map(len, self._kept)) > _SAMPLE_CHARS and len(self._kept) > 1:
            self._kept, self.stride = self._kept[::2], 2 * self.stride

    def sentences(self) -> list[str]:
        """A character that the sample missed is a sentence of its own, so that it gets a piece."""
        missed = sorted(self._characters.difference(*self._kept))
        texts = (text.replace("▅", " ") for text in (*self._kept, *missed))  # the trainer skips a sentence with it
        cut = (text[at : at + _SENTENCE_CHARS] for text in texts for at in range(0, len(text), _SENTENCE_CHARS))
        return [*filter(str.strip, cut)]
