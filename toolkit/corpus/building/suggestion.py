"""The scheme to offer first for a corpus."""

from collections.abc import Sequence

import regex

from ..coverage.spaces import spaced_letters
from .vocab import DEFAULT_SIZE

_STRAY = 0.02  # A script with less than this share of the letters does not decide.


def suggested_scheme(transcripts: Sequence[str]) -> str:
    """One that keeps the spaces if the text needs them, and that can be built without naming a size."""
    text = "\n".join(transcripts)
    letters = sum(map(str.isalpha, text))
    if len(spaced_letters(text)) < _STRAY * letters:
        return "cjkchar"
    rest, han = regex.subn(r"\p{Han}", " ", text)
    is_mixed = han > _STRAY * letters
    pieced = rest if is_mixed else text
    # SentencePiece needs a piece for each character, and enough different words to learn the other pieces from.
    if len(set(pieced)) > DEFAULT_SIZE // 2 or len(set(pieced.split())) < DEFAULT_SIZE:
        return "wav2vec2"
    return "cjkchar+bpe" if is_mixed else "bpe"
