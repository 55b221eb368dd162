"""The keywords file of sherpa-onnx's keyword spotter: tokens, then a boost, a threshold and a label."""

from collections.abc import Iterable

from ...files.keyword_list import is_number, leading_number
from ...messages import message, sentences
from ...pipeline.parts.keyword_file import Extras, KeywordFile
from ...pipeline.scheme import Run
from ...results import Token


class TokensFile(KeywordFile):
    name = "keywords.txt"
    holds_tokens = True

    def kept(self, extras: Extras) -> Extras:
        return extras

    def line(self, phrase: str, tokens: list[Token], kept: Extras) -> str:
        return " ".join([*(token.text for token in tokens), *kept])

    def notes(self) -> Iterable[str]:
        if self.scheme.name in ("bpe", "cjkchar+bpe"):
            yield message(
                "keywords-not-hotwords",
                "This file is for the keyword spotter. A recognizer takes its hotwords as plain text, with "
                "modeling_unit set to {unit} and a bpe_vocab. Check those with the scheme hotwords.",
                unit=self.scheme.name,
            )

    def warnings(self, run: Run, kept: Extras) -> Iterable[str]:
        yield from number_warnings(self, kept)
        for extra in kept:
            if extra[0] == "#" and extra not in self.scheme.vocab and (leading_number(extra[1:]) or 0) > 1:
                yield message(
                    "keyword-threshold-high",
                    "The threshold {extra!q} is a probability. Above 1, the keyword is never detected.",
                    extra=extra,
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
