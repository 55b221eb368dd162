"""NeMo's SentencePiece tokenizer, and the parser of its character models."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from ...files.model.model_files import ModelFiles
from ...files.source import Source
from ...files.vocab.vocab import BLANKS
from ...messages import Message, message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.parts.extender import Extender
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.placed import Place
from ...pipeline.scheme import Parts, is_letter_or_mark
from ...pipeline.settings import Setting
from ...pipeline.steps.own_ids import OwnIdsScheme, PieceDecoder, PieceSplitter
from ...results import Token
from .checker import NemoChecker
from .recogniser import NemoRecogniser

_WORD_OR_SPACE = re.compile("[^ ]+| ")
_EXPORTED_BLANK = "<blk>"  # sherpa-onnx lists it after the labels


class NemoSplitter(PieceSplitter):
    scheme: "Nemo"

    def place_of(self, char: str) -> Place:
        if not self.scheme.has_labels:
            return super().place_of(char)
        if self.scheme.normalizes:
            return "whole line"
        return "in word" if char != " " and self._has_word_labels else "alone"

    @cached_property
    def _has_word_labels(self) -> bool:
        return any(len(label) > 1 for label in self.scheme.labels)


class NemoDecoder(PieceDecoder):
    scheme: "Nemo"

    @cached_property
    def blank(self) -> int:
        """It follows the vocab, and only an export lists it."""
        return self.vocab.id_of.get(_EXPORTED_BLANK, max(self.vocab.ids) + 1)

    def detokenize(self, texts: list[str]) -> str:
        spoken = [text for text in texts if text != _EXPORTED_BLANK]
        return "".join(spoken) if self.scheme.has_labels else super().detokenize(spoken)


class NemoMatcher(Matcher["Nemo"]):
    def produces(self, token: str) -> bool:
        return (is_letter_or_mark(token) or token == " ") if self.scheme.has_labels else self.scheme.is_piece(token)

    def objection(self) -> str | None:
        if self.vocab.text_of.get(0) in BLANKS:
            return message("nemo-blank-first", "Id 0 is a blank, and NeMo puts its blank last.")
        is_marked = self.vocab.format == "nemo-yaml" or self.vocab.texts[-1] == _EXPORTED_BLANK
        if not (self.scheme.has_model or is_marked):
            return message("nemo-not-labels", "The vocab is neither a SentencePiece model nor NeMo's list of labels.")
        return super().objection()


class NemoAdvisor(Advisor["Nemo"]):
    def explain(self, loss: LostText) -> Advice | None:
        if loss.cause != "case" or not self.scheme.has_labels or loss.fix != loss.source.lower():
            return None
        said = message(
            "nemo-advice-case",
            "The labels have the letters of {text!q} only in lower case. NeMo lower-cases the text only if the "
            "dataset's config has normalize_transcripts: true.",
            text=loss.source,
        )
        return Advice("case", said)


class NemoExtender(Extender["Nemo"]):
    def objection(self, configs: Mapping[str, Source]) -> Message:
        return message(
            "extend-nemo",
            "NeMo gives the blank the id after the last token, so a new token would move it. Build a new vocab, and "
            "give it to NeMo's change_vocabulary.",
        )


class Nemo(OwnIdsScheme):
    name = "nemo"
    toolkit = "NeMo"
    gist = message("gist-nemo", "word pieces or characters")
    task = "recognition"
    summary = message(
        "nemo-summary",
        "The SentencePiece model gives the ids. Without one, each character is a label, and unknown ones are left out.",
    )
    samples = {"vocab": "nemo-tokenizer.model", "bpe_model": "nemo-tokenizer.model"}
    accepts = ("bpe_model",)
    settings = (
        Setting(
            "normalize-transcripts",
            "flag",
            False,
            message("nemo-normalize", "In a character model, let the parser clean the text first."),
        ),
        Setting(
            "parser",
            "choice",
            "en",
            message("nemo-parser", "Choose the parser that cleans the text. The parser base strips and lower-cases."),
            ("base", "en", "ru"),
        ),
        Setting(
            "unk-index",
            "number",
            None,
            message("nemo-unk-index", "In a character model, give an unknown character this id."),
        ),
    )
    parts: Parts = (NemoDecoder, NemoAdvisor, NemoMatcher, NemoSplitter, NemoRecogniser, NemoExtender, NemoChecker)

    def __init__(self, files: ModelFiles, settings: Mapping[str, object] | None = None, language: str = "") -> None:
        super().__init__(files, settings, language)
        self.has_labels = not (self.has_model or self.is_approximate)
        self.normalizes = self.has_labels and self.values["normalize-transcripts"]
        if self.has_labels:
            self.stand_in = self.values["unk-index"]
            self.on_unknown = "skipped" if self.stand_in is None else "unk"

    def missing(self) -> str | None:
        if self.normalizes and self.values["parser"] != "base":
            return message(
                "nemo-cleaner",
                "With normalize_transcripts, NeMo cleans the text with its parser {parser!q}, which is not available "
                "here. If your text is already clean, set normalize-transcripts to false.",
                parser=self.values["parser"],
            )
        return super().missing()

    @cached_property
    def labels(self) -> dict[str, int]:
        """The last of two duplicates wins."""
        return {text: id for text, id, _ in self.vocab if text != _EXPORTED_BLANK}

    def rewrite(self, text: Aligned) -> Aligned:
        return text.strip().recase(str.lower) if self.normalizes else text

    def split(self, text: Aligned) -> Iterable[Token]:
        return self._parsed(text) if self.has_labels else self.pieces(text)

    def _parsed(self, text: Aligned) -> Iterator[Token]:
        for word in text.find_all(_WORD_OR_SPACE):
            for label, span in [(word.text, word.span)] if word.text in self.labels else word.chars():
                id = self.labels.get(label)
                yield self.unknown(label, span) if id is None else Token(label, id, span, "ok")
