"""What a vocab of pieces tells without its BPE model: which characters no piece has."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import groupby
from typing import Any

from ...files.vocab.vocab import Vocab, is_special
from ...results import Token
from ..aligned import Aligned
from ..scheme import is_han


class PieceAlphabet:
    def __init__(self, vocab: Vocab) -> None:
        self._vocab = vocab

    @cached_property
    def is_of_pieces(self) -> bool:
        """Whether a good part of the vocab, apart from Han characters, starts words."""
        others = [text for text in self._vocab.sample if not is_han(text)]
        return 10 * sum(len(text) > 1 and text[0] == "▁" for text in others) > len(others)

    def could_be_piece(self, token: str) -> bool:
        """Han characters that are in no longer piece were added beside the model's own."""
        return not is_han(token) or self._has_han_pieces

    @cached_property
    def _has_han_pieces(self) -> bool:
        return any(len(text) > 1 and is_han(text[-1]) for text in self._vocab.sample)

    @cached_property
    def _characters(self) -> frozenset[str]:
        return frozenset("".join(text for text in self._vocab.texts if not is_special(text)))

    @cached_property
    def _has_bytes(self) -> bool:
        return all(f"<0x{byte:02X}>" in self._vocab for byte in range(256))

    def stretches(self, word: Aligned) -> Iterator[Token]:
        """Divide a word into stretches that the vocab's pieces can spell, and stretches that they cannot."""
        for is_known, group in groupby(word.chars(), lambda pair: self._has_bytes or pair[0] in self._characters):
            chars, spans = zip(*group, strict=True)
            yield Token("".join(chars), None, (spans[0][0], spans[-1][1]), "ok" if is_known else "oov")


def usual_normalization(text: str) -> str:
    """What a model does to text unless it was trained with another rule."""
    # The digits keep it from trimming the text or marking its start.
    return str(_normalizer().Normalize(f"0{text}0")).replace("▁", " ").lstrip(" ")[1:-1]


@cache
def _normalizer() -> Any:
    import sentencepiece

    return sentencepiece.SentencePieceNormalizer(rule_name="nmt_nfkc")
