"""What every format of keyword file declares."""

from collections.abc import Iterable
from typing import ClassVar

from ...errors import InputError
from ...messages import message
from ...results import Token
from ..scheme import Run, Scheme

Extras = tuple[str, ...]


class KeywordFile:
    """The file that a scheme's toolkit takes. Here a weight is written as a boost, `:20`, in every format."""

    name: ClassVar[str] = "hotwords.txt"
    holds_tokens: ClassVar[bool] = False  # else the toolkit tokenizes the lines itself
    is_only_use: ClassVar[bool] = False  # the scheme reads no transcripts
    knows_weights: ClassVar[bool] = False

    def __init__(self, scheme: Scheme, has_weights: bool) -> None:
        self.scheme = scheme  # as the toolkit applies it to this file
        self.has_weights = has_weights

    def kept(self, extras: Extras) -> Extras:
        """The extras that the file can hold."""
        return tuple(extra for extra in extras if extra[0] == ":")[-1:]

    def line(self, phrase: str, tokens: list[Token], kept: Extras) -> str:
        return " ".join([phrase, *kept])

    def refusal(self, kept: Extras) -> str | None:
        """Why the toolkit would not use a line with these extras."""
        return None

    def effect(self, run: Run) -> str | None:
        """What the toolkit would do with a line that loses text."""
        return None

    def effect_as_typed(self, line: str) -> str | None:
        """What would go wrong if the toolkit were given a usable line as it was typed, and not as we write it."""
        return None

    def warnings(self, run: Run, kept: Extras) -> Iterable[str]:
        return ()

    def is_same_keyword(self, phrase: str, fixed: str) -> bool:
        return True

    def notes(self) -> Iterable[str]:
        """What a user must know to load the file."""
        return ()


def keyword_format(scheme: Scheme) -> type[KeywordFile]:
    if (declared := scheme.declared(KeywordFile)) is None:
        raise InputError(
            message(
                "keywords-no-format",
                "The scheme {scheme} has no keyword file. Choose a scheme of sherpa-onnx or FunASR.",
                scheme=scheme.name,
            )
        )
    return declared
