"""The optional parts of a scheme. A scheme that declares none of a kind gets the class as it stands here."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from ..errors import quote
from ..results import Note, Token
from .aligned import Aligned
from .base import CHINESE, ENGLISH, Part, Run, SchemeType, is_letter_or_mark

if TYPE_CHECKING:
    from .chunks import Chunk, RowOf, Units

Place = Literal[
    "alone",  # the character is a unit
    "in word",  # it makes a unit with its neighbours of this kind
    "gap",  # it only ends a word
    "whole line",  # a line that has it is one unit
]


class Decoder(Part[SchemeType]):
    """From tokens back to text."""

    spells_sounds: ClassVar[bool] = False  # so the result is not expected to match the input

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


class Explainer(Part[SchemeType]):
    """What a user should be told about a line, besides its losses."""

    def as_read(self, text: str) -> Aligned:
        """The line after every rewrite, also those inside a library."""
        return self.scheme.rewrite(Aligned.of(text))

    def notes(self, run: Run) -> Iterable[Note]:
        """Choices that the toolkit made. Rewrites are found from `as_read`."""
        return ()

    def extras(self, run: Run) -> dict[str, Any]:
        return {}

    def caveats(self, run: Run) -> Iterable[str]:
        """Sentences that a user should read beside this result."""
        return ()

    def headline(self, run: Run) -> str:
        """What the toolkit does with the line, in plain words."""
        lost = quote(run.lost[0].text, 12) if len(run.lost) == 1 else f"{len(run.lost):,} tokens"
        if run.lost and all(token.origin == "deleted" for token in run.lost):
            lost = quote("".join(token.text for token in run.lost), 12)
        stand_in = self.vocab.text_of.get(self.scheme.stand_in or 0, "") if run.outcome == "unk" else ""
        action = {
            "ok": "encodes the whole line",
            "unk": f"turns {lost} into {'a space' if stand_in == ' ' else stand_in}",
            "skipped": f"leaves out {lost} and carries on",
            "dropped": "drops the whole line",
            "error": "raises an error",
        }[run.outcome]
        return f"{self.scheme.toolkit} {action}" + (f": {run.reason}" if run.reason else "")


class Matcher(Part[SchemeType]):
    """How well the scheme suits a vocab that names no toolkit. It must be quick, and load nothing."""

    typical: ClassVar[tuple[str, ...]] = (CHINESE, ENGLISH, ENGLISH.upper())

    def produces(self, token: str) -> bool:
        """Whether ordinary text can lead to this vocab entry."""
        return is_letter_or_mark(token)

    def objection(self) -> str | None:
        """Why this vocab cannot be the toolkit's, if that is plain from a token that it lacks."""
        if self.scheme.on_unknown == "unk" and self.scheme.stand_in is None:
            return f"the vocab has no {self.scheme.stand_ins[0]}"
        return None


class Splitter(Part[SchemeType]):
    """Splits lines into units whose runs add up to the line's. Coverage runs each distinct unit once."""

    def split(self, chunk: "Chunk", row_of: "RowOf") -> "Units":
        from .chunks import split_by_line  # NumPy is not loaded for those who only encode

        return split_by_line(chunk, self.units, row_of)

    def units(self, line: str) -> Sequence[Hashable]:
        return (line,)

    def run_unit(self, unit: Any) -> Run:
        return self.scheme.run(unit)


class CharacterSplitter(Splitter[SchemeType]):
    """Tells the units character by character, which lets it split many lines as one array."""

    def split(self, chunk: "Chunk", row_of: "RowOf") -> "Units":
        from .chunks import split_by_character

        return split_by_character(chunk, self.place_of, row_of)

    def place_of(self, char: str) -> Place:
        return "alone"
