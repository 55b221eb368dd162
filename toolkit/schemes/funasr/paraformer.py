"""FunASR's CharTokenizer of today, for Paraformer and the punctuation model."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.explainer import Explainer
from ...pipeline.parts.placed import Place
from ...pipeline.parts.splitter import CharacterSplitter, Splitter
from ...pipeline.scheme import Parts, Run
from ...pipeline.settings import Setting
from ...pipeline.steps.kept_symbols import SYMBOLS, place_among, symbol_or_character
from ...results import Token
from .pipeline import WeightedFile
from .recogniser import ParaformerRecogniser
from .seg_dict import FunAsrMatcher, SegDictScheme, between_spaces

if TYPE_CHECKING:
    from ...pipeline.parts.chunks import Chunk, RowOf, Units

_ASCII_WORD_OR_CHARACTER = re.compile(r"[^\s\x80-\U0010ffff]+|\S")
_LATIN_WORD = re.compile("[A-Za-z]{2}")
_HAN_WORD = re.compile("[\u4e00-\u9fa5]+")


class ParaformerExplainer(Explainer["Paraformer"]):
    def as_read(self, text: str) -> Aligned:
        return Aligned.of(text).recase(str.lower) if self.scheme.uses_seg_dict else Aligned.of(text)

    def caveats(self, run: Run) -> Iterable[str]:
        by_character = not (self.scheme.uses_seg_dict or self.values["punctuation-model"])
        if by_character and self.scheme.has_word_pieces and _LATIN_WORD.search(run.text):
            yield message(
                "paraformer-no-seg-dict",
                "No seg_dict was given, so English words are split into letters. A vocab with @@ pieces is trained "
                "with a seg_dict, which gives other ids. Add the file seg_dict from the model's folder.",
            )


class ParaformerSplitter(CharacterSplitter["Paraformer"]):
    def split(self, chunk: "Chunk", row_of: "RowOf") -> "Units":
        return Splitter.split(self, chunk, row_of) if self.scheme.uses_seg_dict else super().split(chunk, row_of)

    def place_of(self, char: str) -> Place:
        if self.values["punctuation-model"]:
            return "gap" if char.isspace() else "in word" if char.isascii() else "alone"
        return place_among(self.values[SYMBOLS.name], char)

    def units(self, line: str) -> Sequence[Hashable]:
        if "  " in line or not line.isprintable():  # splitting would lose an empty word, or unusual whitespace
            return (line,)
        listed, units = self.files.given["seg_dict"].tokens_of, list[str]()
        for word in line.split(" "):
            units += word if word not in listed and _HAN_WORD.fullmatch(word) else (word,)
        return units


class ParaformerMatcher(FunAsrMatcher):
    def objection(self) -> str | None:
        if [self.vocab.text_of.get(id) for id in range(3)] != ["<blank>", "<s>", "</s>"]:
            return message("paraformer-other-start", "FunASR's token lists start with <blank>, <s> and </s>.")
        return super().objection()


class Paraformer(SegDictScheme):
    name = "paraformer"
    title = "Paraformer"
    gist = message("gist-paraformer", "FunASR's tokenizer of today")
    task = "recognition"
    summary = message(
        "paraformer-summary",
        "This is FunASR today. Words are looked up in the seg_dict, and unlisted ones are spelled out. "
        "With no seg_dict, each character is a token.",
    )
    samples = {"vocab": "funasr-tokens.txt", "seg_dict": "seg_dict.txt"}
    accepts = ("seg_dict", "punc_list")
    settings = (
        Setting(
            "punctuation-model",
            "flag",
            None,
            message("paraformer-punctuation", "Keep ASCII words whole, as the punctuation model does."),
        ),
        SYMBOLS,
    )
    parts: Parts = (ParaformerExplainer, ParaformerMatcher, ParaformerSplitter, WeightedFile, ParaformerRecogniser)

    def defaults(self) -> dict[str, Any]:
        has_words = 10 * sum(len(text) > 1 for text in self.vocab.sample) > len(self.vocab.sample)
        looks_so = self.files.punc_list is not None or (has_words and not self.has_word_pieces)
        return {"punctuation-model": looks_so and self.files.seg_dict is None}

    @cached_property
    def has_word_pieces(self) -> bool:
        return self.vocab.has_continued_pieces

    @cached_property
    def uses_seg_dict(self) -> bool:
        return self.files.seg_dict is not None and not self.values["punctuation-model"]

    @cached_property
    def _unit(self) -> re.Pattern[str]:
        if self.values["punctuation-model"]:
            return _ASCII_WORD_OR_CHARACTER
        return symbol_or_character(self.values[SYMBOLS.name])

    def split(self, text: Aligned) -> Iterable[Token]:
        if self.uses_seg_dict:
            return (token for word, span in between_spaces(text) for token in self.look_up(word, span))
        return (self.token(unit.text, unit.span) for unit in text.find_all(self._unit) if unit.text != " ")
