"""What a sherpa-onnx recognizer does with a line of its hotwords file."""

import math
import string
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from ...files.companions.bpe_model import BpeModel
from ...files.keyword_list import leading_number
from ...messages import Message, message, sentences
from ...pipeline.aligned import Aligned
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.explainer import Explainer, name_losses
from ...pipeline.parts.keyword_file import Extras, KeywordFile
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.splitter import Splitter
from ...pipeline.scheme import Parts, Run, Scheme, ToolkitStopsError, is_han, is_letter_or_mark
from ...pipeline.settings import Setting
from ...pipeline.steps.byte_alphabet import HOTWORD_PART, as_bytes, from_bytes
from ...pipeline.steps.without_model import PieceAlphabet
from ...results import Outcome, Token
from . import text as sherpa_text
from .error_lines import SHERPA_ERRORS
from .keyword_advice import HotwordsAdvisor
from .keywords_file import number_warnings
from .loaders import CppLoader
from .modeling_unit import UnitChooser, unit_steps
from .recognisers import SpeechRecogniser


class HotwordsExplainer(Explainer["Hotwords"]):
    def extras(self, run: Run) -> dict[str, Any]:
        extras = {"modeling_unit": self.values["unit"]}
        boosts = [word for word in sherpa_text.WORD.findall(run.text) if word.startswith(":")]
        if boosts and boosts[-1] not in self.vocab:
            boost = leading_number(boosts[-1][1:])
            extras["boost"] = boost if boost is not None and math.isfinite(boost) else None
        return extras

    def action(self, run: Run) -> Message:
        if run.outcome == "dropped":
            return message("hotwords-all-dropped", "sherpa-onnx uses no hotword of the whole file")
        if run.outcome == "skipped":
            if rest := self._boosted(run):
                return message(
                    "hotword-rest-boosted",
                    "sherpa-onnx leaves out {lost} and boosts {rest!q}",
                    lost=name_losses(run),
                    rest=rest,
                )
            return message(
                "hotword-nothing-boosted", "sherpa-onnx leaves out {lost} and boosts nothing", lost=name_losses(run)
            )
        if run.outcome == "ok" and run.text.strip() and not run.tokens:
            return message("hotword-only-boost", "sherpa-onnx ignores the line, because it has a boost but no hotword")
        return super().action(run)

    def _boosted(self, run: Run) -> str:
        kept = [token.text for token in run.tokens if token.status != "oov"]
        return " ".join(kept) if run.approximate else self.scheme.part(Decoder).detokenize(kept)

    def caveats(self, run: Run) -> Iterable[str]:
        yield from super().caveats(run)
        if run.outcome == "skipped" and any(token.text == "@" for token in run.lost):
            yield message(
                "hotword-no-label",
                "A hotword has no label. Only the @ is left out, and the text after it joins the hotword.",
            )
        elif run.outcome == "skipped" and self._boosted(run):
            yield message(
                "hotword-rest-appears",
                "What is left of the hotword is still boosted, so it can appear where nobody said it.",
            )
        if run.outcome == "ok" and run.tokens and self.extras(run).get("boost", 0) is None:
            yield message(
                "hotword-boost-infinite", "The boost is not a finite number, which breaks the recognizer's search."
            )
        unit = self.values["unit"]
        if unit != "cjkchar" and (not run.lost or self.scheme.units.unit_for(run.text) == unit):
            yield sentences(*unit_steps(unit, self.files.bpe_model))


class HotwordsDecoder(Decoder["Hotwords"]):
    def detokenize(self, texts: list[str]) -> str:
        if self.values["unit"] == "bbpe":
            return from_bytes(texts)
        return super().detokenize(texts)


class HotwordsMatcher(Matcher["Hotwords"]):
    def produces(self, token: str) -> bool:
        if self.scheme.is_approximate:
            return True  # a Han character, or else a piece
        model = self.files.bpe_model
        return is_letter_or_mark(token) if model is None else token in model.pieces or is_han(token)


class HotwordsSplitter(Splitter["Hotwords"]):
    def units(self, line: str) -> Sequence[str]:
        if any(mark in line for mark in ":#@"):  # these can stop the whole line
            return (line,)
        return (sherpa_text.WORD if self.values["unit"] in ("bpe", "bbpe") else sherpa_text.UNIT).findall(line)


class BoostedFile(KeywordFile):
    scheme: "Hotwords"
    is_only_use = True

    def __init__(self, scheme: "Hotwords", has_weights: bool, phrases: Sequence[str] = ()) -> None:
        """A recognizer has one unit, so the whole list decides it. A chosen unit is advised if it loses no more."""
        best = scheme.with_unit(scheme.units.unit_for(" ".join(phrases)))
        super().__init__(scheme if "unit" in scheme.chosen else best, has_weights)
        is_other = self.scheme.values != best.values and not self.scheme.obstacle()
        is_worse = is_other and (bool(best.obstacle()) or _failures(best, phrases) < _failures(self.scheme, phrases))
        self.unit: str = (best if is_worse else self.scheme).values["unit"]

    def effect(self, run: Run) -> str:
        return self.scheme.part(Explainer).sentence(run)

    def is_spoiled_by(self, line: str) -> bool:
        return self.scheme.run(line).outcome in ("dropped", "error")

    def effect_as_typed(self, line: str) -> str | None:
        run = self.scheme.run(line)
        if run.outcome == "ok":
            return None
        return message(
            "hotword-as-typed",
            "The line does not work as it was typed. {effect} The written file mends that.",
            effect=self.effect(run),
        )

    def warnings(self, run: Run, kept: Extras) -> Iterable[str]:
        return number_warnings(self, kept)

    def notes(self) -> Iterable[str]:
        if (chosen := self.scheme.values["unit"]) != self.unit:
            yield message(
                "hotwords-chosen-unit",
                "This result is for {chosen}, which you chose, but these files need the modeling_unit {unit}.",
                chosen=chosen,
                unit=self.unit,
            )
        if self.unit != "cjkchar" or chosen == self.unit:
            yield sentences(*unit_steps(self.unit, self.scheme.files.bpe_model))
        yield message(
            "hotwords-beam-search",
            "Hotwords work only in a transducer, and only if decoding_method is modified_beam_search.",
        )


class Hotwords(Scheme):
    name = "hotwords"
    toolkit = "sherpa-onnx"
    title = message("title-hotwords", "Hotwords")
    gist = message("gist-hotwords", "a recognizer's boosted phrase")
    task = "keywords"
    summary = message("summary-hotwords", "It reads a line of a recognizer's hotwords file, which may end in a :boost.")
    samples = {"vocab": "mixed-tokens.txt", "bpe_model": "bpe.model"}
    accepts = ("bpe_model",)
    on_unknown: Outcome = "skipped"
    settings = (
        Setting(
            "unit",
            "choice",
            None,
            message("help-hotwords-unit", "This is the recognizer's modeling_unit."),
            ("cjkchar", "bpe", "cjkchar+bpe", "bbpe"),
        ),
    )
    error_lines = SHERPA_ERRORS
    parts: Parts = (
        HotwordsDecoder,
        HotwordsExplainer,
        HotwordsAdvisor,
        HotwordsMatcher,
        HotwordsSplitter,
        BoostedFile,
        CppLoader,
        SpeechRecogniser,
    )

    def defaults(self) -> dict[str, Any]:
        unit = self.units.unit_for()
        return {"unit": unit if self.files.bpe_model or unit == "bbpe" else "cjkchar"}

    @cached_property
    def units(self) -> UnitChooser:
        return UnitChooser(self.files)

    def with_unit(self, unit: str) -> "Hotwords":
        if unit == self.values["unit"]:
            return self
        other = Hotwords(self.files, {"unit": unit}, self.text_language)
        other.uses_samples = self.uses_samples
        return other

    def missing(self) -> str | None:
        if "bpe" in self.values["unit"] and self.files.bpe_model is None:
            return message(
                "hotwords-needs-file",
                "The modeling_unit {unit} needs a BPE model. Add the model's {stem}.model or {stem}.vocab.",
                unit=self.values["unit"],
                stem="bbpe" if self.values["unit"] == "bbpe" else "bpe",
            )
        return None

    @cached_property
    def alphabet(self) -> PieceAlphabet:
        return PieceAlphabet(self.vocab)

    @cached_property
    def is_approximate(self) -> bool:
        return self.missing() is not None and self.values["unit"] != "bbpe" and self.alphabet.is_of_pieces

    def split(self, text: Aligned) -> Iterable[Token]:
        """sherpa-onnx finds the boost, encodes the words, and then reads the numbers. Errors come in that order."""
        words, boost = _words_and_boost(text)
        by_word = [(word, [*self._tokens(word)]) for word in words]
        tokens = [token for _, found in by_word for token in found]
        spoiling = [word for word, found in by_word if self._unknown_to_model(word, found)]
        if extra := next((word for word in spoiling if word.text[0] in "#@"), None):
            reason = message(
                "hotword-extra",
                "A hotword has no threshold or label, and the BPE model cannot spell {extra!q}.",
                extra=extra.text,
            )
            raise ToolkitStopsError(reason, extra.span, "dropped")
        if spoiling or not words:
            return tokens
        for word, found in by_word:
            if mark := next((token.text for token in found if token.status == "oov" and _throws(token.text)), None):
                reason = message(
                    "hotword-bare-mark",
                    "The mark {mark!q} is split from {word!q}, and then no number follows it.",
                    mark=mark,
                    word=word.text,
                )
                raise ToolkitStopsError(reason, word.span)
        if boost and boost.text in self.vocab:
            return [*tokens, self.token(boost.text, boost.span)]
        if boost and _throws(boost.text):
            raise ToolkitStopsError(
                message("hotword-boost-not-number", "The boost {boost!q} is not a number.", boost=boost.text),
                boost.span,
            )
        return tokens

    def _parts(self, word: Aligned) -> Iterator[tuple[Aligned, bool]]:
        """Each part of a word, and whether it goes to the BPE model."""
        unit = self.values["unit"]
        if unit == "bbpe":
            yield from ((as_bytes(part), True) for part in word.find_all(HOTWORD_PART))
            return
        for part in [word] if unit == "bpe" else word.find_all(sherpa_text.UNIT):
            yield part, unit == "bpe" or (unit == "cjkchar+bpe" and part.text[0] in string.ascii_letters)

    def _tokens(self, word: Aligned) -> Iterator[Token]:
        for part, goes_to_model in self._parts(word):
            yield from self._pieces(part) if goes_to_model else [self.token(part.text, part.span)]

    def _pieces(self, word: Aligned) -> Iterator[Token]:
        if self.is_approximate:
            yield from self.alphabet.stretches(word)
            return
        model: BpeModel = self.files.given["bpe_model"]
        marked = Aligned.join([Aligned.spanning("▁", word.span_of(0, 0)), word])
        for part in marked.divide(_best_split(marked.text, model)):
            if part.text == "<unk>":
                yield self.unknown(part.text, part.span)
            elif part.text in model.pieces:
                yield self.token(part.text, part.span, "model")
            elif "<0x00>" in model.pieces:
                yield from (self.token(f"<0x{byte:02X}>", part.span, "model") for byte in part.text.encode())
            else:
                yield self.unknown(part.text, part.span)

    def _unknown_to_model(self, word: Aligned, tokens: list[Token]) -> bool:
        """Whether the BPE model, and not only the vocab, lacks one of the word's tokens."""
        starts = {token.span[0] for token in tokens if token.span and (token.status, token.origin) == ("oov", "text")}
        parts = self._parts(word) if starts else ()
        return any(goes_to_model and not starts.isdisjoint(range(*part.span)) for part, goes_to_model in parts)

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        run = super().assemble(text, tokens)
        words = Aligned.of(text).find_all(sherpa_text.WORD) if run.lost and "bpe" in self.values["unit"] else ()
        if any(self._unknown_to_model(word, [*self._tokens(word)]) for word in words if word.text[0] != ":"):
            return run._replace(
                outcome="dropped", reason=message("hotword-unspelled", "The BPE model cannot spell this line.")
            )
        return run


def _failures(scheme: Scheme, phrases: Sequence[str]) -> int:
    return sum(scheme.run(phrase).outcome != "ok" for phrase in phrases)


def _words_and_boost(text: Aligned) -> tuple[list[Aligned], Aligned | None]:
    words, boost = [], None
    for word in text.find_all(sherpa_text.WORD):
        if word.text.startswith(":"):
            boost = word
        elif boost:
            raise ToolkitStopsError(
                message("hotword-boost-not-last", "The boost {boost!q} must come last.", boost=boost.text),
                boost.span,
                "dropped",
            )
        else:
            words.append(word)
    return words, boost


def _throws(word: str) -> bool:
    return word[0] in ":#" and leading_number(word[1:]) is None


def _best_split(word: str, model: BpeModel) -> Iterator[str]:
    """The pieces with the best total score. Sums are 32-bit and ties go to the shorter piece, as in C++."""
    best = array("f", [0.0] * (len(word) + 1))
    ends = list(range(1, len(word) + 1))
    for start in reversed(range(len(word))):
        reach = range(start + 1, min(len(word), start + model.longest_piece) + 1)
        options = [end for end in reach if word[start:end] in model.scores]
        totals = array("f", (model.scores[word[start:end]] + best[end] for end in options))
        if options:
            best[start], ends[start] = max(zip(totals, options, strict=True), key=lambda option: option[0])
    start = 0
    while start < len(word):
        yield word[start : ends[start]]
        start = ends[start]
