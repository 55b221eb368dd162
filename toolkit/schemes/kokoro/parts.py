"""Decoding, caveats, fit and coverage for Kokoro."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.parts.advisor import Advisor
from ...pipeline.parts.general import Decoder
from ...pipeline.scheme import Run
from ...pipeline.steps.espeak.parts import VoiceExplainer, VoiceMatcher, VoiceSplitter
from ...results import Token
from .batches import LIMIT
from .scheme import EDGE, Kokoro

_WORD = re.compile(r"[^ ]+ ?")
_LONGEST_QUOTED = 200
_FLAG = re.compile(r"\(en\)")


def is_kokoros(vocab: Vocab) -> bool:
    """Kokoro's symbols begin as StyleTTS 2's do, with the space at 16."""
    return [vocab.id_of.get(text) for text in ";:,.!? "] == [1, 2, 3, 4, 5, 6, 16] and "_" not in vocab


@Kokoro.has
class KokoroDecoder(Decoder[Kokoro]):
    spells_sounds = True

    def prepare_ids(self, tokens: list[Token]) -> list[Token]:
        """Most of Kokoro's vocabs do not list id 0."""
        return [EDGE if token.id == 0 or (token.status, token.text) == ("oov", "0") else token for token in tokens]

    def detokenize(self, texts: list[str]) -> str:
        edge = self.vocab.text_of.get(0, EDGE.text)
        return " ".join(filter(None, "".join(texts).split(edge)))


@Kokoro.has
class KokoroExplainer(VoiceExplainer[Kokoro]):
    def caveats(self, run: Run) -> Iterable[str]:
        if self.scheme.uses_espeak:
            yield message(
                "kokoro-misaki",
                "These are the phonemes of kokoro-onnx. The kokoro package makes other phonemes, with misaki. To check "
                "those, paste them and switch on the setting phonemes.",
            )
            if _FLAG.search("".join(token.text for token in run.tokens)):
                yield message(
                    "kokoro-language-flag",
                    "espeak-ng reads a word as English and marks it with (en). kokoro-onnx gives that mark to the "
                    "model as if it were phonemes. Respell the word, or type the phonemes.",
                )
            if run.tokens and len(run.tokens) <= _LONGEST_QUOTED:
                yield from filter(None, [self.scheme.part(Advisor).forced_reading(run.text, tuple(run.tokens))])
        if run.sentences:
            yield message(
                "kokoro-in-batches",
                "One pass of the model takes {limit} phonemes, so Kokoro.create cuts this text into batches, as shown. "
                "Tokenizer.tokenize alone raises “text is too long”.",
                limit=LIMIT,
            )


@Kokoro.has
class KokoroMatcher(VoiceMatcher[Kokoro]):
    def objection(self) -> str | None:
        if is_kokoros(self.vocab):
            return super().objection()
        return message("kokoro-other-ids", "The marks and the space do not have Kokoro's ids.")


@Kokoro.has
class KokoroSplitter(VoiceSplitter[Kokoro]):
    """A unit is a word's phonemes. With none, it is the two ends."""

    @cached_property
    def _known(self) -> set[str]:
        return {*self.vocab.id_of}

    def clean_units(self, line: str, phonemes: str) -> Sequence[Hashable]:
        tidy = " ".join(phonemes.split())
        if not (0 < len(tidy) <= LIMIT and self._known.issuperset(phonemes)):
            return ()
        return [(word,) for word in ("", *_WORD.findall(tidy))]

    def tokens_of(self, phonemes: str) -> list[Token]:
        return [self.scheme.token(char, None) for char in phonemes] or [EDGE, EDGE]
