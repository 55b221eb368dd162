"""Looking words up in a seg_dict, as FunASR does today and did in its older pipeline."""

import re
from collections.abc import Iterator

from ...pipeline.aligned import Aligned
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.matcher import Matcher
from ...pipeline.scheme import CHINESE, ENGLISH, Parts, is_letter_or_mark
from ...pipeline.steps.pieces import PieceScheme
from ...results import Outcome, Span, Token
from .advisor import FunAsrAdvisor
from .loader import FunAsrLoader
from .postprocess import postprocess

_BETWEEN_SPACES = re.compile(r"(?:^|(?<= ))[^ ]*")
SPELLED = {"unk": re.compile(r"[\u4e00-\u9fa50-9]+$"), "spell": re.compile(r"[\u4e00-\u9fa5A-Za-z0-9]")}


class FunAsrMatcher(Matcher["SegDictScheme"]):
    typical = (" ".join(CHINESE), ENGLISH, ENGLISH.upper())

    def produces(self, token: str) -> bool:
        if self.scheme.has_model:
            return self.scheme.is_piece(token)
        if self.files.seg_dict is not None and token in self.files.seg_dict.tokens:
            return True
        word = token.removesuffix("@@").replace("'", "")
        return (word.isascii() and word.islower() and word.isalpha()) or is_letter_or_mark(token)


class FunAsrDecoder(Decoder["SegDictScheme"]):
    def detokenize(self, texts: list[str]) -> str:
        return postprocess(texts)


class SegDictScheme(PieceScheme):
    toolkit = "FunASR"
    on_unknown: Outcome = "unk"
    parts: Parts = (FunAsrDecoder, FunAsrAdvisor, FunAsrMatcher, FunAsrLoader)

    @property
    def spelled(self) -> re.Pattern[str]:
        """It matches the unlisted words that are looked up character by character."""
        return SPELLED["spell"]

    def look_up(self, word: Aligned, span: Span) -> list[Token]:
        if (seg_dict := self.files.seg_dict) is None:
            return [self.token(word.text, span)]
        lower = word.recase(str.lower)
        if lower.text in seg_dict.tokens_of or not self.spelled.match(lower.text):
            return self.listed(lower, span, word.text)
        return [t for i, (char, at) in enumerate(lower.chars()) for t in self.listed(lower[i : i + 1], at, char)]

    def listed(self, word: Aligned, span: Span, as_typed: str) -> list[Token]:
        pieces = self.files.given["seg_dict"].tokens_of.get(word.text)
        if pieces is None:
            return [self.unknown(as_typed, span, "unlisted")]
        bare = [piece.removesuffix("@@") for piece in pieces]
        spells_word = all(bare) and "".join(bare) == word.text
        spans = [part.span for part in word.divide(bare)] if spells_word else [span] * len(pieces)
        return [
            self.unknown(as_typed, at, "unlisted") if piece == "<unk>" else self.token(piece, at, "lexicon")
            for piece, at in zip(pieces, spans, strict=True)
        ]


def between_spaces(text: Aligned) -> Iterator[tuple[Aligned, Span]]:
    """The words of `text.strip().split(" ")`. An empty word gets the span of the space after it."""
    line = text.strip()
    for found in _BETWEEN_SPACES.finditer(line.text):
        start, end = found.span()
        yield line[start:end], line.span_of(start, min(len(line), max(end, start + 1)))
