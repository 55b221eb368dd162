"""New vocabs, as icefall and the export of a Coqui voice lay them out."""

from collections.abc import Iterable

from ...pipeline.parts.builder import Builder, PieceBuilder
from ...pipeline.steps.pieces import BASIC_HAN


class IcefallBuilder(Builder):
    reserved = ("<blk>", "<sos/eos>", "<unk>")


class BpeBuilder(PieceBuilder):
    reserved = IcefallBuilder.reserved


class CjkCharBpeBuilder(BpeBuilder):
    def divide(self, line: str) -> tuple[str, Iterable[str]]:
        return BASIC_HAN.one.sub(" ", line), BASIC_HAN.one.findall(line)


class TtsCharBuilder(Builder):
    reserved = ("<PAD>", "<EOS>", "<BOS>", "<BLNK>", " ")
