"""sherpa-onnx's character front end, for Coqui and MMS voices."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.matcher import Matcher
from ...pipeline.phonemes import has_phonemes
from ...pipeline.scheme import Parts, Run, special
from ...pipeline.settings import Setting
from ...results import Token
from .builders import TtsCharBuilder
from .loaders import NEVER_MATCHED, CharacterLoader
from .recognisers import CharacterVoiceRecogniser
from .rule_fsts import RULE_FSTS
from .voice import NFC, Voice, VoiceExplainer, unspoken

MARKERS = {"blank-id": "<BLNK>", "bos-id": "<BOS>", "eos-id": "<EOS>"}


class TtsCharExplainer(VoiceExplainer):
    scheme: "TtsChar"

    def caveats(self, run: Run) -> Iterable[str]:
        yield from super().caveats(run)
        if has_phonemes(self.vocab):
            yield message(
                "tts-char-phonemes",
                "This vocab also lists phonemes. If the voice uses them (use_phonemes), these ids are wrong.",
            )


class TtsCharDecoder(Decoder["TtsChar"]):
    def spoken(self, tokens: list[Token]) -> list[Token]:
        return [token for token in tokens if token.status != "special"]

    def prepare_ids(self, tokens: list[Token]) -> list[Token]:
        inserted = {
            marker.id
            for id_setting, switch in zip(MARKERS, ("add-blank", "use-eos-bos", "use-eos-bos"), strict=True)
            for marker in self.scheme.marker(id_setting, switch)
        }
        return [token._replace(status="special") if token.id in inserted else token for token in tokens]

    def detokenize(self, texts: list[str]) -> str:
        return "".join(text for text in texts if text not in NEVER_MATCHED)


class TtsCharMatcher(Matcher["TtsChar"]):
    def produces(self, token: str) -> bool:
        # Exports list a capital under the id of its small letter.
        folds = "A" <= token <= "Z" and token.lower() not in self.vocab
        return len(token) == 1 and not folds and token not in "|▁"

    def objection(self) -> str | None:
        long = next((text for text in self.vocab.texts if len(text) > 1 and text not in NEVER_MATCHED), None)
        return long and message(
            "tts-char-long", "The vocab has tokens of several characters, such as {token!q}.", token=long
        )


class TtsChar(Voice):
    name = "tts-char"
    title = message("title-tts-char", "Letter voice")
    gist = message("gist-tts-char", "letters with blanks between")
    task = "synthesis"
    summary = message(
        "tts-char-summary",
        "Each character is a token, with blanks between them, sentence by sentence (Coqui and MMS voices).",
    )
    samples = {"vocab": "tts-char-tokens.txt"}
    settings = (
        Setting("add-blank", "flag", None, message("tts-char-blank", "Put a blank around every character.")),
        Setting("use-eos-bos", "flag", True, message("tts-char-eos-bos", "Open and close each sentence.")),
        Setting("blank-id", "number", None, message("tts-char-blank-id", "This id is the blank.")),
        Setting("bos-id", "number", None, message("tts-char-bos-id", "This id opens a sentence.")),
        Setting("eos-id", "number", None, message("tts-char-eos-id", "This id closes a sentence.")),
        NFC,
        RULE_FSTS,
    )
    parts: Parts = (
        TtsCharDecoder,
        TtsCharExplainer,
        TtsCharMatcher,
        CharacterLoader,
        CharacterVoiceRecogniser,
        TtsCharBuilder,
    )

    def defaults(self) -> dict[str, Any]:
        ids = {setting: self.vocab.id_of.get(text, 0) for setting, text in MARKERS.items()}
        return ids | {"add-blank": "<BLNK>" in self.vocab}

    def split(self, text: Aligned) -> Iterable[Token]:
        return self.characters(text)

    spell = split

    def stretches(self, line: str) -> list[str]:
        return [*line]

    def ends_sentence(self, unit: str) -> bool:
        return unit in ".:?!"

    @cached_property
    def blank(self) -> list[Token]:
        return self.marker("blank-id", "add-blank")

    def marker(self, id_setting: str, switch: str) -> list[Token]:
        marker = special(MARKERS[id_setting], self.values[id_setting], is_blank=switch == "add-blank")
        return [marker] if self.values[switch] else []

    def sentences(self, tokens: list[Token]) -> Iterable[list[Token]]:
        blank = self.blank
        bos, eos = self.marker("bos-id", "use-eos-bos"), self.marker("eos-id", "use-eos-bos")
        sentence = bos + blank
        for token in tokens:
            sentence += [token, *blank] if token.id is not None else [token]
            if token.text and self.ends_sentence(token.text):
                yield sentence + eos
                sentence = bos + blank
        if blank:
            sentence += eos
        length = sum(token.id is not None for token in sentence)
        yield sentence if length > (2 if blank and eos else 1) else unspoken(sentence)
