"""FireRedASR's AED tokenizer."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...files.model.folder import Folder
from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, Advisor, LostText, needs_lower_case
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.evidence import has_files, roles
from ...pipeline.parts.loader import (
    LoadedEntry,
    Loader,
    LoaderStopsError,
    Table,
    integer,
    python_lines,
    unique,
    with_unk,
)
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.placed import Place
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...pipeline.parts.splitter import CharacterSplitter
from ...pipeline.scheme import Parts, is_letter_or_mark
from ...pipeline.settings import Setting
from ...pipeline.steps.pieces import HAN, HanRange, PieceScheme
from ...results import Origin, Outcome, Span, Token

_HAN = HanRange(f"\u3400-\u4dbf{HAN}")
_PUNCTUATION = re.compile("[，。？！,.?!]")


class FireRedSplitter(CharacterSplitter["FireRed"]):
    def place_of(self, char: str) -> Place:
        if self.scheme.has_model:
            return self.scheme.place_in_words(char, _HAN)
        return "alone" if _HAN.one.match(char) else "in word"


class FireRedDecoder(Decoder["FireRed"]):
    def detokenize(self, texts: list[str]) -> str:
        joined: str = self.values["join"].join(" " if text == "<space>" else text for text in texts)
        return joined.replace("▁", " ").strip() if self.values["replace-spm-space"] else joined


class FireRedMatcher(Matcher["FireRed"]):
    def produces(self, token: str) -> bool:
        if self.scheme.has_model:
            return self.scheme.is_piece(token) or bool(_HAN.one.fullmatch(token))
        return is_letter_or_mark(token) and token == token.upper()


class FireRedAdvisor(Advisor["FireRed"]):
    def explain(self, loss: LostText) -> Advice | None:
        if loss.cause == "tag" or not needs_lower_case(loss, self.vocab):
            return None
        said = message(
            "firered-advice-upper",
            "FireRedASR upper-cases {text!q}, and dict.txt has these letters only in lower case. Neither retyping nor "
            "a setting can help. Use a dict.txt and a BPE model in upper case.",
            text=loss.source,
        )
        return Advice("case", said, keep_fix=False)


class FireRedLoader(Loader):
    name = "firered"

    def read(self, vocab: Vocab) -> Table:
        def rows() -> Iterator[LoadedEntry]:
            for number, line in python_lines(vocab):
                text, *rest = line.split() or [" "]
                if rest and integer(rest[0], number) != number - 1:
                    raise LoaderStopsError(
                        number,
                        message(
                            "firered-id", "The id must be {id}, which is the line number counted from 0.", id=number - 1
                        ),
                    )
                yield (" " if text == "<space>" else text, number - 1, number)

        return with_unk(unique(rows()))


class FireRedRecogniser(Recogniser):
    priority = 20

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        vocab, model = folder.named("dict.txt"), folder.named("train_bpe1000.model")
        if not (vocab and model):
            return None
        return Claim("FireRedASR", ("firered",), [has_files("FireRedASR", vocab, model)], [], roles(vocab, model))


class FireRed(PieceScheme):
    name = "firered"
    toolkit = "FireRedASR"
    gist = message("gist-firered", "capitals, Han and word pieces")
    task = "recognition"
    summary = message(
        "firered-summary",
        "The text is upper-cased, and each Han character is a token. The rest is split by the BPE model, "
        "or else into characters.",
    )
    samples = {"vocab": "mixed-tokens.txt", "bpe_model": "bpe.model"}
    accepts = ("bpe_model",)
    on_unknown: Outcome = "unk"
    settings = (
        Setting("replace-punc", "flag", True, message("firered-punc", "Turn ，。？！,.?! into spaces.")),
        Setting("join", "text", "", message("firered-join", "Put this between tokens when detokenizing.")),
        Setting("replace-spm-space", "flag", True, message("firered-space", "Turn ▁ into a space when detokenizing.")),
    )
    parts: Parts = (FireRedDecoder, FireRedAdvisor, FireRedMatcher, FireRedSplitter, FireRedLoader, FireRedRecogniser)

    def rewrite(self, text: Aligned) -> Aligned:
        upper = text.recase(str.upper)
        return upper.sub(_PUNCTUATION, " ") if self.values["replace-punc"] else upper

    def split(self, text: Aligned) -> Iterable[Token]:
        for stretch in text.find_all(_HAN.stretch):
            if self.has_model and not _HAN.one.match(stretch.text):
                yield from self.pieces(stretch.strip())
                continue
            for char, span in stretch.strip().chars():
                yield self.token("<space>" if char == " " else char, span)

    def token(self, text: str, span: Span | None, origin: Origin = "text") -> Token:
        # The loader files <space> under " ", where the tokenizer never looks.
        return self.unknown(text, span) if text == "<space>" else super().token(text, span, origin)
