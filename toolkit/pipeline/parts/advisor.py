"""The part by which a scheme gives causes and remedies in its toolkit's own words: its flag, config key or file."""

from typing import NamedTuple

from ...files.vocab.vocab import Vocab
from ...results import Token
from ..scheme import Part, SchemeType


class LostText(NamedTuple):
    """A stretch of lost text, with what the general rules made of it."""

    source: str
    tokens: tuple[Token, ...]  # the lost ones
    cause: str
    fix: str | None


class Advice(NamedTuple):
    """It replaces the general cause and message.

    Quote the source as `{text!q}`, so that neighbours with the same advice become one problem.
    """

    cause: str
    message: str  # whole sentences: what happened, in which step, and what to change
    keep_fix: bool = True  # "Write …" is then added. A cause that no respelling mends, such as `tag`, keeps no fix.


class Advisor(Part[SchemeType]):
    def explain(self, loss: LostText) -> Advice | None:
        """None leaves the general advice. Answers are remembered, so they must not depend on the tokens' spans."""
        return None

    def forced_reading(self, source: str, tokens: tuple[Token, ...]) -> str | None:
        """A sentence with a line ready to copy, which forces another reading than `tokens` on `source`."""
        return None


def needs_lower_case(loss: LostText, vocab: Vocab) -> bool:
    """Whether the vocab has, in lower case only, every cased letter that was lost.

    If the toolkit upper-cases the line itself, no respelling can then help.
    """
    capitals = {char for token in loss.tokens for char in token.text if char != char.lower()}
    return bool(capitals) and all(char.lower() in vocab and char not in vocab for char in capitals)
