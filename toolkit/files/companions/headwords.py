"""The words of a pronouncing dictionary, which serve as the vocab where there is no other."""

from dataclasses import dataclass

from ...messages import message
from ..source import Source
from ..vocab.vocab import Vocab
from .lexicon import Lexicon

NO_IDS = message("dictionary-needs-vocab", "it is a lexicon, which has no ids. Add the model's vocab.")


@dataclass(frozen=True, eq=False)
class Headwords(Vocab):
    """Its ids only number the words for counting. They are no toolkit's, so no result shows them."""

    lexicon_sha256: str = ""

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Headwords":
        words = [*lexicon.tokens_of]
        return cls(Source(lexicon.name, b""), "dictionary", words, range(len(words)), lexicon_sha256=lexicon.sha256)

    @property
    def sha256(self) -> str:
        return self.lexicon_sha256
