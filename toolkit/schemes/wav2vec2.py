"""Hugging Face's Wav2Vec2CTCTokenizer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ..files.lexicon import lengths_by_first_character
from ..results import Outcome, Token
from .aligned import Aligned
from .base import Scheme, is_letter_or_mark
from .parts import Decoder, Explainer, Matcher, Splitter
from .settings import Setting

# The tokenizer's config names these; its defaults come first, then those of the fine-tuning guides.
_PADS = ("<pad>", "[PAD]")


class Wav2Vec2(Scheme):
    name = "wav2vec2"
    toolkit = "Transformers"
    summary = "Characters, with | for a space; longer vocab entries are cut out first."
    samples = {"vocab": "wav2vec2-vocab.json"}
    on_unknown: Outcome = "unk"
    stand_ins = ("<unk>", "[UNK]")
    settings = (Setting("do-lower-case", "flag", False, "Despite its name, upper-case the text."),)

    @cached_property
    def lengths(self) -> dict[str, list[int]]:
        return lengths_by_first_character(text for text in self.vocab.id_of if len(text) > 1)

    def stretches(self, text: Aligned) -> Iterator[tuple[Aligned, bool]]:
        """The line in order, each part with whether it is a long vocab entry."""
        done = position = 0
        while position < len(text):
            options = (text.text[position : position + n] for n in self.lengths.get(text.text[position], ()))
            entry = next((option for option in options if len(option) > 1 and option in self.vocab), "")
            if not entry:
                position += 1
                continue
            yield self._cased(text[done : done + len(text.text[done:position].rstrip())]), False
            yield text[position : position + len(entry)], True
            position += len(entry)
            while position < len(text) and text.text[position].isspace():
                position += 1
            done = position
        yield self._cased(text[done:]), False

    def _cased(self, text: Aligned) -> Aligned:
        return text.recase(str.upper) if self.values["do-lower-case"] else text

    def split(self, text: Aligned) -> Iterable[Token]:
        for stretch, is_entry in self.stretches(text):
            if is_entry:
                yield self.token(stretch.text, stretch.span)
            else:
                yield from (self.token("|" if char == " " else char, span) for char, span in stretch.chars())


@Wav2Vec2.has
class Wav2Vec2Explainer(Explainer[Wav2Vec2]):
    def as_read(self, text: str) -> Aligned:
        return Aligned.join(stretch for stretch, _ in self.scheme.stretches(Aligned.of(text)))


@Wav2Vec2.has
class Wav2Vec2Decoder(Decoder[Wav2Vec2]):
    def detokenize(self, texts: list[str]) -> str:
        joined = "".join(" " if text == "|" else text for text in texts if text not in _PADS).strip()
        return joined.lower() if self.values["do-lower-case"] else joined


@Wav2Vec2.has
class Wav2Vec2Matcher(Matcher[Wav2Vec2]):
    def produces(self, token: str) -> bool:
        return is_letter_or_mark(token) or token == "|"

    def objection(self) -> str | None:
        return super().objection() if "|" in self.vocab else "the vocab has no | for the space"


@Wav2Vec2.has
class Wav2Vec2Splitter(Splitter[Wav2Vec2]):
    def units(self, line: str) -> Sequence[str]:
        return line if self.scheme.lengths.keys().isdisjoint(line) else (line,)
