"""Schemes whose ids and decoding are those of the SentencePiece model itself."""

from collections.abc import Iterator
from functools import cached_property

from ...messages import message
from ...results import Outcome, Token
from ..aligned import Aligned
from ..parts.decoder import Decoder
from ..parts.placed import Place
from ..parts.splitter import CharacterSplitter
from .pieces import PieceScheme


class OwnIdsScheme(PieceScheme):
    approximates = True
    on_unknown: Outcome = "unk"

    @cached_property
    def stand_in(self) -> int | None:
        if self.has_model and self.model.format == "spm-model":
            return int(self.model.processor.unk_id())
        return self.vocab.first_id(*self.stand_ins)

    @cached_property
    def _has_other_ids(self) -> bool:
        return self.has_model and any(self.vocab.text_of.get(id) != text for text, id, _ in self.model.pieces)

    def missing(self) -> str | None:
        if not (absent := super().missing()) and self._has_other_ids:
            return message(
                "own-ids-differ",
                "{toolkit} takes its ids from {model}, and {vocab} gives other ids. Give {model} as the vocab too.",
                toolkit=self.toolkit,
                model=self.model.name,
                vocab=self.vocab.name,
            )
        return absent

    def pieces(self, text: Aligned) -> Iterator[Token]:
        return map(self._as_the_model_sees, super().pieces(text)) if self.has_model else super().pieces(text)

    def _as_the_model_sees(self, token: Token) -> Token:
        """Unknown text stays unknown, even where it spells an entry such as <s>."""
        id, processor = token.id, self.model.processor
        if id is not None and token.origin == "model" and not (processor.IsControl(id) or processor.IsUnknown(id)):
            return token
        return self.unknown(token.text, token.span)


class PieceDecoder(Decoder[PieceScheme]):
    def detokenize(self, texts: list[str]) -> str:
        if self.scheme.has_model and self.scheme.model.format == "spm-model":
            return str(self.scheme.model.processor.DecodePieces(texts)) if texts else ""
        return super().detokenize(texts)


class PieceSplitter(CharacterSplitter[PieceScheme]):
    def place_of(self, char: str) -> Place:
        return self.scheme.place_in_words(char) if self.scheme.has_model else "whole line"
