"""Kokoro.create, up to the ids that it gives the model."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advisor
from ...pipeline.parts.checker import SpareRowsChecker
from ...pipeline.parts.decoder import Decoder
from ...pipeline.scheme import Parts, Run, ToolkitStopsError, special
from ...pipeline.settings import Setting
from ...pipeline.steps.espeak.parts import PhonemeExplainer, PhonemeMatcher, PhonemeSplitter
from ...pipeline.steps.espeak.process import Espeak
from ...pipeline.steps.espeak.speaker import EspeakSpeaker
from ...pipeline.steps.espeak.voice import PHONEMES, PhonemeVoice
from ...results import Token
from .advice import KokoroAdvisor
from .batches import LIMIT, batches
from .loader import KokoroLoader
from .recogniser import KokoroRecogniser

EDGE = special("$", 0, is_blank=True)

_SPACE = re.compile(r"\s")

_WORD = re.compile(r"[^ ]+ ?")
_LONGEST_QUOTED = 200
_FLAG = re.compile(r"\(en\)")


class KokoroDecoder(Decoder["Kokoro"]):
    spells_sounds = True

    def prepare_ids(self, tokens: list[Token]) -> list[Token]:
        """Most of Kokoro's vocabs do not list id 0."""
        return [EDGE if token.id == 0 or (token.status, token.text) == ("oov", "0") else token for token in tokens]

    def detokenize(self, texts: list[str]) -> str:
        edge = self.vocab.text_of.get(0, EDGE.text)
        return " ".join(filter(None, "".join(texts).split(edge)))


class KokoroExplainer(PhonemeExplainer["Kokoro"]):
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


class KokoroMatcher(PhonemeMatcher["Kokoro"]):
    def objection(self) -> str | None:
        if is_kokoros(self.vocab):
            return super().objection()
        return message("kokoro-other-ids", "The marks and the space do not have Kokoro's ids.")


class KokoroSplitter(PhonemeSplitter["Kokoro"]):
    """A unit is the phonemes of a word. An empty unit stands for the ids at both ends of the line."""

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


class Kokoro(PhonemeVoice):
    name = "kokoro"
    toolkit = "kokoro-onnx"
    title = "Kokoro"
    gist = message("gist-kokoro", "phonemes from espeak-ng")
    task = "synthesis"
    summary = message("kokoro-summary", "espeak-ng turns the text into phonemes, and id 0 stands at both ends.")
    samples = {"vocab": "kokoro-config.json"}
    libraries = ("phonemizer", "espeakng_loader")
    espeak = Espeak("kokoro")
    settings = (
        Setting("language", "text", "en-us", message("kokoro-language", "espeak-ng reads the text in this language.")),
        Setting("batches", "flag", True, message("kokoro-batches", "Cut a long text into batches of 510 phonemes.")),
        PHONEMES,
    )
    parts: Parts = (
        KokoroDecoder,
        KokoroExplainer,
        KokoroAdvisor,
        KokoroMatcher,
        KokoroSplitter,
        EspeakSpeaker,
        KokoroLoader,
        KokoroRecogniser,
        SpareRowsChecker,
    )

    @property
    def voice(self) -> str:
        return str(self.values["language"])

    def split(self, text: Aligned) -> Iterable[Token]:
        """kokoro-onnx drops unknown phonemes before it tidies the spaces. If they were typed, it drops them after."""
        if self.is_typed(text.text):
            return _tidied(self.typed(text.sub(_SPACE, " ")), lambda token: False)
        said = (token for token in self.said(self.say(text)) if token.status == "ok" or not token.text.isspace())
        return _tidied(said, lambda token: token.status == "oov")

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        run = super().assemble(text, tokens)
        if not text.strip():
            return run
        if all(token.status == "oov" for token in tokens):
            reason = message("kokoro-nothing", "The text gives no phoneme that the model knows.")
            if tokens:
                return run._replace(outcome="error", reason=reason)
            raise ToolkitStopsError(reason, (0, len(text)))
        counted = [at for at, token in enumerate(tokens) if token.status == "ok" or self.is_typed(text)]
        if len(counted) <= LIMIT:
            return run._replace(tokens=[EDGE, *tokens, EDGE])
        if not self.values["batches"]:
            reason = message(
                "kokoro-too-long",
                "The text has {count:,} phonemes, and one pass of the model takes {limit}.",
                count=len(counted),
                limit=LIMIT,
            )
            start = (tokens[counted[LIMIT]].span or (0, 0))[0]
            excess = Token(text[start:], None, (start, len(text)), "oov", "unspoken")
            return Run(text, tokens, [excess], "error", reason)
        passes = [[EDGE, *batch, EDGE] for batch in self._batches(tokens, counted)]
        return run._replace(tokens=[*chain(*passes)], sentences=passes)

    def _batches(self, tokens: list[Token], counted: list[int]) -> Iterator[list[Token]]:
        done, ends = 0, [*counted[1:], len(tokens)]
        for pieces in batches("".join(tokens[at].text for at in counted)):
            batch: list[Token] = []
            for start, end in pieces:
                gap = tokens[done : counted[start]]
                if not batch:
                    gap = [token for token in gap if token.text != " "]
                elif not gap:  # a piece that was cut in the middle of a word
                    gap = [special(" ", self.vocab.id_of[" "])] if " " in self.vocab else []
                done = ends[end - 1]
                batch += gap + tokens[counted[start] : done]
            yield batch


def _tidied(tokens: Iterable[Token], is_gone: Callable[[Token], bool]) -> list[Token]:
    """Remove the spaces at both ends, and each space that follows another."""
    kept: list[Token] = []
    last = None  # the place of the last token that counts
    for token in tokens:
        if token.text != " " or (last is not None and kept[last].text != " "):
            last = last if is_gone(token) else len(kept)
            kept.append(token)
    if last is not None and kept[last].text == " ":
        del kept[last]
    return kept


def is_kokoros(vocab: Vocab) -> bool:
    """Kokoro's symbols begin as StyleTTS 2's do, with the space at 16."""
    return [vocab.id_of.get(text) for text in ";:,.!? "] == [1, 2, 3, 4, 5, 6, 16] and "_" not in vocab
