"""What the schemes that call SentencePiece have in common."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

from ...files.companions.bpe_model import BpeModel
from ...messages import message
from ...results import Span, Token
from ..aligned import Aligned
from ..parts.explainer import Explainer
from ..parts.placed import Place
from ..scheme import Parts, Scheme
from .without_model import PieceAlphabet, usual_normalization

HAN = "\u4e00-\u9fff"
_LAST_SPACE = re.compile(r"\s\S*\Z")


class HanRange:
    """The characters that a toolkit keeps away from its BPE model."""

    def __init__(self, characters: str) -> None:
        self.one = re.compile(f"[{characters}]")
        self.stretch = re.compile(f"[{characters}]|[^{characters}]+")


BASIC_HAN = HanRange(HAN)


class PieceExplainer(Explainer["PieceScheme"]):
    def as_read(self, text: str) -> Aligned:
        rewritten = super().as_read(text)
        return rewritten.normalize(self.scheme.model.normalize) if self.scheme.has_model else rewritten


class PieceScheme(Scheme):
    """A scheme that has, or may have, a BPE model."""

    approximates: ClassVar[bool] = False  # without the model, it still tells which characters are lost
    parts: Parts = (PieceExplainer,)

    @cached_property
    def model(self) -> BpeModel:
        model: BpeModel = self.files.given["bpe_model"]
        return model

    @cached_property
    def has_model(self) -> bool:
        return self.files.bpe_model is not None

    @cached_property
    def alphabet(self) -> PieceAlphabet:
        return PieceAlphabet(self.vocab)

    @cached_property
    def is_approximate(self) -> bool:
        return self.approximates and not self.has_model and self.alphabet.is_of_pieces

    def missing(self) -> str | None:
        if self.has_model and self.model.format != "spm-model":
            return message(
                "scheme-needs-whole-model",
                "This scheme needs bpe.model itself, because {file} has only its pieces and scores.",
                file=self.model.name,
            )
        return super().missing()

    def pieces(self, text: Aligned) -> Iterator[Token]:
        if self.is_approximate:
            for word in text.normalize(usual_normalization).words():
                yield from self.alphabet.stretches(word)
            return
        encoded: Any = self.model.processor.Encode(text.text, return_type="offset_mapping")
        for piece, offsets in zip(encoded["pieces"], _widened(encoded["pieces"], encoded["offsets"]), strict=True):
            # An unknown piece comes back as its surface text, which the vocab may still have.
            span = text.span_of(*_from_last_space(piece, text.text, *offsets))
            yield self.token(piece, span, "model" if piece in self.model.pieces else "text")

    def han_and_pieces(self, text: Aligned) -> Iterator[Token]:
        for stretch in text.find_all(BASIC_HAN.stretch):
            if BASIC_HAN.one.match(stretch.text):
                yield self.token(stretch.text, stretch.span)
            elif not stretch.text.isspace():
                yield from self.pieces(stretch)

    def place_in_words(self, char: str, han: HanRange | None = None) -> Place:
        # A model's normalizer has its own idea of whitespace, so only plain lines are split.
        if not (self.model.splits_word_by_word and char.isprintable()) or char == "▁":
            return "whole line"
        return "gap" if char == " " else "alone" if han and han.one.match(char) else "in word"

    def is_piece(self, token: str) -> bool:
        if self.is_approximate:
            return self.alphabet.could_be_piece(token)
        return self.has_model and token in self.model.pieces


def _from_last_space(piece: str, text: str, start: int, end: int) -> Span:
    """SentencePiece lets ▁ cover all that it dropped since the last word. Keep only the last space of that."""
    if piece.rfind("▁") == 0:
        source = text[start:end]
        opening = source if piece == "▁" else source.rstrip()
        if match := _LAST_SPACE.search(opening):
            return start + match.start(), end
    return start, end


def _widened(pieces: list[str], offsets: list[Span]) -> list[Span]:
    """If several pieces share a character, SentencePiece gives its span only to the last. Give it to all."""
    widened = list(offsets)
    for index in reversed(range(len(pieces) - 1)):
        start, end = widened[index]
        if start == end and pieces[index] != "▁":
            widened[index] = start, max(end, min(widened[index + 1][1], start + 1))
    return widened
