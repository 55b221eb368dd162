"""The blank that a voice puts before, between and after the characters that it knows."""

from collections.abc import Iterable, Iterator

from ...results import Token


def followed_by(blank: Token | None, tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if blank and token.id is not None:
            yield blank
