"""New vocabs, as icefall and the export of a Coqui voice lay them out."""

from collections.abc import Iterable

from ...pipeline.parts.builder import Builder, PieceBuilder
from ...pipeline.steps.pieces import BASIC_HAN
from .text2token import Bpe, CjkChar, CjkCharBpe, FullPinyin, PartialPinyin
from .tts_char import TtsChar


@CjkChar.has
@FullPinyin.has
@PartialPinyin.has
class IcefallBuilder(Builder):
    reserved = ("<blk>", "<sos/eos>", "<unk>")


@Bpe.has
class BpeBuilder(PieceBuilder):
    reserved = IcefallBuilder.reserved


@CjkCharBpe.has
class CjkCharBpeBuilder(BpeBuilder):
    def divide(self, line: str) -> tuple[str, Iterable[str]]:
        return BASIC_HAN.one.sub(" ", line), BASIC_HAN.one.findall(line)


@TtsChar.has
class TtsCharBuilder(Builder):
    reserved = ("<PAD>", "<EOS>", "<BOS>", "<BLNK>", " ")
