"""WeNet's character and BPE tokenizers."""

from collections.abc import Iterable, Mapping

from ..files.model_files import ModelFiles
from ..results import Outcome, Token
from .aligned import Aligned
from .base import Cut, Run, is_han, is_letter_or_mark
from .pieces import BASIC_HAN, PieceScheme


class WeNet(PieceScheme):
    name = "wenet"
    toolkit = "WeNet"
    summary = "Characters, with ▁ for a space; with a BPE model, upper-cased Han characters and pieces."
    samples = {"vocab": "mixed-tokens.txt", "bpe_model": "bpe.model"}
    accepts = ("bpe_model",)
    loader = "wenet"
    cuts_by_character = True
    on_unknown: Outcome = "unk"

    def __init__(self, files: ModelFiles, settings: Mapping[str, object] | None = None) -> None:
        super().__init__(files, settings)
        if "<unk>" not in self.vocab:
            self.on_unknown = "skipped"

    def rewrite(self, text: Aligned) -> Aligned:
        return text.strip().recase(str.upper) if self.has_model else text.strip()

    def split(self, text: Aligned) -> Iterable[Token]:
        if self.has_model:
            return self.han_and_pieces(text)
        return (self.token("▁" if char == " " else char, span) for char, span in text.chars())

    def detokenize(self, texts: list[str]) -> str:
        joined = "".join(texts)
        return joined.replace("▁", " ").strip() if self.has_model else joined

    def produces(self, token: str) -> bool:
        if self.has_model:
            return is_han(token) or self.is_piece(token)
        return is_letter_or_mark(token) or token == "▁"

    def cut(self, char: str) -> Cut:
        return self.word_cut(char, BASIC_HAN) if self.has_model else "alone"

    def run_unit(self, unit: str) -> Run:
        # A space inside a line must not be stripped for standing alone.
        return self.run(unit) if self.has_model else self.assemble(unit, [*self.split(Aligned.of(unit))])
