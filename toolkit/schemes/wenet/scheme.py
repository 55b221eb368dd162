"""WeNet's character and BPE tokenizers."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...files.model.configs import read_config
from ...files.model.model_files import ModelFiles
from ...files.source import Source
from ...files.vocab.vocab import Vocab
from ...messages import Message, message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, Advisor, LostText, needs_lower_case
from ...pipeline.parts.builder import Builder
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.evidence import section
from ...pipeline.parts.extender import Extender
from ...pipeline.parts.loader import Loader, Table, last_wins, pairs
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.placed import Place
from ...pipeline.parts.splitter import CharacterSplitter
from ...pipeline.scheme import Parts, Run, is_han, is_letter_or_mark
from ...pipeline.settings import Setting
from ...pipeline.steps.pieces import BASIC_HAN, PieceScheme
from ...results import Outcome, Token
from .recogniser import TAG, WeNetRecogniser


class WeNetSplitter(CharacterSplitter["WeNet"]):
    def place_of(self, char: str) -> Place:
        if self.scheme.needs_whole_lines:
            return "whole line"
        return self.scheme.place_in_words(char, BASIC_HAN) if self.scheme.has_model else "alone"

    def run_unit(self, unit: str) -> Run:
        # WeNet strips a line, so a space that is run as a line of its own would vanish.
        return (
            self.scheme.run(unit)
            if self.scheme.has_model or self.scheme.needs_whole_lines
            else self.scheme.assemble(unit, [*self.scheme.split(Aligned.of(unit))])
        )


class WeNetDecoder(Decoder["WeNet"]):
    def detokenize(self, texts: list[str]) -> str:
        if self.scheme.has_model:
            return "".join(texts).replace("▁", " ").strip()
        return str(self.values["connect-symbol"]).join(texts)


class WeNetMatcher(Matcher["WeNet"]):
    def produces(self, token: str) -> bool:
        if self.scheme.has_model:
            return is_han(token) or self.scheme.is_piece(token)
        return is_letter_or_mark(token) or token == "▁" or bool(self.values["split-with-space"])


class WeNetLoader(Loader):
    name = "wenet"

    def read(self, vocab: Vocab) -> Table:
        return last_wins(pairs(vocab))


class WeNetBuilder(Builder):
    file = "units.txt"
    reserved = ("<blank>", "<unk>", "<sos/eos>")


class WeNetAdvisor(Advisor["WeNet"]):
    def explain(self, loss: LostText) -> Advice | None:
        if loss.cause == "tag":
            return Advice("tag", self._tag(loss.source), keep_fix=False) if TAG.fullmatch(loss.source) else None
        if (self.scheme.has_model or self.values["split-tags"]) and needs_lower_case(loss, self.vocab):
            return Advice("case", self._upper_cased(loss.source), keep_fix=False)
        return None

    def _upper_cased(self, text: str) -> str:
        if self.scheme.has_model:
            return message(
                "wenet-advice-upper",
                "WeNet upper-cases {text!q} before the BPE model, and the vocab has these letters only in lower case. "
                "Neither retyping nor a setting can help. Train the BPE model and units.txt on upper-case text.",
                text=text,
            )
        return message(
            "wenet-advice-upper-symbols",
            "WeNet upper-cases {text!q} because non_lang_syms_path is set, and the vocab has these letters only in "
            "lower case. Set non_lang_syms_path to null, or write units.txt in upper case.",
            text=text,
        )

    def _tag(self, text: str) -> str:
        named = {"text": text, "symbol": text.upper()}  # WeNet looks for its symbols in the upper-cased line
        if text.upper() in self.values["non-lang-syms"]:
            return message(
                "wenet-advice-tag-absent",
                "WeNet keeps {text!q} whole, but units.txt lacks {symbol!q}. Remove the tag from the text, or add "
                "that token before training.",
                **named,
            )
        if text.upper() in self.vocab:
            return message(
                "wenet-advice-tag-unlisted",
                "WeNet splits {text!q} like other text. To keep it whole, put the line {symbol!q} in the file that "
                "non_lang_syms_path names.",
                **named,
            )
        return message(
            "wenet-advice-tag",
            "WeNet splits the tag {text!q} like other text. Remove it from the text. To train with it, put the line "
            "{symbol!q} in the file that non_lang_syms_path names, and add it to units.txt.",
            **named,
        )


class WeNetExtender(Extender["WeNet"]):
    def objection(self, configs: Mapping[str, Source]) -> Message | None:
        named = (section(section(read_config(each), "tokenizer_conf"), "special_tokens") for each in configs.values())
        if self.last_token == "<sos/eos>" and not any("<sos>" in ids and "<eos>" in ids for ids in named):
            return message(
                "extend-wenet",
                "WeNet takes the last id for <sos/eos>, so a new token would move it. To keep it, give <sos> and <eos> "
                "the id {id} under special_tokens in the tokenizer_conf of train.yaml, and open the model with that.",
                id=self.next_id - 1,
            )
        return super().objection(configs)


class WeNet(PieceScheme):
    name = "wenet"
    toolkit = "WeNet"
    list_advice = message(
        "wenet-context-list",
        "WeNet's C++ runtime splits a context list by other rules than a transcript, and does not upper-case it. Write "
        "each phrase in the case of the vocab, and look for “is oov” in the runtime's log.",
    )
    gist = message("gist-wenet", "characters or word pieces")
    task = "recognition"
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
    parts: Parts = (
        WeNetDecoder,
        WeNetAdvisor,
        WeNetMatcher,
        WeNetSplitter,
        WeNetLoader,
        WeNetRecogniser,
        WeNetExtender,
        WeNetBuilder,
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
