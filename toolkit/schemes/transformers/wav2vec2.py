"""Hugging Face's Wav2Vec2CTCTokenizer."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.parts.builder import Builder
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.explainer import Explainer
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.placed import Place
from ...pipeline.parts.splitter import CharacterSplitter
from ...pipeline.scheme import Parts, Scheme, is_han, is_letter_or_mark
from ...pipeline.settings import Setting
from ...results import Origin, Outcome, Span, Token
from .added_tokens import parse_added_ids
from .checkers import AddedTokensChecker
from .cutting import Cutter
from .extender import CtcExtender
from .loader import TransformersLoader
from .wav2vec2_recogniser import Wav2Vec2Recogniser

_SPACE = re.compile(" ")
_SPACED = (" .", " ?", " !", " ,", " ' ", " n't", " 'm", " 's", " 've", " 're")


class Wav2Vec2Explainer(Explainer["Wav2Vec2"]):
    def as_read(self, text: str) -> Aligned:
        return Aligned.join(stretch for stretch, _ in self.scheme.stretches(Aligned.of(text)))


class Wav2Vec2Decoder(Decoder["Wav2Vec2"]):
    def detokenize(self, texts: list[str]) -> str:
        spelled = {self.values["word-delimiter-token"]: self.values["replace-word-delimiter-char"]}
        joined = "".join(spelled.get(text, text) for text in texts if text != self.values["pad-token"]).strip()
        joined = joined.lower() if self.values["do-lower-case"] else joined
        for spaced in _SPACED if self.values["clean-up-tokenization-spaces"] else ():
            joined = joined.replace(spaced, spaced.strip())
        return joined


class Wav2Vec2Matcher(Matcher["Wav2Vec2"]):
    def produces(self, token: str) -> bool:
        return is_letter_or_mark(token) or token == self.values["word-delimiter-token"]

    def objection(self) -> str | None:
        if (delimiter := self.values["word-delimiter-token"]) in self.vocab:
            return super().objection()
        return message("wav2vec2-no-delimiter", "The vocab has no {token} for the space.", token=delimiter)


class Wav2Vec2Splitter(CharacterSplitter["Wav2Vec2"]):
    def place_of(self, char: str) -> Place:
        if char in self.scheme.cutter.lengths:
            return "whole line"
        return "alone" if char.isspace() or is_han(char) else "in word"


class Wav2Vec2Builder(Builder):
    file, format = "vocab.json", "json-map"
    reserved = ("<pad>", "<s>", "</s>", "<unk>", "|")

    def can_hold(self, token: str) -> bool:
        return True

    def text(self, entries: list[str]) -> str:
        return json.dumps({token: id for id, token in enumerate(entries)}, ensure_ascii=False, indent=2) + "\n"


class Wav2Vec2Advisor(Advisor["Wav2Vec2"]):
    def explain(self, loss: LostText) -> Advice | None:
        return self._no_delimiter(loss) or self._case(loss)

    def _no_delimiter(self, loss: LostText) -> Advice | None:
        delimiter = self.values["word-delimiter-token"]
        if delimiter in self.vocab or delimiter in self.scheme.added_ids or not loss.source.isspace():
            return None
        if " " in self.vocab:
            advice = message(
                "wav2vec2-rename-space",
                "Transformers writes each space as {token}, but the vocab lists the space itself. Keep the spaces in "
                "the text, and rename that entry of vocab.json to {token}, with the same id.",
                token=delimiter,
            )
        else:
            advice = message(
                "wav2vec2-add-delimiter",
                "Transformers writes each space as {token}, which the vocab lacks. Keep the spaces in the text, or the "
                "model cannot learn where words end. Add {token} to the vocab before training.",
                token=delimiter,
            )
        return Advice("space", advice, keep_fix=False)

    def _case(self, loss: LostText) -> Advice | None:
        source, upper_cases = loss.source, self.values["do-lower-case"]
        if upper_cases and source.upper() != source.lower() and all(map(self.vocab.__contains__, source.lower())):
            advice = message(
                "wav2vec2-upper-cased",
                "{text!q} is upper-cased, because that is what do_lower_case does, and the vocab has small letters. "
                "Set do_lower_case to false in tokenizer_config.json, and write the text in small letters.",
                text=source,
            )
            return Advice("case", advice, keep_fix=False)
        if not upper_cases and loss.cause == "case" and loss.fix == source.upper():
            advice = message(
                "wav2vec2-needs-capitals",
                "{text!q} has small letters, and the vocab has capitals. Transformers upper-cases the text if "
                "do_lower_case is true in tokenizer_config.json.",
                text=source,
            )
            return Advice("case", advice)
        return None


class Wav2Vec2(Scheme):
    name = "wav2vec2"
    toolkit = "Transformers"
    title = "wav2vec2"
    gist = message("gist-wav2vec2", "letters, with | for a space")
    task = "recognition"
    summary = message(
        "wav2vec2-summary", "Each character is a token, and | is the space. Longer entries are cut out first."
    )
    samples = {"vocab": "wav2vec2-vocab.json"}
    on_unknown: Outcome = "unk"
    settings = (
        Setting("do-lower-case", "flag", False, message("wav2vec2-lower", "Despite its name, upper-case the text.")),
        Setting("unk-token", "text", None, message("wav2vec2-unk", "This token replaces an unknown one.")),
        Setting("pad-token", "text", None, message("wav2vec2-pad", "This token is the blank of CTC.")),
        Setting("word-delimiter-token", "text", "|", message("wav2vec2-delimiter", "This token stands for a space.")),
        Setting(
            "replace-word-delimiter-char",
            "text",
            " ",
            message("wav2vec2-replace", "The word delimiter is decoded as this text."),
        ),
        Setting(
            "target-lang",
            "text",
            "",
            message("wav2vec2-language", "Use this language of a model that has a vocab for each."),
        ),
        Setting("added-tokens", "list", (), message("wav2vec2-added", "Cut these tokens out of the text first.")),
        Setting(
            "added-ids", "list", (), message("wav2vec2-added-ids", "Give added tokens their ids, each as TOKEN=ID.")
        ),
        Setting("lstrip", "list", (), message("wav2vec2-lstrip", "Remove the spaces before these added tokens.")),
        Setting("rstrip", "list", (), message("wav2vec2-rstrip", "Remove the spaces after these added tokens.")),
        Setting(
            "single-word", "list", (), message("wav2vec2-single", "Cut these added tokens out only as whole words.")
        ),
        Setting(
            "split-special-tokens",
            "flag",
            False,
            message("wav2vec2-split", "Cut nothing out, and read only characters."),
        ),
        Setting(
            "clean-up-tokenization-spaces",
            "flag",
            False,
            message("wav2vec2-clean", "Remove the space before punctuation when decoding."),
        ),
    )
    parts: Parts = (
        Wav2Vec2Decoder,
        Wav2Vec2Explainer,
        Wav2Vec2Advisor,
        Wav2Vec2Matcher,
        Wav2Vec2Splitter,
        TransformersLoader,
        Wav2Vec2Recogniser,
        CtcExtender,
        Wav2Vec2Builder,
        AddedTokensChecker,
    )

    def defaults(self) -> dict[str, Any]:
        """Those of Transformers, or else those of its fine-tuning guides."""
        usual = {"unk-token": ("<unk>", "[UNK]"), "pad-token": ("<pad>", "[PAD]")}
        return {name: next(filter(self.vocab.__contains__, texts), texts[0]) for name, texts in usual.items()}

    @cached_property
    def added_ids(self) -> dict[str, int]:
        return parse_added_ids(self.values["added-ids"])

    @cached_property
    def stand_in(self) -> int | None:
        """Transformers looks for it in vocab.json alone, so an added one does not help."""
        id = self.vocab.id_of.get(self.values["unk-token"])
        return None if id == self.added_ids.get(self.values["unk-token"]) else id

    @property
    def stand_ins(self) -> tuple[str, ...]:  # type: ignore[override]
        return (self.values["unk-token"],)

    @cached_property
    def whole(self) -> set[str]:
        """The tokens that are cut out before the rest is read by character."""
        if self.values["split-special-tokens"]:
            return set()
        return {text for text in self.vocab.id_of if len(text) > 1} | {*filter(None, self.values["added-tokens"])}

    @cached_property
    def cutter(self) -> Cutter:
        from_vocab = self.whole.difference(self.values["added-tokens"])
        lstrip, rstrip = (from_vocab.union(self.values[flag]) for flag in ("lstrip", "rstrip"))
        return Cutter(self.whole, lstrip, rstrip, self.values["single-word"])

    def stretches(self, text: Aligned) -> Iterator[tuple[Aligned, bool]]:
        """The line in order, each part with whether it is one token."""
        for part in self.cutter.parts(text):
            is_token = part.text in self.whole
            yield part.recase(str.upper) if self.values["do-lower-case"] and not is_token else part, is_token

    def split(self, text: Aligned) -> Iterable[Token]:
        for stretch, is_token in self.stretches(text):
            if is_token:
                yield self.token(stretch.text, stretch.span)
            else:
                yield from self.characters(stretch.sub(_SPACE, lambda _: self.values["word-delimiter-token"]))

    def token(self, text: str, span: Span | None, origin: Origin = "text") -> Token:
        if text in self.added_ids:
            return Token(text, self.added_ids[text], span, "ok", origin)
        return super().token(text, span, origin)
