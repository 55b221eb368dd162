"""The keywords file of sherpa-onnx's keyword spotter: tokens, then a boost, a threshold and a label."""

from collections.abc import Iterable

from ...files.keyword_list import is_number, leading_number
from ...messages import message, sentences
from ...pipeline.parts.keyword_file import Extras, KeywordFile
from ...pipeline.scheme import Run
from ...results import Token


class TokensFile(KeywordFile):
    name = "keywords.txt"
    purpose = "keywords"
    holds_tokens = True

    def kept(self, extras: Extras) -> Extras:
        return extras

    def line(self, phrase: str, tokens: list[Token], kept: Extras) -> str:
        return " ".join([*(token.text for token in tokens), *kept])

    def never_fires(self, kept: Extras) -> str | None:
        thresholds = [extra for extra in kept if extra[0] == "#"]
        if token := next((extra for extra in thresholds if extra in self.scheme.vocab and is_number(extra[1:])), None):
            return message(
                "keyword-threshold-token",
                "{extra!q} is a token of this vocab that the model never gives, so the keyword is never detected. "
                "Write a threshold between 0 and 1, such as #0.25.",
                extra=token,
            )
        if thresholds and (leading_number(thresholds[-1][1:]) or 0) > 1:
            return message(
                "keyword-threshold-above-one",
                "The threshold {extra!q} is a probability. Above 1, the keyword is never detected. Write a threshold "
                "between 0 and 1, such as #0.25. A boost starts with a colon.",
                extra=thresholds[-1],
            )
        return None

    def warnings(self, run: Run, kept: Extras) -> Iterable[str]:
        if self.never_fires(kept):
            return
        yield from number_warnings(self, kept)
        if any(extra[0] == "#" and leading_number(extra[1:]) == 1 for extra in kept):
            yield message(
                "keyword-threshold-one",
                "With a threshold of 1, the keyword is detected only if the model has no doubt at all. Lower it.",
            )


def number_warnings(file: KeywordFile, kept: Extras) -> Iterable[str]:
    """The keyword spotter and the recognizer read extras with the same code."""
    for extra in kept:
        if extra in file.scheme.vocab:
            is_token = message(
                "keyword-extra-is-token",
                "{extra!q} is also a token of this vocab, and sherpa-onnx reads it as one.",
                extra=extra,
            )
            yield sentences(
                is_token, message("keyword-add-decimal", "Add a decimal.") if is_number(extra[1:]) else None
            )
        elif extra[0] != "@" and not is_number(extra[1:]) and (number := leading_number(extra[1:])) is not None:
            yield message(
                "keyword-number-read", "sherpa-onnx reads {extra!q} as {number:g}.", extra=extra, number=number
            )
        elif extra[0] == ":" and (leading_number(extra[1:]) or 0) < 0:
            yield message("keyword-boost-negative", "A boost below 0 makes the phrase harder to detect.")
