"""The optional parts of a scheme. A scheme that declares none of a kind gets the class as it stands here."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from ...messages import Message, message, plural, quote
from ...results import Note, Token
from ..aligned import Aligned
from ..scheme import CHINESE, ENGLISH, Part, Run, SchemeType, is_letter_or_mark

if TYPE_CHECKING:
    from ..steps.pinyin import Reading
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
        if run.approximate:
            yield message(
                "caveat-approximate",
                "This result is approximate, because the BPE model (bpe.model) is missing. The text was only compared "
                "with the characters of the vocab, so the parts shown are not the model's pieces and have no ids.",
            )

    def headline(self, run: Run) -> str:
        """What the toolkit does with the line, in plain words and with no final full stop."""
        action = self._estimate(run) if run.approximate else self.action(run)
        return (
            message("headline-reasoned", "{reason} {action}", reason=run.reason, action=action)
            if run.reason
            else action
        )

    def sentence(self, run: Run) -> Message:
        return message("headline-sentence", "{headline}.", headline=self.headline(run))

    def action(self, run: Run) -> Message:
        toolkit = self.scheme.toolkit
        if run.outcome == "ok":
            return message("headline-ok", "{toolkit} encodes the whole line", toolkit=toolkit)
        if run.outcome == "dropped":
            return message("headline-dropped", "{toolkit} drops the whole line", toolkit=toolkit)
        if run.outcome == "error":
            return message("headline-error", "{toolkit} raises an error", toolkit=toolkit)
        named = {"toolkit": toolkit, "lost": name_losses(run)}
        if run.outcome == "skipped":
            return message("headline-skipped", "{toolkit} leaves out {lost} and carries on", **named)
        if (stand_in := self.vocab.text_of.get(self.scheme.stand_in or 0, "")) == " ":
            return message("headline-space", "{toolkit} turns {lost} into a space", **named)
        return message("headline-unk", "{toolkit} turns {lost} into {token}", token=stand_in, **named)

    def _estimate(self, run: Run) -> Message:
        if run.outcome == "ok" and run.tokens:
            return message(
                "headline-approximate-ok",
                "The vocab has every character of the line, but without the BPE model this is approximate",
            )
        return message(
            "headline-approximate", "{action}, but without the BPE model this is approximate", action=self.action(run)
        )


def name_losses(run: Run) -> str:
    if (last := run.lost[-1:]) and last[0].origin == "excess" and last[0].span:
        return quote(run.text[slice(*last[0].span)], 12)
    if len(run.lost) == 1 or all(token.origin == "deleted" for token in run.lost):
        return quote("".join(token.text for token in run.lost), 12)
    if run.approximate:
        return ", ".join(quote(token.text, 12) for token in run.lost[:3]) + (", …" if run.lost[3:] else "")
    return plural("headline-tokens", "{count:,} token", "{count:,} tokens", len(run.lost))


class Pronouncer(Part[SchemeType]):
    """The readings that the toolkit chooses for characters, so that a user can choose others."""

    def readings(self, text: Aligned) -> Iterable["Reading"]:
        return ()

    def spell(self, reading: "Reading") -> list[Token]:
        return [self.scheme.token(reading.syllable, reading.span, "reading")]


class Matcher(Part[SchemeType]):
    """How well the scheme suits a vocab that names no toolkit. It must be quick, and load nothing."""

    typical: ClassVar[tuple[str, ...]] = (CHINESE, ENGLISH, ENGLISH.upper())
    is_unmistakable: ClassVar[bool] = False  # it objects to every vocab but its own kind, so it leads where it fits

    def produces(self, token: str) -> bool:
        """Whether ordinary text can lead to this vocab entry."""
        return is_letter_or_mark(token)

    def objection(self) -> str | None:
        """Why this vocab cannot be the toolkit's, if that is plain from a token that it lacks."""
        if self.scheme.on_unknown == "unk" and self.scheme.stand_in is None:
            return message("objection-no-stand-in", "The vocab has no {token}.", token=self.scheme.stand_ins[0])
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
