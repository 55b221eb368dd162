"""What every format of keyword file declares."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from ...errors import InputError
from ...files.model.members import Member
from ...messages import Message, message, sentences
from ...results import Token
from ..scheme import Run, Scheme

Extras = tuple[str, ...]
Purpose = Literal["hotwords", "keywords"]  # a recognizer boosts hotwords, and a keyword spotter waits for keywords


class KeywordFile:
    """The file that a scheme's toolkit takes. Here a weight is written as a boost, `:20`, in every format."""

    name: ClassVar[str] = "hotwords.txt"
    purpose: ClassVar[Purpose] = "hotwords"
    holds_tokens: ClassVar[bool] = False  # else the toolkit tokenizes the lines itself
    is_only_use: ClassVar[bool] = False  # the scheme reads no transcripts
    knows_weights: ClassVar[bool] = False

    def __init__(self, scheme: Scheme, has_weights: bool, phrases: Sequence[str] = ()) -> None:
        self.scheme = scheme  # as the toolkit applies it to this file
        self.has_weights = has_weights

    @classmethod
    def ignored_by(cls, configs: list[Member], has_weights: bool) -> Message | None:
        """Why the model that has these configs reads no such file. It follows the model's name and a colon."""
        return None

    def kept(self, extras: Extras) -> Extras:
        """The extras that the file can hold."""
        return tuple(extra for extra in extras if extra[0] == ":")[-1:]

    def line(self, phrase: str, tokens: list[Token], kept: Extras) -> str:
        return " ".join([phrase, *kept])

    def refusal(self, kept: Extras) -> str | None:
        """Why the toolkit would not use a line with these extras."""
        return None

    def never_fires(self, kept: Extras) -> str | None:
        """Why a line with these extras is never detected, although the toolkit loads it."""
        return None

    def effect(self, run: Run) -> str | None:
        """What the toolkit would do with a line that loses text."""
        return None

    def is_spoiled_by(self, line: str) -> bool:
        """Whether the toolkit uses nothing of a file that has this line."""
        return False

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


def keyword_format(scheme: Scheme | type[Scheme]) -> type[KeywordFile]:
    if (declared := scheme.declared(KeywordFile)) is None:
        problem = message(
            "keywords-not-covered",
            "Lists are checked for sherpa-onnx and FunASR, but not for the scheme {scheme}. If you run the model "
            "in one of those, choose its scheme.",
            scheme=scheme.name,
        )
        raise InputError(sentences(problem, scheme.list_advice))
    return declared
