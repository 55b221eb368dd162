"""What the voices that look words up in a lexicon have in common."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ...pipeline.aligned import Aligned
from ...pipeline.parts.general import Decoder
from ...results import Span, Token
from . import text as sherpa_text
from .voice import Voice


class LexiconVoice(Voice):
    needs = ("lexicon",)
    reads_phrases = False
    sentence_end = Token("", None, None, "special")

    def words(self, text: Aligned) -> Iterator[tuple[str, Span]]:
        """What is looked up in the lexicon."""
        return ((unit.text, unit.span) for unit in text.find_all(sherpa_text.UNIT))

    def phones_in(self, fields: Sequence[str]) -> Sequence[str]:
        return fields

    def from_arpabet(self, phones: list[str]) -> list[str]:
        return phones

    def entry_for(self, phone: str) -> str:
        return phone

    @cached_property
    def _strays(self) -> set[str]:
        return {phone for phone in self.files.given["lexicon"].tokens if self.entry_for(phone) not in self.vocab}

    @cached_property
    def entries(self) -> dict[str, tuple[str, ...]]:
        """Each word's first usable entry; failing that its first entry, to show why it was discarded."""
        listings = self.files.given["lexicon"].listings
        ranked = sorted(listings, key=lambda listing: not self._strays.isdisjoint(self.phones_in(listing.tokens)))
        return {sherpa_text.ascii_lower(listing.word): listing.tokens for listing in reversed(ranked)}

    def lists(self, word: str) -> bool:
        return word in self.entries and self._strays.isdisjoint(self.phones_in(self.entries[word]))

    def listed(self, word: str, span: Span) -> list[Token]:
        return [self.token(self.entry_for(phone), span, "lexicon") for phone in self.phones_in(self.entries[word])]

    def unlisted(self, word: str, span: Span) -> list[Token]:
        if word in self.entries:
            return [token for token in self.listed(word, span) if token.status == "oov"]
        return [self.unknown(word, span, "unlisted")]

    def divided(self, tokens: list[Token]) -> list[list[Token]]:
        sentences: list[list[Token]] = [[]]
        for token in tokens:
            if token is self.sentence_end:
                sentences.append([])
            else:
                sentences[-1].append(token)
        return sentences


@LexiconVoice.has
class LexiconVoiceDecoder(Decoder[LexiconVoice]):
    spells_sounds = True

    def prepare_ids(self, tokens: list[Token]) -> list[Token]:
        blank = self.values["add-blank"]
        return [token._replace(status="special") if blank and token.id == 0 else token for token in tokens]

    def spoken(self, tokens: list[Token]) -> list[Token]:
        return [token for token in tokens if token.status != "special" or token.text == " "]

    def detokenize(self, texts: list[str]) -> str:
        phones = ("|" if text == " " else text for text in texts if text not in ("sil", "eos"))
        return " ".join(phones).removesuffix(" |")
