"""The part of a scheme that lays out a new vocab. It works before there is a vocab, so it has no scheme."""

from collections.abc import Iterable
from typing import ClassVar


class Builder:
    """A vocab of every token that the scheme makes of a corpus."""

    file: ClassVar[str] = "tokens.txt"
    format: ClassVar[str] = "token-id"
    reserved: ClassVar[tuple[str, ...]]  # the first entries

    def can_hold(self, token: str) -> bool:
        """Whether the toolkit would read the token back from the file."""
        return token.split() == [token]

    def text(self, entries: list[str]) -> str:
        return "".join(f"{token} {id}\n" for id, token in enumerate(entries))


class PieceBuilder(Builder):
    """A SentencePiece model, whose pieces are the first entries of the vocab. `<unk>` is among the reserved."""

    model_file: ClassVar[str] = "bpe.model"

    def divide(self, line: str) -> tuple[str, Iterable[str]]:
        """The text that goes to SentencePiece, and the tokens that go past it."""
        return line, ()
