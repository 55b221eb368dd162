"""Advice for the toolkits that upper-case a line themselves, so that no respelling reaches a lower-case token."""

from ...files.vocab.vocab import Vocab
from ..parts.advisor import Loss


def needs_lower_case(loss: Loss, vocab: Vocab) -> bool:
    """Whether the vocab has, in lower case only, every cased letter that was lost."""
    capitals = {char for token in loss.tokens for char in token.text if char != char.lower()}
    return bool(capitals) and all(char.lower() in vocab and char not in vocab for char in capitals)
