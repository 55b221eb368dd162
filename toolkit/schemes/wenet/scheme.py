"""WeNet's character and BPE tokenizers."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...files.model.model_files import ModelFiles
from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.builder import Builder
from ...pipeline.parts.general import CharacterSplitter, Decoder, Matcher, Place
from ...pipeline.parts.loader import Loader, Table, last_wins, pairs
from ...pipeline.scheme import Run, is_han, is_letter_or_mark
from ...pipeline.settings import Setting
from ...pipeline.steps.pieces import BASIC_HAN, PieceScheme
from ...results import Outcome, Token

TAG = re.compile(r"(\[[^\[\]]+\]|<[^<>]+>|{[^{}]+})")


class WeNet(PieceScheme):
    name = "wenet"
    toolkit = "WeNet"
    summary = message(
        "wenet-summary",
        "Each character is a token, and ▁ is the space. A BPE model splits all but Han characters, in upper case.",
    )
    samples = {"vocab": "mixed-tokens.txt", "bpe_model": "bpe.model"}
    accepts = ("bpe_model",)
    on_unknown: Outcome = "unk"
    settings = (
        Setting("non-lang-syms", "list", (), message("wenet-symbols", "Keep these symbols whole, such as [NOISE].")),
        Setting(
            "split-tags",
            "flag",
            None,
            message("wenet-tags", "Upper-case the text and split it at tags, as any list of symbols makes WeNet do."),
        ),
        Setting(
            "split-with-space", "flag", False, message("wenet-words", "Without a BPE model, take each word as a token.")
        ),
        Setting(
            "connect-symbol",
            "text",
            "",
            message("wenet-connect", "Without a BPE model, put this between tokens when detokenizing."),
        ),
    )

    def __init__(self, files: ModelFiles, settings: Mapping[str, object] | None = None, language: str = "") -> None:
        super().__init__(files, settings, language)
        if "<unk>" not in self.vocab:
            self.on_unknown = "skipped"

    def defaults(self) -> dict[str, Any]:
        return {"split-tags": bool(self.chosen.get("non-lang-syms"))}

    @property
    def needs_whole_lines(self) -> bool:
        return bool(self.values["split-tags"] or (self.values["split-with-space"] and not self.has_model))

    def rewrite(self, text: Aligned) -> Aligned:
        return text.strip().recase(str.upper) if self.has_model or self.values["split-tags"] else text.strip()

    def split(self, text: Aligned) -> Iterable[Token]:
        for part in self._parts(text):
            if part.text in self.values["non-lang-syms"]:
                yield self.token(part.text, part.span)
            elif self.has_model:
                yield from self.han_and_pieces(part)
            elif self.values["split-with-space"]:
                yield from self._words(part)
            else:
                yield from (self.token("▁" if char == " " else char, span) for char, span in part.chars())

    def _parts(self, text: Aligned) -> list[Aligned]:
        if not self.values["split-tags"]:
            return [text]
        parts = text.divide(filter(None, TAG.split(text.text)))
        return [part if self.has_model else part.strip() for part in parts if part.text.strip()]

    def _words(self, text: Aligned) -> Iterator[Token]:
        start = 0
        for word in text.text.split(" "):
            # Two spaces in a row give an empty word, which is unknown. It is shown at the second space.
            yield self.token(word, text.span_of(start, start + (len(word) or 1)) if text else (0, 0))
            start += len(word) + 1


@WeNet.has
class WeNetSplitter(CharacterSplitter[WeNet]):
    def place_of(self, char: str) -> Place:
        if self.scheme.needs_whole_lines:
            return "whole line"
        return self.scheme.place_in_words(char, BASIC_HAN) if self.scheme.has_model else "alone"

    def run_unit(self, unit: str) -> Run:
        # A space inside a line must not be stripped for standing alone.
        return (
            self.scheme.run(unit)
            if self.scheme.has_model or self.scheme.needs_whole_lines
            else self.scheme.assemble(unit, [*self.scheme.split(Aligned.of(unit))])
        )


@WeNet.has
class WeNetDecoder(Decoder[WeNet]):
    def detokenize(self, texts: list[str]) -> str:
        if self.scheme.has_model:
            return "".join(texts).replace("▁", " ").strip()
        return str(self.values["connect-symbol"]).join(texts)


@WeNet.has
class WeNetMatcher(Matcher[WeNet]):
    def produces(self, token: str) -> bool:
        if self.scheme.has_model:
            return is_han(token) or self.scheme.is_piece(token)
        return is_letter_or_mark(token) or token == "▁" or bool(self.values["split-with-space"])


@WeNet.has
class WeNetLoader(Loader):
    name = "wenet"

    def read(self, vocab: Vocab) -> Table:
        return last_wins(pairs(vocab))


@WeNet.has
class WeNetBuilder(Builder):
    file = "units.txt"
    reserved = ("<blank>", "<unk>", "<sos/eos>")
