"""The part of a scheme that turns tokens back into text."""

from functools import cached_property
from typing import ClassVar

from ...files.vocab.vocab import BLANKS
from ...results import Token
from ..scheme import Part, SchemeType


class Decoder(Part[SchemeType]):
    spells_sounds: ClassVar[bool] = False  # so the result is not expected to match the input

    @cached_property
    def blank(self) -> int | None:
        """The id of the CTC blank, which the vocab need not list."""
        return self.vocab.first_id(*filter(None, [self.values.get("pad-token")]), *BLANKS, "_")

    def prepare_ids(self, tokens: list[Token]) -> list[Token]:
        """What the toolkit does to a sequence that it is given as ids."""
        return tokens

    def spoken(self, tokens: list[Token]) -> list[Token]:
        """The tokens that are detokenized."""
        return tokens

    def detokenize(self, texts: list[str]) -> str:
        """Join, with a space for `▁` and with byte tokens merged."""
        spelled = b"".join(map(self.vocab.spelling, texts)).decode(errors="replace")
        return spelled.replace("▁", " ").strip()
