"""WeNet's character and BPE tokenizers."""

from collections.abc import Iterable, Mapping

from ..files.model_files import ModelFiles
from ..files.vocab import Vocab
from ..results import Outcome, Token
from .aligned import Aligned
from .base import Run, is_han, is_letter_or_mark
from .loading import Loader, Table, last_wins, pairs
from .parts import CharacterSplitter, Decoder, Matcher, Place
from .pieces import BASIC_HAN, PieceScheme


class WeNet(PieceScheme):
    name = "wenet"
    toolkit = "WeNet"
    summary = "Characters, with ▁ for a space; with a BPE model, upper-cased Han characters and pieces."
    samples = {"vocab": "mixed-tokens.txt", "bpe_model": "bpe.model"}
    accepts = ("bpe_model",)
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


@WeNet.has
class WeNetSplitter(CharacterSplitter[WeNet]):
    def place_of(self, char: str) -> Place:
        return self.scheme.place_in_words(char, BASIC_HAN) if self.scheme.has_model else "alone"

    def run_unit(self, unit: str) -> Run:
        # A space inside a line must not be stripped for standing alone.
        return (
            self.scheme.run(unit)
            if self.scheme.has_model
            else self.scheme.assemble(unit, [*self.scheme.split(Aligned.of(unit))])
        )


@WeNet.has
class WeNetDecoder(Decoder[WeNet]):
    def detokenize(self, texts: list[str]) -> str:
        joined = "".join(texts)
        return joined.replace("▁", " ").strip() if self.scheme.has_model else joined


@WeNet.has
class WeNetMatcher(Matcher[WeNet]):
    def produces(self, token: str) -> bool:
        if self.scheme.has_model:
            return is_han(token) or self.scheme.is_piece(token)
        return is_letter_or_mark(token) or token == "▁"


@WeNet.has
class WeNetLoader(Loader):
    name = "wenet"

    def read(self, vocab: Vocab) -> Table:
        return last_wins(pairs(vocab))
