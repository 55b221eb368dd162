"""PiperVoice.phonemize and phonemes_to_ids."""

import json
import re
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any

from ...files.vocab.in_config import config_of
from ...messages import Message, message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advisor
from ...pipeline.parts.checker import SpareRowsChecker
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.extender import Extender
from ...pipeline.scheme import Parts, Run, special
from ...pipeline.settings import Setting
from ...pipeline.steps.espeak.parts import PhonemeExplainer, PhonemeMatcher, PhonemeSplitter
from ...pipeline.steps.espeak.process import Espeak
from ...pipeline.steps.espeak.speaker import EspeakSpeaker
from ...pipeline.steps.espeak.voice import PHONEMES, PhonemeVoice
from ...results import Origin, Span, Token
from .advice import PiperAdvisor
from .config import id_lists, stated_settings
from .error_lines import PIPER_ERRORS
from .loader import PiperLoader
from .recogniser import PiperRecogniser

START, PAD, END = "^", "_", "$"
BLOCK = re.compile(r"(\[\[.*?\]\])")

_PHONEMES_FILE = "phonemes.json"
_SENTENCE = re.compile(r"[^\n]*\n")
_OTHER_PHONEMIZERS = {"pinyin": "g2pW", "hebrew": "Nakdimon", "japanese": "OpenJTalk", "thai": "TLTK"}

_WORD = re.compile(r"[^ ]+ ?| ")


class PiperDecoder(Decoder["Piper"]):
    spells_sounds = True

    def spoken(self, tokens: list[Token]) -> list[Token]:
        """A phoneme with several ids is said once."""
        kept, position = [], 0
        while position < len(tokens):
            kept.append(tokens[position])
            ids = self.scheme.ids_of.get(tokens[position].text, [])
            position += len(ids) if ids and ids == [t.id for t in tokens[position : position + len(ids)]] else 1
        return kept

    def detokenize(self, texts: list[str]) -> str:
        return "".join({START: "", PAD: "", END: " "}.get(text, text) for text in texts).strip()


class PiperExplainer(PhonemeExplainer["Piper"]):
    def caveats(self, run: Run) -> Iterable[str]:
        scheme = self.scheme
        if scheme.uses_espeak and "voice" not in scheme.chosen | stated_settings(scheme.config):
            yield message(
                "piper-voice-guessed",
                "The files name no espeak-ng voice, so en-us reads the text. Add the voice's .onnx.json, or set voice.",
            )
        words: dict[Span, list[Token]] = {}
        for token in run.tokens:
            if token.span and token.origin == "lexicon" and token.status == "ok" and token.text != " ":
                words.setdefault(token.span, []).append(token)
        if single := [span for span in words if run.text[slice(*span)].isalpha()]:
            span = max(single, key=lambda span: span[1] - span[0])
            said = scheme.part(Decoder).spoken(words[span])
            yield from filter(None, [scheme.part(Advisor).forced_reading(run.text[slice(*span)], tuple(said))])


class PiperMatcher(PhonemeMatcher["Piper"]):
    def objection(self) -> str | None:
        return None if self.scheme.config else super().objection()


class PiperSplitter(PhonemeSplitter["Piper"]):
    """A unit is the phonemes of a word. An empty unit stands for the marks around a sentence."""

    @cached_property
    def _known(self) -> set[str]:
        return {*self.scheme.ids_of, "\n"}

    def clean_units(self, line: str, phonemes: str) -> Sequence[Hashable]:
        found = self.scheme.phoneme_pattern.findall(phonemes) if self.values["vowel-clusters"] else phonemes
        if "[[" in line or not self._known.issuperset(found):
            return ()
        return [(word,) for said in phonemes.split("\n") if said for word in ("", *_WORD.findall(said))]

    def tokens_of(self, phonemes: str) -> list[Token]:
        scheme = self.scheme
        if not phonemes:
            return scheme.marks(START, PAD, END)
        found = scheme.phoneme_pattern.findall(phonemes)
        return [token for text in found for token in scheme.padded(scheme.token(text, None))]


class PiperExtender(Extender["Piper"]):
    layer_names = "enc_p.emb."

    @cached_property
    def next_id(self) -> int:
        return max(id for ids in self.scheme.ids_of.values() for id in ids) + 1

    def rows(self, stated: int | None) -> int:
        """Most voices have rows to spare."""
        symbols = self.scheme.config.get("num_symbols")
        return symbols if isinstance(symbols, int) else super().rows(stated)

    def more_files(self, tokens: Sequence[str]) -> dict[str, bytes]:
        id_map = self.scheme.ids_of | {text: [id] for text, id in self.new_ids(tokens).items()}
        return {_PHONEMES_FILE: (json.dumps(id_map, ensure_ascii=False, indent=2) + "\n").encode()}

    def remarks(self, rows: int) -> Iterable[Message]:
        yield message(
            "extend-piper",
            "Train with `--data.phonemes_path {file} --data.num_symbols {rows}`. Without them, Piper's trainer uses "
            "its default map, and writes that over the config.",
            file=_PHONEMES_FILE,
            rows=rows,
        )

    def vocab_text(self, tokens: Sequence[str]) -> str:
        if not (config := self.scheme.config):
            return super().vocab_text(tokens)
        id_map = config["phoneme_id_map"] | {text: [id] for text, id in self.new_ids(tokens).items()}
        symbols = max(self.rows(None), self.next_id + len(tokens))
        grown = config | {"phoneme_id_map": id_map, "num_symbols": symbols}
        return json.dumps(grown, ensure_ascii=False, indent=2) + "\n"


class Piper(PhonemeVoice):
    name = "piper"
    toolkit = "Piper"
    gist = message("gist-piper", "phonemes from espeak-ng")
    task = "synthesis"
    summary = message("piper-summary", "espeak-ng turns the text into phonemes, and a pad follows each of them.")
    samples = {"vocab": "piper-voice.onnx.json"}
    libraries = ("piper",)
    espeak = Espeak("piper")
    settings = (
        Setting("voice", "text", "en-us", message("piper-voice", "This espeak-ng voice reads the text.")),
        Setting(
            "phoneme-type",
            "text",
            "espeak",
            message("piper-type", "With espeak the voice takes phonemes, and with text it takes letters."),
        ),
        Setting("vowel-clusters", "list", (), message("piper-clusters", "Join these runs of phonemes into one token.")),
        PHONEMES,
    )
    error_lines = PIPER_ERRORS
    parts: Parts = (
        PiperDecoder,
        PiperExplainer,
        PiperAdvisor,
        PiperMatcher,
        PiperSplitter,
        EspeakSpeaker,
        PiperLoader,
        PiperRecogniser,
        PiperExtender,
        SpareRowsChecker,
    )

    @cached_property
    def config(self) -> dict[str, Any]:
        return config_of(self.vocab) if self.vocab.format == "piper" else {}

    def defaults(self) -> dict[str, Any]:
        return stated_settings(self.config)

    @property
    def voice(self) -> str:
        return str(self.values["voice"])

    @property
    def uses_espeak(self) -> bool:
        return super().uses_espeak and self.values["phoneme-type"] == "espeak"

    def obstacle(self) -> str | None:
        kind = self.values["phoneme-type"]
        if kind not in ("espeak", "text", *_OTHER_PHONEMIZERS):
            return message("piper-unknown-type", "Piper 1.8.0 has no phoneme_type {kind!q}.", kind=kind)
        # Pinyin voices also place their pads by other rules.
        if kind == "pinyin" or (kind in _OTHER_PHONEMIZERS and not self.values["phonemes"]):
            return message(
                "piper-other-type",
                "The phoneme_type {kind!q} needs {phonemizer}, which is not run here, so no ids are given.",
                kind=kind,
                phonemizer=_OTHER_PHONEMIZERS[kind],
            )
        if absent := [text for text in (START, PAD, END) if text not in self.vocab]:
            return message("piper-no-frame", "The vocab lacks {tokens!q}, which Piper needs.", tokens=absent)
        return super().obstacle()

    @cached_property
    def ids_of(self) -> dict[str, list[int]]:
        return {text: [id] for text, id in self.vocab.id_of.items()} | id_lists(self.config)

    def token(self, text: str, span: Span | None, origin: Origin = "text") -> Token:
        return Token(text, None, span, "ok" if text in self.ids_of else "oov", origin)

    def split(self, text: Aligned) -> Iterable[Token]:
        if self.is_typed(text.text):
            sentences = [self.typed(text.strip())]
        elif self.values["phoneme-type"] == "text":
            sentences = [[*self.characters(text.normalize(partial(unicodedata.normalize, "NFD")))]]
        else:
            sentences = self._sentences(text)
        for sentence in filter(None, sentences):
            yield from chain(self.marks(START, PAD), *map(self.padded, sentence), self.marks(END))

    def marks(self, *texts: str) -> list[Token]:
        return [special(text, id, is_blank=text == PAD) for text in texts for id in self.ids_of[text]]

    def padded(self, phoneme: Token) -> list[Token]:
        if phoneme.status == "oov":
            return [phoneme]
        return [*(phoneme._replace(id=id) for id in self.ids_of[phoneme.text]), *self.marks(PAD)]

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        sentences: list[list[Token]] = []
        has_ended = True
        for token in tokens:
            if has_ended and token.text != END:
                sentences.append([])
            sentences[-1].append(token)
            has_ended = token.status == "special" and token.text == END
        return super().assemble(text, tokens)._replace(sentences=sentences)

    def _sentences(self, text: Aligned) -> list[list[Token]]:
        """Phonemes in [[ ]] join the sentence before them, and so does the first sentence after them."""
        parts = [text[:0], *text.divide(BLOCK.split(text.text)), text[:0]]
        sentences: list[list[Token]] = []
        follows_block = False
        for before, part, after in zip(parts, parts[1:], parts[2:], strict=False):
            if is_block := part.text.startswith("[["):
                spaced = before[-1:] if before.text.endswith(" ") else before[:0], part[2:-2].strip()
                typed = Aligned.join([*spaced, after[: after.text.startswith(" ")]])
                said = [self.typed(typed)]
            else:
                said = [[*self._clustered(each[:-1])] for each in self.say(part).find_all(_SENTENCE)]
            if (is_block or follows_block) and sentences and said:
                sentences[-1] += said.pop(0)
            sentences += said
            follows_block = is_block
        return [*_in_order(sentences)]

    @cached_property
    def phoneme_pattern(self) -> re.Pattern[str]:
        clusters = sorted(filter(None, self.values["vowel-clusters"]), key=len, reverse=True)
        return re.compile("|".join([*map(re.escape, clusters), "."]))

    def _clustered(self, sentence: Aligned) -> Iterator[Token]:
        for phoneme in sentence.find_all(self.phoneme_pattern):
            yield from self.said(phoneme) if len(phoneme) == 1 else [self.token(phoneme.text, phoneme.span, "lexicon")]


def _in_order(sentences: list[list[Token]]) -> Iterator[list[Token]]:
    """Keep the spans in order. Piper sometimes says the space beside [[ ]] twice, which would disturb it."""
    start = 0
    for sentence in sentences:
        for index, token in enumerate(sentence):
            if token.span and token.span[0] < start:
                sentence[index] = token._replace(span=(start, max(start, token.span[1])))
            elif token.span:
                start = token.span[0]
        yield sentence
