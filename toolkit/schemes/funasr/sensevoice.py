"""FunASR's SentencepiecesTokenizer, which SenseVoice uses."""

from collections.abc import Iterable

from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.matcher import Matcher
from ...pipeline.scheme import Parts
from ...pipeline.steps.own_ids import OwnIdsScheme, PieceDecoder, PieceSplitter
from ...results import Token
from .recogniser import SenseVoiceRecogniser


class SenseVoiceMatcher(Matcher["SenseVoice"]):
    def produces(self, token: str) -> bool:
        return self.scheme.is_piece(token)

    def objection(self) -> str | None:
        if "<|zh|>" not in self.vocab or "<|NEUTRAL|>" not in self.vocab:
            return message("sensevoice-no-tags", "The vocab lacks SenseVoice's tags, such as <|NEUTRAL|>.")
        return super().objection()


class SenseVoice(OwnIdsScheme):
    name = "sensevoice"
    toolkit = "FunASR"
    title = "SenseVoice"
    gist = message("gist-sensevoice", "SentencePiece's own ids")
    task = "recognition"
    summary = message("sensevoice-summary", "SenseVoice gives the whole line to SentencePiece, and uses its ids.")
    samples = {"vocab": "sensevoice.model", "bpe_model": "sensevoice.model"}
    needs = ("bpe_model",)
    parts: Parts = (PieceDecoder, SenseVoiceMatcher, PieceSplitter, SenseVoiceRecogniser)

    def split(self, text: Aligned) -> Iterable[Token]:
        return self.pieces(text)
